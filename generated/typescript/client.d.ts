// Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

import type { CallEvent, CallResult, RequestOptions, Server } from "./base.js";
import type * as models from "./models.js";

export interface InvokeFunctionOptions extends RequestOptions {
  /** Names the call in replies and logs. Made if absent, and always echoed. */
  invocationId?: string | undefined;
  /** Seconds that the call may run, in place of the pool's `executionTimeout`. */
  timeout?: number | undefined;
  /** Higher leaves the queue sooner. 0 if absent. */
  priority?: number | undefined;
  /** A W3C trace context for the handler. A malformed one is ignored. */
  traceparent?: string | undefined;
  /** The tool to call. It may be absent if there is only one. */
  tool?: string | undefined;
  /** Answer with a generator's items as one list in `output`, in place of a stream. */
  collect?: boolean | undefined;
  /**
   * Hand the body to the handler as it arrives: `items` for one JSON value on each line, or
   * `bytes`.
   */
  streamInput?: string | undefined;
  /** How many functions' calls led to this one. `context.invoke` sets it. */
  depth?: number | undefined;
  /**
   * Seconds until the caller's own deadline. They can shorten the timeout, and never extend
   * it.
   */
  timeLeft?: number | undefined;
}

export interface StreamFunctionOptions extends RequestOptions {
  /** Names the call in replies and logs. Made if absent, and always echoed. */
  invocationId?: string | undefined;
  /** Seconds that the call may run, in place of the pool's `executionTimeout`. */
  timeout?: number | undefined;
  /** Higher leaves the queue sooner. 0 if absent. */
  priority?: number | undefined;
  /** A W3C trace context for the handler. A malformed one is ignored. */
  traceparent?: string | undefined;
  /** The tool to call. It may be absent if there is only one. */
  tool?: string | undefined;
  /** Answer with a generator's items as one list in `output`, in place of a stream. */
  collect?: boolean | undefined;
  /**
   * Hand the body to the handler as it arrives: `items` for one JSON value on each line, or
   * `bytes`.
   */
  streamInput?: string | undefined;
  /** How many functions' calls led to this one. `context.invoke` sets it. */
  depth?: number | undefined;
  /**
   * Seconds until the caller's own deadline. They can shorten the timeout, and never extend
   * it.
   */
  timeLeft?: number | undefined;
}

export interface InvokeRunOptions extends RequestOptions {
  /** Names the call in replies and logs. Made if absent, and always echoed. */
  invocationId?: string | undefined;
  /** Seconds that the call may run, in place of the pool's `executionTimeout`. */
  timeout?: number | undefined;
  /** Higher leaves the queue sooner. 0 if absent. */
  priority?: number | undefined;
  /** A W3C trace context for the handler. A malformed one is ignored. */
  traceparent?: string | undefined;
  /** The tool to call. It may be absent if there is only one. */
  tool?: string | undefined;
  /** Answer with a generator's items as one list in `output`, in place of a stream. */
  collect?: boolean | undefined;
  /**
   * Hand the body to the handler as it arrives: `items` for one JSON value on each line, or
   * `bytes`.
   */
  streamInput?: string | undefined;
  /** How many functions' calls led to this one. `context.invoke` sets it. */
  depth?: number | undefined;
  /**
   * Seconds until the caller's own deadline. They can shorten the timeout, and never extend
   * it.
   */
  timeLeft?: number | undefined;
}

export interface StreamRunOptions extends RequestOptions {
  /** Names the call in replies and logs. Made if absent, and always echoed. */
  invocationId?: string | undefined;
  /** Seconds that the call may run, in place of the pool's `executionTimeout`. */
  timeout?: number | undefined;
  /** Higher leaves the queue sooner. 0 if absent. */
  priority?: number | undefined;
  /** A W3C trace context for the handler. A malformed one is ignored. */
  traceparent?: string | undefined;
  /** The tool to call. It may be absent if there is only one. */
  tool?: string | undefined;
  /** Answer with a generator's items as one list in `output`, in place of a stream. */
  collect?: boolean | undefined;
  /**
   * Hand the body to the handler as it arrives: `items` for one JSON value on each line, or
   * `bytes`.
   */
  streamInput?: string | undefined;
  /** How many functions' calls led to this one. `context.invoke` sets it. */
  depth?: number | undefined;
  /**
   * Seconds until the caller's own deadline. They can shorten the timeout, and never extend
   * it.
   */
  timeLeft?: number | undefined;
}

