export { WarmrunError } from "./base.js";
export type { CallEvent, CallResult, RequestOptions, Server } from "./base.js";
export * from "./client.js";
export * from "./errors.js";
export * from "./models.js";
export * from "./tools.js";
