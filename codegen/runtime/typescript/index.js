export { WarmrunError } from "./base.js";
export { Client } from "./client.js";
export * from "./errors.js";
export * from "./tools.js";