export interface SpawnFunctionOptions extends RequestOptions {
  /** Names the call in replies and logs. Made if absent, and always echoed. */
  invocationId?: string | undefined;
  /** Seconds that the call may run, in place of the pool's `executionTimeout`. */
  timeout?: number | undefined;
  /** Higher leaves the queue sooner. 0 if absent. */
  priority?: number | undefined;
  /** A W3C trace context for the handler. A malformed one is ignored. */
  traceparent?: string | undefined;
  /** The tool to call. It may be absent if there is only one. */
  tool?: string | undefined;
  /** Names the call. The same key and input give the same call, while its record is kept. */
  idempotencyKey?: string | undefined;
  /** The call starts no earlier than this time, in RFC 3339 form. */
  startTime?: string | undefined;
  /** How many functions' calls led to this one. `context.invoke` sets it. */
  depth?: number | undefined;
}

export interface ListCallsOptions extends RequestOptions {
  /** Only calls in these phases, with commas between. */
  phase?: string | undefined;
  /** List at most this many. If more may follow, the reply has `metadata.continue`. */
  limit?: number | undefined;
  /** List the next page: the `metadata.continue` of the page before. */
  continueToken?: string | undefined;
}

export interface GetCallOptions extends RequestOptions {
  /** Wait up to this many seconds for the call to end, and then answer as it stands. */
  wait?: number | undefined;
  /** Include the call's input. */
  withInput?: boolean | undefined;
}

export interface CancelCallOptions extends RequestOptions {}

export interface ReplayCallOptions extends RequestOptions {
  /** Names the call. The same key and input give the same call, while its record is kept. */
  idempotencyKey?: string | undefined;
}

export interface ListFunctionToolsOptions extends RequestOptions {}

export interface ListToolsOptions extends RequestOptions {}

export interface ReadHistoryOptions extends RequestOptions {}

export interface RollBackFunctionOptions extends RequestOptions {
  /** A revision, or the start of one. If absent: the last other one that served. */
  to?: string | undefined;
}

export interface PromoteFunctionOptions extends RequestOptions {}

export interface ReadRunLogsOptions extends RequestOptions {
  /** Go on as lines are printed. */
  follow?: boolean | undefined;
  /** Only the lines of this call. */
  invocationId?: string | undefined;
  /** Start with at most this many of the last lines. */
  tail?: number | undefined;
}

export interface ReadFunctionLogsOptions extends RequestOptions {
  /** Go on as lines are printed. */
  follow?: boolean | undefined;
  /** Only the lines of this call. */
  invocationId?: string | undefined;
  /** Start with at most this many of the last lines. */
  tail?: number | undefined;
}

export interface PutSecretOptions extends RequestOptions {}

export interface DeleteSecretOptions extends RequestOptions {}

export interface PutConfigMapOptions extends RequestOptions {}

export interface DeleteConfigMapOptions extends RequestOptions {}

export interface ReadRuntimeMetricsOptions extends RequestOptions {
  /** The namespace. `default` if absent. */
  namespace?: string | undefined;
}

export interface CheckHealthOptions extends RequestOptions {}

export interface CheckReadinessOptions extends RequestOptions {}

export interface ReadOpenApiOptions extends RequestOptions {}

export interface EvaluateOptions extends RequestOptions {
  /** Seconds that the call may run, in place of the pool's `executionTimeout`. */
  timeout?: number | undefined;
}

export interface CreateRunOptions extends RequestOptions {}

export interface ListRunsOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** List at most this many. If more may follow, the reply has `metadata.continue`. */
  limit?: number | undefined;
  /** List the next page: the `metadata.continue` of the page before. */
  continueToken?: string | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface WatchRunsOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** Watch from here. If absent, the watch starts with every object as `ADDED`. */
  resourceVersion?: string | undefined;
  /** End the watch after this long. */
  timeoutSeconds?: number | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface GetRunOptions extends RequestOptions {}

