import { type RequestOptions, WarmrunError } from "./base.js";
import type { ListCallsOptions, ReplayCallOptions, SpawnFunctionOptions } from "./client.js";
import { Client as Routes } from "./client.js";
import type { CallRecord } from "./models.js";

/** The wait is over. The call that it was for goes on. */
export class WaitTimeout extends WarmrunError {}

export interface SpawnOptions extends Omit<SpawnFunctionOptions, "startTime"> {
  /** The call starts no earlier. A string is in RFC 3339 form. */
  startTime?: Date | string | undefined;
}

export interface WaitOptions extends RequestOptions {
  /** The seconds after which to throw `WaitTimeout`. No limit if absent. */
  timeout?: number | undefined;
}

/** A call that goes on without its caller. `Client.spawned` finds it again. */
export interface SpawnedCall<Output = unknown> {
  readonly id: string;
  readonly function: string;
  readonly invocationId: string;
  /** The handler's output. It throws what `invokeFunction` would have thrown. */
  result(options?: WaitOptions): Promise<Output>;
  /** The record once the call has ended, in whichever way. */
  wait(options?: WaitOptions): Promise<CallRecord>;
  /** The record as it stands. */
  record(options?: RequestOptions & { withInput?: boolean }): Promise<CallRecord>;
  /** Ends the call, and waits for that. One that has ended already stays as it is. */
  cancel(options?: RequestOptions): Promise<CallRecord>;
}

/** Has a method for each route, and these for spawned calls. */
export class Client extends Routes {
  /** Starts a call, and returns once that is on disk. A lost reply makes no second call. */
  spawn<Output = unknown>(
    namespace: string,
    name: string,
    input?: unknown,
    options?: SpawnOptions,
  ): Promise<SpawnedCall<Output>>;

  /** Finds a call again by its ID. */
  spawned<Output = unknown>(
    namespace: string,
    name: string,
    id: string,
    options?: RequestOptions,
  ): Promise<SpawnedCall<Output>>;

  /** Spawns a new call with the input of one that has ended. */
  replay<Output = unknown>(
    namespace: string,
    name: string,
    id: string,
    options?: ReplayCallOptions,
  ): Promise<SpawnedCall<Output>>;

  /** A Function's call records, the newest first. It reads a page when that is needed. */
  calls(
    namespace: string,
    name: string,
    options?: ListCallsOptions,
  ): AsyncGenerator<CallRecord, void>;
}
