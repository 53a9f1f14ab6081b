export { WarmrunError } from "./base.js";
export type { CallEvent, CallResult, RequestOptions, Server } from "./base.js";
export { Client, WaitTimeout } from "./calls.js";
export type { SpawnedCall, SpawnOptions, WaitOptions } from "./calls.js";
export type * from "./client.js";
export * from "./errors.js";
export * from "./models.js";
export * from "./sandbox.js";
export * from "./tools.js";