export interface PatchRunOptions extends RequestOptions {}

export interface DeleteRunOptions extends RequestOptions {}

export interface CreateFunctionOptions extends RequestOptions {}

export interface ListFunctionsOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** List at most this many. If more may follow, the reply has `metadata.continue`. */
  limit?: number | undefined;
  /** List the next page: the `metadata.continue` of the page before. */
  continueToken?: string | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface WatchFunctionsOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** Watch from here. If absent, the watch starts with every object as `ADDED`. */
  resourceVersion?: string | undefined;
  /** End the watch after this long. */
  timeoutSeconds?: number | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface GetFunctionOptions extends RequestOptions {}

export interface PatchFunctionOptions extends RequestOptions {}

export interface DeleteFunctionOptions extends RequestOptions {}

export interface ListRevisionsOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** List at most this many. If more may follow, the reply has `metadata.continue`. */
  limit?: number | undefined;
  /** List the next page: the `metadata.continue` of the page before. */
  continueToken?: string | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface WatchRevisionsOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** Watch from here. If absent, the watch starts with every object as `ADDED`. */
  resourceVersion?: string | undefined;
  /** End the watch after this long. */
  timeoutSeconds?: number | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface GetRevisionOptions extends RequestOptions {}

export interface ListRuntimesOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
}

export interface GetRuntimeOptions extends RequestOptions {}

export interface CreateScheduleOptions extends RequestOptions {}

export interface ListSchedulesOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** List at most this many. If more may follow, the reply has `metadata.continue`. */
  limit?: number | undefined;
  /** List the next page: the `metadata.continue` of the page before. */
  continueToken?: string | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface WatchSchedulesOptions extends RequestOptions {
  /** Only objects with these labels, such as `team=a,tier!=test`. */
  labelSelector?: string | undefined;
  /** Watch from here. If absent, the watch starts with every object as `ADDED`. */
  resourceVersion?: string | undefined;
  /** End the watch after this long. */
  timeoutSeconds?: number | undefined;
  /** Leave out each object's `spec.source`, and kubectl's copy of it in an annotation. */
  omitSource?: boolean | undefined;
}

export interface GetScheduleOptions extends RequestOptions {}

export interface PatchScheduleOptions extends RequestOptions {}

export interface DeleteScheduleOptions extends RequestOptions {}

/**
 * Throws a `WarmrunError` for every failure, and sends again only what did not run.
 *
 * A method that yields sends its request when it is first read, and hangs up when the loop is left.
 */
export class Client {
  constructor(server: Server);

  /** Closes every connection, and so ends the requests in flight. */
  close(): void;

  /** Calls a Function's least busy Run. Needs `create` on `functions/invoke`. */
  invokeFunction<Output = unknown>(
    namespace: string,
    name: string,
    body?: unknown,
    options?: InvokeFunctionOptions,
  ): Promise<CallResult<Output>>;

  /** Calls a Function's least busy Run. Needs `create` on `functions/invoke`. Yields its items. */
  streamFunction<Output = unknown>(
    namespace: string,
    name: string,
    body?: unknown,
    options?: StreamFunctionOptions,
  ): AsyncGenerator<CallEvent<Output>, void>;

  /** Calls one Run, and never another. Needs `get` on that Run. */
  invokeRun<Output = unknown>(
    namespace: string,
    runtime: string,
    uid: string,
    body?: unknown,
    options?: InvokeRunOptions,
  ): Promise<CallResult<Output>>;

  /** Calls one Run, and never another. Needs `get` on that Run. Yields its items. */
  streamRun<Output = unknown>(
    namespace: string,
    runtime: string,
    uid: string,
    body?: unknown,
    options?: StreamRunOptions,
  ): AsyncGenerator<CallEvent<Output>, void>;

  /** Queues a call, and answers once it is on disk. Needs `create` on `functions/invoke`. */
  spawnFunction(
    namespace: string,
    name: string,
    body?: unknown,
    options?: SpawnFunctionOptions,
  ): Promise<models.CallRecord>;

