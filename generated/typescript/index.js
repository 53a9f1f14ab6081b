// Generated from codegen/runtime/typescript/index.js. Do not edit; run `make generate`.

export { WarmrunError } from "./base.js";
export { Client, WaitTimeout } from "./calls.js";
export * from "./errors.js";
export * from "./sandbox.js";
export * from "./tools.js";