  /** Lists the caller's own call records, or everyone's with `get` on `functions/calls`. */
  listCalls(
    namespace: string,
    name: string,
    options?: ListCallsOptions,
  ): Promise<models.CallRecordList>;

  /** Reads a call's record. Another's needs `get` on `functions/calls`. */
  getCall(
    namespace: string,
    name: string,
    callId: string,
    options?: GetCallOptions,
  ): Promise<models.CallRecord>;

  /** Cancels a call, unless it has ended. Another's needs `update` on `functions/calls`. */
  cancelCall(
    namespace: string,
    name: string,
    callId: string,
    options?: CancelCallOptions,
  ): Promise<models.CallRecord>;

  /**
   * Spawns a new call with the input of one that has ended. Needs the rights to read that one
   * and to call the Function.
   */
  replayCall(
    namespace: string,
    name: string,
    callId: string,
    options?: ReplayCallOptions,
  ): Promise<models.CallRecord>;

  /** Lists a Function's tools, and wakes no worker. Needs the right to call the Function. */
  listFunctionTools(
    namespace: string,
    name: string,
    options?: ListFunctionToolsOptions,
  ): Promise<models.ToolList>;

  /** Lists the tools of every Function that the caller may call, as `FUNCTION_TOOL`. */
  listTools(
    namespace: string,
    options?: ListToolsOptions,
  ): Promise<models.ToolList>;

  /**
   * Lists a Function's kept revisions, what each changed, and which serve. Needs `list` on
   * Revisions.
   */
  readHistory(
    namespace: string,
    name: string,
    options?: ReadHistoryOptions,
  ): Promise<models.History>;

  /**
   * Restores the fields and the `pool` of a kept revision, and ends any canary. It does not
   * wait for the rollout.
   */
  rollBackFunction(
    namespace: string,
    name: string,
    options?: RollBackFunctionOptions,
  ): Promise<models.Function>;

  /**
   * Gives every call to a Function's canary, unless that was withdrawn. With no canary it
   * changes nothing. It does not wait for the rollout.
   */
  promoteFunction(
    namespace: string,
    name: string,
    options?: PromoteFunctionOptions,
  ): Promise<models.Function>;

  /** Reads what a Run printed. Needs `get` on that Run. */
  readRunLogs(
    namespace: string,
    name: string,
    options?: ReadRunLogsOptions,
  ): AsyncGenerator<models.LogLine, void>;

  /** Reads what a Function's Runs printed. Needs `get` on those Runs. */
  readFunctionLogs(
    namespace: string,
    name: string,
    options?: ReadFunctionLogsOptions,
  ): AsyncGenerator<models.LogLine, void>;

  /** Stores a Secret that Runs may read. No route reads it back. */
  putSecret(
    namespace: string,
    name: string,
    body: models.Values,
    options?: PutSecretOptions,
  ): Promise<models.StoredValues>;

  /** Deletes a Secret. */
  deleteSecret(
    namespace: string,
    name: string,
    options?: DeleteSecretOptions,
  ): Promise<void>;

  /** Stores a ConfigMap that Runs may read. */
  putConfigMap(
    namespace: string,
    name: string,
    body: models.Values,
    options?: PutConfigMapOptions,
  ): Promise<models.StoredValues>;

  /** Deletes a ConfigMap. */
  deleteConfigMap(
    namespace: string,
    name: string,
    options?: DeleteConfigMapOptions,
  ): Promise<void>;

  /** Reads the metrics of every pool in a namespace. Needs `list` on Runs there. */
  readRuntimeMetrics(
    options?: ReadRuntimeMetricsOptions,
  ): Promise<models.RuntimeMetrics>;

  /** Answers while the gateway is alive. */
  checkHealth(
    options?: CheckHealthOptions,
  ): Promise<models.Health>;

  /** Answers 200 once the gateway knows its routes, until it starts to stop. */
  checkReadiness(
    options?: CheckReadinessOptions,
  ): Promise<models.Health>;

  /** This contract, as OpenAPI. */
  readOpenApi(
    options?: ReadOpenApiOptions,
  ): Promise<Record<string, unknown>>;

  /** Runs a KRM function on a ResourceList. Needs `create` on `functions/evaluate`. */
  evaluate(
    namespace: string,
    body: models.EvaluationRequest,
    options?: EvaluateOptions,
  ): Promise<models.EvaluationResult>;

  /** Creates a Run. */
  createRun(
    namespace: string,
    body: models.Run,
    options?: CreateRunOptions,
  ): Promise<models.Run>;

  /** Lists Runs. */
  listRuns(
    namespace: string,
    options?: ListRunsOptions,
  ): Promise<models.RunList>;

  /** Watches Runs. */
  watchRuns(
    namespace: string,
    options?: WatchRunsOptions,
  ): AsyncGenerator<models.RunEvent, void>;

  /** Reads a Run. */
  getRun(
    namespace: string,
    name: string,
    options?: GetRunOptions,
  ): Promise<models.Run>;

  /** Changes a Run with a JSON merge patch. */
  patchRun(
    namespace: string,
    name: string,
    body: Record<string, unknown>,
    options?: PatchRunOptions,
  ): Promise<models.Run>;

  /** Deletes a Run. It stays visible until its Pod has let go of it. */
  deleteRun(
    namespace: string,
    name: string,
    options?: DeleteRunOptions,
  ): Promise<void>;

  /** Creates a Function. */
  createFunction(
    namespace: string,
    body: models.Function,
    options?: CreateFunctionOptions,
  ): Promise<models.Function>;

  /** Lists Functions. */
  listFunctions(
    namespace: string,
    options?: ListFunctionsOptions,
  ): Promise<models.FunctionList>;

  /** Watches Functions. */
  watchFunctions(
    namespace: string,
    options?: WatchFunctionsOptions,
  ): AsyncGenerator<models.FunctionEvent, void>;

  /** Reads a Function. */
  getFunction(
    namespace: string,
    name: string,
    options?: GetFunctionOptions,
  ): Promise<models.Function>;

  /** Changes a Function with a JSON merge patch. */
  patchFunction(
    namespace: string,
    name: string,
    body: Record<string, unknown>,
    options?: PatchFunctionOptions,
  ): Promise<models.Function>;

  /** Deletes a Function. Its Runs go after it. */
  deleteFunction(
    namespace: string,
    name: string,
    options?: DeleteFunctionOptions,
  ): Promise<void>;

  /** Lists Revisions. */
  listRevisions(
    namespace: string,
    options?: ListRevisionsOptions,
  ): Promise<models.RevisionList>;

  /** Watches Revisions. */
  watchRevisions(
    namespace: string,
    options?: WatchRevisionsOptions,
  ): AsyncGenerator<models.RevisionEvent, void>;

  /** Reads a Revision. */
  getRevision(
    namespace: string,
    name: string,
    options?: GetRevisionOptions,
  ): Promise<models.Revision>;

  /** Lists Runtimes. */
  listRuntimes(
    namespace: string,
    options?: ListRuntimesOptions,
  ): Promise<models.RuntimeList>;

  /** Reads a Runtime. */
  getRuntime(
    namespace: string,
    name: string,
    options?: GetRuntimeOptions,
  ): Promise<models.Runtime>;

  /** Creates a Schedule. */
  createSchedule(
    namespace: string,
    body: models.Schedule,
    options?: CreateScheduleOptions,
  ): Promise<models.Schedule>;

  /** Lists Schedules. */
  listSchedules(
    namespace: string,
    options?: ListSchedulesOptions,
  ): Promise<models.ScheduleList>;

  /** Watches Schedules. */
  watchSchedules(
    namespace: string,
    options?: WatchSchedulesOptions,
  ): AsyncGenerator<models.ScheduleEvent, void>;

  /** Reads a Schedule. */
  getSchedule(
    namespace: string,
    name: string,
    options?: GetScheduleOptions,
  ): Promise<models.Schedule>;

  /** Changes a Schedule with a JSON merge patch. */
  patchSchedule(
    namespace: string,
    name: string,
    body: Record<string, unknown>,
    options?: PatchScheduleOptions,
  ): Promise<models.Schedule>;

  /** Deletes a Schedule. Calls that it has spawned go on. */
  deleteSchedule(
    namespace: string,
    name: string,
    options?: DeleteScheduleOptions,
  ): Promise<void>;
}
