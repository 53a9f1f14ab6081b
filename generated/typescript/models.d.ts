// Generated from spec/warmrun.yaml. Do not edit; run `make generate`.

// The spec's types. A later server may add fields and enum values.

/** Why a request failed, as in RFC 9457. */
export interface Problem {
  /** The error's name. */
  code: string;
  /** The HTTP status. */
  status: number;
  /** The cause, for people. */
  detail: string;
  /** Whether the handler ran. */
  executed: Executed;
  /** The ID of the call. */
  invocationId?: string;
  /** The class of the handler's exception. */
  errorType?: string;
  /** The user's frames. */
  traceback?: string;
  /** The tail of what the call printed. */
  logs?: string;
}

/** Whether the handler ran. Only after `no` is it safe to send a call again. */
export type Executed =
  | "no"
  | "yes"
  | "unknown";

/** What a call returned. */
export interface InvokeResult {
  /** The ID of the call. */
  invocationId: string;
  /** What the handler returned. */
  output: unknown;
  /** `application/octet-stream` if `output` is base64 of bytes. */
  contentType?: string;
  /** What the call wrote to its outputs file. */
  outputs?: Record<string, string>;
  /** The tail of what the call printed. */
  logs?: string;
  /**
   * The revision that answered. It travels as `X-Kruntime-Revision`, from which the SDKs fill
   * it in.
   */
  revision?: string;
}

/** One line of a streamed reply. Items come first, then exactly one `end` or `error`. */
export interface StreamEvent {
  /** `item`, `end` or `error`. */
  type: string;
  /** In an item: what the generator yielded. */
  output?: unknown;
  /** In an item: `application/octet-stream` if `output` is base64 of bytes. */
  contentType?: string;
  /** At the end: the ID of the call. */
  invocationId?: string;
  /** At the end: what the call wrote to its outputs file. */
  outputs?: Record<string, string>;
  /** At the end: the tail of what the call printed. */
  logs?: string;
  /** At the end: as in `InvokeResult`. */
  revision?: string;
  /** In an error: the cause. */
  error?: Problem;
}

/** What is known of a spawned call, or of an ordinary one that failed. */
export interface CallRecord {
  /** Finds the record again. */
  id: string;
  /** Names the call in logs. */
  invocationId: string;
  /** The Function. */
  function: string;
  /** Where the call is in its life. */
  phase: CallPhase;
  /** How it came to have a record. */
  origin: CallOrigin;
  /** The name of whoever made the call. */
  submitter: string;
  /** The tool that it calls. */
  tool?: string;
  /** Higher leaves the queue sooner. */
  priority?: number;
  /** The seconds that it may run. */
  timeout?: number;
  /** The call that it repeats. */
  replayOf?: string;
  /** How often it may have run so far. */
  attempts: number;
  /** The revision that it was last sent to. */
  revision?: string;
  /** Whether somebody asked to cancel it. */
  cancelRequested?: boolean;
  /** While it is queued: why no Run can take it. Only in a `get`. */
  obstacle?: string;
  /** When it was accepted. */
  creationTime: string;
  /** The start time that it was given. */
  startTime?: string;
  /** When it was last sent to a Run. */
  dispatchTime?: string;
  /** When it ended. */
  completionTime?: string;
  /** Its input, if that was asked for and is kept. */
  input?: unknown;
  /** What the handler returned, or a generator's items as a list. Absent in a list. */
  output?: unknown;
  /** `application/octet-stream` if `output` is base64 of bytes. */
  contentType?: string;
  /** What the call wrote to its outputs file. */
  outputs?: Record<string, string>;
  /** If it succeeded, the tail of what it printed. */
  logs?: string;
  /** Why it did not succeed. Before its end, why the last try did not. */
  error?: Problem;
}

/** The phases of a Call. */
export type CallPhase =
  | "Queued"
  | "Running"
  | "Succeeded"
  | "Failed"
  | "Unknown"
  | "Cancelled"
  | "Expired";

/** How a call came to have a record. */
export type CallOrigin =
  | "spawn"
  | "schedule"
  | "invoke";

/** A page of call records, the newest first. */
export interface CallRecordList {
  /** The records, without inputs and outputs. */
  items: CallRecord[];
  /** Where the next page begins. */
  metadata: CallListMeta;
}

/** Where a page of call records ends. */
export interface CallListMeta {
  /** Asks for the next page. Absent on the last one. */
  continue?: string;
}

/** Tools, in the order of their definition. */
export interface ToolList {
  /** The tools. */
  items: Tool[];
}

/** A function that takes its arguments by name. The fields are spelt as in MCP. */
export interface Tool {
  /** Its name. In a namespace's list, `FUNCTION_TOOL`. */
  name: string;
  /** Its docstring. */
  description: string;
  /** The JSON Schema of its input. */
  inputSchema: Record<string, unknown>;
  /** That of its output or of one item, which need not be an object. Absent with no hint. */
  outputSchema?: Record<string, unknown>;
  /** What its author says of it. */
  annotations?: ToolAnnotations;
  /** Whether it is a generator. */
  streams?: boolean;
}

/** Hints for an agent. warmrun acts on none of them. */
export interface ToolAnnotations {
  /** A name for people. */
  title?: string;
  /** It changes nothing. */
  readOnlyHint?: boolean;
  /** The same call again has no further effect. */
  idempotentHint?: boolean;
  /** It may delete or overwrite. */
  destructiveHint?: boolean;
  /** It reaches outside, as a web search does. */
  openWorldHint?: boolean;
}

/** The kept revisions of a Function, the newest first. */
export interface History {
  /** The revisions. */
  items: HistoryEntry[];
}

/** One kept revision of a Function. */
export interface HistoryEntry {
  /** Its digest. */
  revision: string;
  /** When it last became the current revision. */
  deployTime: string;
  /** `Serving`, `Canary`, `Starting`, `Failed`, `Withdrawn`, `Idle` or `Replaced`. */
  state: string;
  /** The share of calls by name that it takes now. */
  percent: number;
  /** How it differs from the one before it, in words. No variable's value is shown. */
  changes: string[];
  /** Why it could not load, or was withdrawn. */
  failure?: string;
}

/** A stable name and URL over Runs, which are its versions. */
export interface Function {
  /** The group and version. */
  apiVersion?: "kruntimes.io/v1alpha1";
  /** The kind. */
  kind?: "Function";
  /** Its name and labels. */
  metadata: ObjectMeta;
  /** What is wanted. */
  spec: FunctionSpec;
  /** What is. Set by the server. */
  status?: FunctionStatus;
}

/** What Kubernetes keeps about every object. */
export interface ObjectMeta {
  /** Unique among the objects of its kind in a namespace. */
  name?: string;
  /** With no name: the start of a generated one. */
  generateName?: string;
  /** The namespace that holds the object. */
  namespace?: string;
  /** Set by the server, and never used again. */
  uid?: string;
  /** Changes on every write. If a write names one, it must be current. */
  resourceVersion?: string;
  /** Rises when the spec changes. */
  generation?: number;
  /** Set by the server. */
  creationTimestamp?: string;
  /** Set once the object is being deleted. */
  deletionTimestamp?: string;
  /** Set by the server. */
  deletionGracePeriodSeconds?: number;
  /** For selecting objects. */
  labels?: Record<string, string>;
  /** For notes and tools. */
  annotations?: Record<string, string>;
  /** Deletion waits until none is left. */
  finalizers?: string[];
  /** The object goes when its owners are gone. */
  ownerReferences?: OwnerReference[];
  /** Kept by Kubernetes. */
  managedFields?: Array<Record<string, unknown>>;
}

/** Names the object that owns another. */
export interface OwnerReference {
  /** The owner's API version. */
  apiVersion: string;
  /** The owner's kind. */
  kind: string;
  /** The owner's name. */
  name: string;
  /** The owner's UID. */
  uid: string;
  /** Whether this owner manages the object. */
  controller?: boolean;
  /** Whether a foreground deletion of the owner waits for the object. */
  blockOwnerDeletion?: boolean;
}

/** What a Function serves. A new revision replaces its Runs, and any other edit keeps them. */
export interface FunctionSpec {
  /** The Runtime whose Pods hold the Runs. */
  runtime: string;
  /** The code. */
  source?: Source;
  /** `module.function` in Python, or `module.*` for its tools. `file.function` in Bash. */
  handler: string;
  /** Serves the handler as a web app. */
  interface?: Interface;
  /** Imports the handler once for each Run, and forks its workers from that process. */
  preload?: boolean;
  /** Gives it the cache folder that the namespace's Functions share on each server. */
  sharedCache?: boolean;
  /** What each Run holds on its Pod, and may use at most. */
  resources?: ResourceRequests;
  /** Also serves the app to anyone, with no token. */
  public?: boolean;
  /** The handler's environment. */
  env?: EnvVar[];
  /** The workers of each Run. */
  pool?: Pool;
  /** Runs to keep Ready, spread over Pods. */
  replicas?: number;
  /** Lets demand decide the number of Runs. Of `replicas`, only 0 then has an effect. */
  scaling?: FunctionScaling;
  /** How often a spawned call may run, if it fails or its outcome is lost. Once if unset. */
  attempts?: number;
  /** Whether the record of a failed ordinary call keeps its input, for a replay. */
  keepInputs?: boolean;
  /** Gives a new revision only a share of the calls. Remove it to promote that revision. */
  canary?: Canary;
  /** Replaces the Runs when a value that `env` reads from a Secret or ConfigMap changes. */
  restartOnChange?: boolean;
}

/** Where the code comes from. */
export interface Source {
  /** The text of one file. */
  inline?: string;
  /** The name of a function's inline file. */
  inlinePath?: string;
  /** A folder, as `krt deploy` packs it. */
  archive?: string;
  /** A Git repository. */
  repoURL?: string;
  /** What to check out. The default branch if unset. */
  commitSHA?: string;
}

/** The kind of a web app. */
export type Interface =
  | "asgi"
  | "wsgi";

/** The capacity that a Run holds on its Pod. */
export interface ResourceRequests {
  /** Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit if absent. */
  requests?: Record<string, number | string>;
  /** What a function's Run may use at most. */
  limits?: ResourceLimits;
}

/** What a Run may use at most. */
export interface ResourceLimits {
  /** Of its workers and their children together, with shared pages counted once. */
  memory?: number | string;
}

/** An environment variable. */
export interface EnvVar {
  /** Its name. */
  name: string;
  /** Its value. Empty if unset. */
  value?: string;
  /** Where to read its value. */
  valueFrom?: EnvVarSource;
}

/** A key of an object that is labelled for the Run's Runtime. */
export interface EnvVarSource {
  /** A key of a Secret. */
  secretKeyRef?: KeySelector;
  /** A key of a ConfigMap. */
  configMapKeyRef?: KeySelector;
}

/** One key of a Secret or ConfigMap in the same namespace. */
export interface KeySelector {
  /** The object. */
  name: string;
  /** The key. */
  key: string;
  /** Leave the variable unset if the key cannot be read. */
  optional?: boolean;
}

/**
 * The workers behind a function. The Runtime Server's `POOL_*` settings fill in what is
 * unset.
 */
export interface Pool {
  /** Workers that stay warm while idle. */
  minWorkers?: number;
  /** The most workers, starting ones included. */
  maxWorkers?: number;
  /** Calls at once in one worker. If unset, a plain `def` or Bash handler gets 1. */
  maxConcurrentRequestsPerWorker?: number;
  /** Calls after which a worker is replaced. 0 means never. */
  maxRequestsPerWorker?: number;
  /** Calls that may wait for a worker. */
  maxQueueSize?: number;
  /** How long a call may run. */
  executionTimeout?: string;
  /** How long a call may wait for a worker. */
  queueTimeout?: string;
  /** How long a worker above `minWorkers` may stay idle. */
  idleTimeout?: string;
  /** How long a worker may take to import the handler. */
  readyTimeout?: string;
}

/** The bounds within which a Function's replicas follow its demand. */
export interface FunctionScaling {
  /** The Runs that stay while it is idle. With 0, a call wakes it. */
  minReplicas?: number;
  /** The most Runs. If unset: 10, or `minReplicas` if that is more. */
  maxReplicas?: number;
  /** How long a Run stays once demand no longer needs it. 300 s if unset. */
  scaleDownDelay?: string;
}

/** A trial of the current revision, beside the last one that was Ready. */
export interface Canary {
  /** Its share of the calls by name. */
  percent: number;
}

/** The Runs behind a Function. */
export interface FunctionStatus {
  /** The generation that this status speaks of. */
  observedGeneration?: number;
  /** A digest of what the current Runs are made from. */
  revision?: string;
  /**
   * The last revision that had a Ready Run, other than as a canary. It is kept serving while a
   * later one fails.
   */
  readyRevision?: string;
  /** Present while `revision` is a canary of `readyRevision`. */
  canary?: CanaryStatus;
  /** Live Runs of any revision. */
  replicas?: number;
  /** Runs that take calls. */
  readyReplicas?: number;
  /** With `spec.scaling`: the last decision. */
  scaling?: FunctionScalingStatus;
  /** The label selector of the Function's Runs. */
  selector?: string;
  /** The Runs that are not being deleted. */
  runs?: FunctionRun[];
  /** The tools of `readyRevision`, as in a Run's status. */
  toolsJson?: string;
  /** Calls the Function, whichever Runs serve it. */
  endpoint?: Endpoint;
  /** Where its web app answers callers with a token. */
  webUrl?: string;
  /** Where it answers anyone. Absent unless the public listener serves it. */
  publicUrl?: string;
  /**
   * `Ready`: calls are served. `Updated`: by `replicas` Runs of the current revision, and no
   * others. `Reconciling`: the spec is not met yet. `Stalled`: it will not be, as it stands.
   */
  conditions?: Condition[];
}

/** How the trial of a canary stands. */
export interface CanaryStatus {
  /** The share of calls that it takes now. 0 while it has no Ready Run. */
  percent: number;
  /** Why it was withdrawn, if it was. */
  withdrawn?: string;
}

/** How many Runs a Function should have, and why that last changed. */
export interface FunctionScalingStatus {
  /** The Runs that it should have. */
  wantedReplicas: number;
  /** Why, in one word. */
  reason: string;
  /** Why, for people. */
  message: string;
  /** When that was decided. */
  lastScaleTime: string;
  /** The calls that one Run takes at once, as last seen. */
  concurrency?: number;
}

/** One Run of a Function. */
export interface FunctionRun {
  /** The Run's name. */
  name: string;
  /** The Run's UID. */
  uid: string;
  /** The revision that it runs. */
  revision: string;
  /** Its phase. */
  phase: RunPhase;
  /** Whether calls by name go to it. */
  serving: boolean;
}

/** The phases of a Run. */
export type RunPhase =
  | "Pending"
  | "Scheduled"
  | "Running"
  | "Ready"
  | "Succeeded"
  | "Failed"
  | "Timeout"
  | "Cancelled";

/** Where to send calls. It may stay while the object is not ready. */
export interface Endpoint {
  /** How to speak to the URL. */
  protocol: EndpointProtocol;
  /** Takes a POST for each call. */
  url: string;
  /** The certificates to trust, as base64 of PEM. */
  caBundle?: string;
}

/** How an endpoint is spoken to. */
export type EndpointProtocol =
  | "HTTPS"
  | "HTTP";

/** One fact about an object, with its reason. */
export interface Condition {
  /** Which fact. */
  type: string;
  /** Whether it holds. */
  status: ConditionStatus;
  /** Why, in one word. */
  reason: string;
  /** Why, for people. */
  message?: string;
  /** When `status` last changed. */
  lastTransitionTime: string;
  /** The generation that this speaks of. */
  observedGeneration?: number;
}

/** Whether a condition holds. */
export type ConditionStatus =
  | "True"
  | "False"
  | "Unknown";

/** One line that a Run printed. */
export interface LogLine {
  /** When the server read it. */
  time: string;
  /** The Run's name. */
  run: string;
  /** `stdout`, `stderr`, or `system` for what warmrun says about the Run. */
  stream: string;
  /** The line, without its end. */
  message: string;
  /** The call that printed it. */
  invocationId?: string;
  /** The revision of the Run's Function. */
  revision?: string;
}

/** A Secret or ConfigMap, without its values. */
export interface StoredValues {
  /** Its name. */
  name: string;
  /** Changes only when the content does. */
  version: string;
}

/** The content of a Secret or ConfigMap. It replaces what was there. */
export interface Values {
  /** The Runtimes whose Runs may read it. */
  runtimes: string[];
  /** The values by key. */
  values: Record<string, string>;
  /** Keeps the values that are there, and answers `Conflict` if one would change. */
  addOnly?: boolean;
}

/** The metrics of a set of pools. */
export interface RuntimeMetrics {
  /** Registered Runs. */
  totalServices: number;
  /** Their workers. */
  totalWorkers: number;
  /** Their calls. */
  totalRequests: number;
  /** One entry for each Run. */
  services: ServiceMetrics[];
  /** The Functions that scale or have a canary. Empty while the controller is away. */
  functions?: FunctionTraffic[];
}

/** The metrics of one Run's pool. */
export interface ServiceMetrics {
  /** The Run's UID. */
  runUid: string;
  /** The Run's namespace. */
  namespace: string;
  /** The Run's name. */
  run: string;
  /** The Function that it serves. */
  function?: string;
  /** The revision of that Function. */
  revision?: string;
  /** Its workers. */
  workers: WorkerCounts;
  /** Calls that wait for a worker. */
  queueLength: number;
  /** How long recent calls took. */
  responseTime: ResponseTime;
  /** Recent calls per second. */
  rps: number;
  /** The share of recent calls that failed, from 0 to 1. */
  errorRate: number;
  /** Workers that died unasked. */
  crashCount: number;
  /** Calls since registration. */
  totalRequests: number;
  /** Failed calls since registration, by error code. */
  failures: Record<string, number>;
  /** Starts of workers since registration, by outcome: `ready`, `error` or `timeout`. */
  startups: Record<string, number>;
  /** How long the calls that have ended took. */
  duration: Histogram;
  /** The setting in force. */
  minWorkers: number;
  /** The setting in force. */
  maxWorkers: number;
  /** The memory of its processes, with shared pages counted once. */
  memoryBytes?: number;
  /** Its memory limit, or 0 if it has none. */
  memoryLimitBytes?: number;
  /** Workers that were killed at that limit. */
  memoryKills?: number;
}

/** A pool's workers, by state. */
export interface WorkerCounts {
  /** Workers that have started. */
  total: number;
  /** Workers with at least one call. */
  running: number;
  /** Workers that can take no further call. */
  busy: number;
  /** Workers with no call. */
  idle: number;
  /** Workers that are starting. */
  pending: number;
  /** Idle workers that have not answered a ping. */
  unresponsive?: number;
}

/** How long recent calls took, in milliseconds. */
export interface ResponseTime {
  /** The mean. */
  avg: number;
  /** The median. */
  p50: number;
  /** The 95th percentile. */
  p95: number;
  /** The 99th percentile. */
  p99: number;
}

/** How long all calls since registration took, in seconds. */
export interface Histogram {
  /** The upper bound of each bucket, rising. */
  bounds: number[];
  /** The calls in each bucket, and last those above every bound. Not cumulative. */
  counts: number[];
  /** The time of all those calls. */
  sum: number;
}

/** What all gateways and dispatchers together ask of a Function. */
export interface FunctionTraffic {
  /** The Function. */
  name: string;
  /** Its calls at once, averaged over time: running, waiting, refused and spawned. */
  demand: number;
  /** Runs that take calls. */
  readyReplicas: number;
  /** If it scales: the last decision. */
  scaling?: FunctionScalingStatus;
  /** Those that were called recently. */
  revisions: RevisionTraffic[];
}

/** The recent calls of one revision. */
export interface RevisionTraffic {
  /** The revision. */
  revision: string;
  /** While its Function has a canary: `canary` or `stable`. */
  role?: string;
  /** Calls per second. */
  rps: number;
  /** The share that failed by the revision's fault, from 0 to 1. */
  errorRate: number;
  /** Their mean time in milliseconds. */
  meanMs: number;
}

/** The answer of a probe. */
export interface Health {
  /** Always `ok`. */
  status: string;
}

/** What a KRM function returned. */
export interface EvaluationResult {
  /** Its output. */
  resourceList: string;
  /** The tail of what it wrote to stderr. */
  log: string;
  /** What ran it. */
  evaluator: EvaluatorKind;
  /** 0, unless the request allowed a failure. */
  exitCode: number;
}

/** What ran a KRM function. */
export type EvaluatorKind =
  | "builtin"
  | "exec"
  | "pod";

/** A call of a KRM function. */
export interface EvaluationRequest {
  /** The function. */
  image: string;
  /** Its input, as YAML or JSON text. */
  resourceList: string;
  /** Answer 200 even if the function fails, with its output and exit code. */
  allowFailure?: boolean;
}

/** One task, or one registration of a function on one Pod. */
export interface Run {
  /** The group and version. */
  apiVersion?: "kruntimes.io/v1alpha1";
  /** The kind. */
  kind?: "Run";
  /** Its name and labels. */
  metadata: ObjectMeta;
  /** What is wanted. */
  spec: RunSpec;
  /** What is. Set by the server. */
  status?: RunStatus;
}

/** What to run. */
export interface RunSpec {
  /** The Runtime whose Pods may take the Run. */
  runtime: string;
  /** A task or a function. */
  mode: RunMode;
  /** The code. */
  source?: Source;
  /** The Revision that holds the code, in place of `source`. */
  sourceRevision?: string;
  /** The code's environment. */
  env?: EnvVar[];
  /** The Run's longest life, from `startTime`. None if unset. */
  timeout?: string;
  /** What to do after a failure. */
  retryPolicy?: RetryPolicy;
  /** The capacity that the Run holds. */
  resources?: ResourceRequests;
  /** A function's workers. If unset: one worker, one call at a time, no queue. */
  pool?: Pool;
  /** Whether its Pod takes calls from the public listener. Its Function sets it. */
  public?: boolean;
  /** Ends the Run and keeps the object. */
  cancelRequested?: boolean;
  /** Deletes the Run this long after it ends. Unset or 0 keeps it. */
  ttlSecondsAfterFinished?: number;
}

/** How the code is run. */
export interface RunMode {
  /** Once, to its end. */
  task?: TaskMode;
  /** Kept warm, and called over HTTPS. */
  function?: FunctionMode;
}

/** A program that runs once. */
export interface TaskMode {
  /** The file to run. Ignored with inline source. */
  entrypoint?: string;
  /** The file's arguments, or the command if there is no file. */
  args?: string[];
}

/** A handler that is kept warm. */
export interface FunctionMode {
  /** `module.function` in Python, or `module.*` for its tools. `file.function` in Bash. */
  handler?: string;
  /** Serves the handler as a web app. */
  interface?: Interface;
  /** Imports the handler once, and forks each worker from that process. */
  preload?: boolean;
  /** Gives it the cache folder that the namespace's Functions share on its server. */
  sharedCache?: boolean;
  /** Ends the Run after this long with no call. Never if unset. */
  idleTimeoutSeconds?: number;
  /**
   * Keeps the code apart from all else: in bubblewrap locally, and in a single-use Pod on a
   * cluster. A Run that cannot have this fails.
   */
  isolation?: Isolation;
}

/** What isolated code may reach. It has no host capability. */
export interface Isolation {
  /** Whether it may open connections to others. */
  network?: boolean;
}

/** How often a Run is tried. A failed call spends no attempt. */
export interface RetryPolicy {
  /** Tries in all, the first included. */
  maxAttempts?: number;
  /** The wait before the second try. It doubles each time, up to 60 s. */
  backoff?: string;
  /** The reasons worth another try. All if empty. */
  retryableReasons?: string[];
}

/** Where a Run is in its life. */
export interface RunStatus {
  /** The Run's state. */
  phase?: RunPhase;
  /** The Pod that holds the Run. */
  assignedPod?: string;
  /** Tells that Pod from a later one of the same name. */
  assignedPodUID?: string;
  /** Calls this Run, and never another. */
  endpoint?: Endpoint;
  /** What happened last, for people. */
  message?: string;
  /** When the Pod took the Run. */
  startTime?: string;
  /** When the Run ended. */
  completionTime?: string;
  /** The try that is under way, or is next. */
  attempt?: number;
  /** When the next try may begin. */
  retryTime?: string;
  /** The generation whose `pool` the Runtime Server has applied or refused. */
  observedGeneration?: number;
  /** Why it refused. The earlier settings stay in force. */
  poolError?: string;
  /**
   * The handler's tools: a JSON array of `Tool`. As text, a schema keeps its order and its
   * nulls.
   */
  toolsJson?: string;
  /** The calls that its pool can run at once. Absent if its Runtime Server does not say. */
  concurrency?: number;
  /** What isolates the Run, once it is Ready: `bubblewrap` or `pod`. */
  isolation?: string;
  /** A task's exit code. */
  exitCode?: number;
  /** What a task wrote to its outputs file. */
  outputs?: Record<string, string>;
  /** `Scheduled`, `Running`, `Ready` and `Completed`. */
  conditions?: Condition[];
}

/** The Runs of a namespace. */
export interface RunList {
  /** Where to watch from. */
  metadata: ListMeta;
  /** The Runs. */
  items: Run[];
}

/** Where a list stands in the store's history. */
export interface ListMeta {
  /** A watch from here misses nothing. */
  resourceVersion: string;
  /** Asks for the next page. Absent on the last one. */
  continue?: string;
}

/** One change to a Run. */
export interface RunEvent {
  /** What happened. */
  type: WatchEventType;
  /** The Run after the change. */
  object?: Run;
  /** Where to resume. */
  resourceVersion: string;
}

/** What happened to a watched object. */
export type WatchEventType =
  | "ADDED"
  | "MODIFIED"
  | "DELETED"
  | "BOOKMARK";

/** The Functions of a namespace. */
export interface FunctionList {
  /** Where to watch from. */
  metadata: ListMeta;
  /** The Functions. */
  items: Function[];
}

/** One change to a Function. */
export interface FunctionEvent {
  /** What happened. */
  type: WatchEventType;
  /** The Function after the change. */
  object?: Function;
  /** Where to resume. */
  resourceVersion: string;
}

/** The Revisions of a namespace. */
export interface RevisionList {
  /** Where to watch from. */
  metadata: ListMeta;
  /** The Revisions. */
  items: Revision[];
}

/** One version of a Function's code and environment. Its Function makes and prunes it. */
export interface Revision {
  /** The group and version. */
  apiVersion?: "kruntimes.io/v1alpha1";
  /** The kind. */
  kind?: "Revision";
  /** Its name and labels. */
  metadata: ObjectMeta;
  /** What is wanted. */
  spec: RevisionSpec;
  /** What is. Set by the server. */
  status?: RevisionStatus;
}

/** What the Runs of one revision are made from. It cannot be changed. */
export interface RevisionSpec {
  /** The Function. */
  function: string;
  /** The digest that names it in statuses, replies and logs. */
  revision: string;
  /** The Function's restart annotation. */
  restart?: string;
  /** The Runtime whose Pods hold the Runs. */
  runtime: string;
  /** The code. */
  source?: Source;
  /** `module.function` in Python, or `module.*` for its tools. `file.function` in Bash. */
  handler: string;
  /** Serves the handler as a web app. */
  interface?: Interface;
  /** Imports the handler once for each Run, and forks its workers from that process. */
  preload?: boolean;
  /** Gives it the cache folder that the namespace's Functions share on each server. */
  sharedCache?: boolean;
  /** What each Run holds on its Pod, and may use at most. */
  resources?: ResourceRequests;
  /** The handler's environment. */
  env?: EnvVar[];
}

/** What became of a revision. */
export interface RevisionStatus {
  /** Higher for one that was deployed later. */
  order?: number;
  /** When it last became the current revision. */
  deployTime?: string;
  /** Whether it has been Ready, other than as a canary. */
  served?: boolean;
  /** Why it last could not load, or was withdrawn. */
  failure?: string;
  /** The `pool` that it last had. */
  pool?: Pool;
}

/** One change to a Revision. */
export interface RevisionEvent {
  /** What happened. */
  type: WatchEventType;
  /** The Revision after the change. */
  object?: Revision;
  /** Where to resume. */
  resourceVersion: string;
}

/** The Runtimes of a namespace. */
export interface RuntimeList {
  /** Where to watch from. */
  metadata: ListMeta;
  /** The Runtimes. */
  items: Runtime[];
}

/** A set of warm Pods that take Runs. */
export interface Runtime {
  /** The group and version. */
  apiVersion?: "kruntimes.io/v1alpha1";
  /** The kind. */
  kind?: "Runtime";
  /** Its name and labels. */
  metadata: ObjectMeta;
  /** What is wanted. */
  spec: RuntimeSpec;
  /** What is. Set by the server. */
  status?: RuntimeStatus;
}

/** The Pods to keep warm. */
export interface RuntimeSpec {
  /** The Pod, to which runtimed is added. */
  template: PodTemplate;
  /** Runs warmrun's own Runtime Server. If unset, the image brings one that listens on `port`. */
  builtin?: Language;
  /** Where a custom Runtime Server listens. */
  port?: number;
  /** The number of Pods, unless `scaling` is set. warmrun's scaler never writes it. */
  replicas?: number;
  /** Lets the number of Pods follow the Runs. */
  scaling?: RuntimeScaling;
  /** The image of runtimed. The chart's if unset. */
  daemonImage?: string;
  /** What each Pod offers. */
  capacity?: Capacity;
  /** A volume source for `/workspace`. An emptyDir if unset. */
  workspace?: Record<string, unknown>;
  /** What handlers may ask of the host. */
  hostCapabilities?: HostCapability[];
  /** Whether what Runs print also goes to the stdout of the built-in Runtime Server. */
  exportLogs?: boolean;
  /** The Pods of isolated Runs. */
  isolation?: SingleUsePods;
}

/** A Kubernetes Pod template. */
export interface PodTemplate {
  /** Labels and annotations for the Pods. */
  metadata?: Record<string, unknown>;
  /** The Pod. */
  spec: PodSpec;
}

/** A Kubernetes Pod spec. */
export interface PodSpec {
  /** The first is the Runtime Server. */
  containers: Container[];
  /** How containers restart. */
  restartPolicy?: RestartPolicy;
  [other: string]: unknown;
}

/** A Kubernetes container. */
export interface Container {
  /** Its name. */
  name: string;
  /** Its image. */
  image: string;
  [other: string]: unknown;
}

/** A Runtime Pod's containers always restart. */
export type RestartPolicy =
  | "Always";

/** What the built-in Runtime Server runs. */
export type Language =
  | "python"
  | "bash";

/** The bounds within which a Runtime's Pods follow its Runs. */
export interface RuntimeScaling {
  /** The Pods that stay while it has no Run. With 0, a Run wakes it. */
  minReplicas?: number;
  /** The most Pods. If unset: 10, or `minReplicas` if that is more. */
  maxReplicas?: number;
  /** How much of `runs` it keeps free, as long as it has any Run. */
  headroom?: number;
  /** How long a Pod stays once it is no longer needed. 300 s if unset. */
  scaleDownDelay?: string;
}

/** What one Pod offers to Runs. */
export interface Capacity {
  /** Amounts by name. `runs` is 2 if absent. */
  resources?: Record<string, number | string>;
}

/** What a handler may ask of its host. */
export type HostCapability =
  | "userInfo"
  | "uploadFile"
  | "accessToken"
  | "invoke";

/** Pods beside the `replicas`. Each holds one isolated Run, and is deleted after it. */
export interface SingleUsePods {
  /** How many wait, unused. With none, each isolated Run waits for a Pod to start. */
  warmPods?: number;
  /** How many there may be, used or not. With 0, no isolated Run can start. */
  maxPods?: number;
}

/** The state of a Runtime's Pods. */
export interface RuntimeStatus {
  /** The generation that this status speaks of. */
  observedGeneration?: number;
  /** The Pods that it should have, by `replicas` or `scaling`. */
  wantedReplicas?: number;
  /** Its Pods, less those that are being deleted and those of isolated Runs. */
  replicas?: number;
  /** Pods that are ready. */
  readyReplicas?: number;
  /** Pods of the current template. */
  updatedReplicas?: number;
  /** The label selector of those Pods. */
  selector?: string;
  /** The capacity that Runs hold on them. */
  used?: CapacityTotals;
  /** The capacity that is left on those that take new Runs. */
  free?: CapacityTotals;
  /**
   * `Ready`: it takes Runs. `Updated`: no Pod is of an earlier template. `Scaled`: it has the
   * Pods that it wants. `Reconciling`: it is rolling, or waits for its first Pod. `Stalled`:
   * that has stopped.
   */
  conditions?: Condition[];
}

/** Capacity, summed over a Runtime's Pods. */
export interface CapacityTotals {
  /** Units of `runs`. */
  runs: number;
  /** The other resources, by name. `memory` is in bytes. */
  others?: Record<string, number>;
}

/** Spawns a call of a Function at each tick of a cron rule. */
export interface Schedule {
  /** The group and version. */
  apiVersion?: "kruntimes.io/v1alpha1";
  /** The kind. */
  kind?: "Schedule";
  /** Its name and labels. */
  metadata: ObjectMeta;
  /** What is wanted. */
  spec: ScheduleSpec;
  /** What is. Set by the server. */
  status?: ScheduleStatus;
}

/** Which Function to call, when, and with what. */
export interface ScheduleSpec {
  /** A Function of the same namespace. */
  function: string;
  /** Five fields, such as `30 2 * * MON-FRI`, or a name such as `@daily`. */
  cron: string;
  /** The zone of the rule's times, such as `Europe/Paris`. */
  timeZone?: string;
  /** The tool to call. It may be absent if there is only one. */
  tool?: string;
  /** The event of each call. */
  input?: unknown;
  /** Whether to leave out every tick. They are not made up for later. */
  suspend?: boolean;
  /** What to do while an earlier call has not ended. */
  overlap?: Overlap;
  /** What to do about ticks that are over 60 s late. */
  missedTicks?: MissedTicks;
}

/** What a Schedule does with a tick while one of its calls has not ended. */
export type Overlap =
  | "Skip"
  | "Allow"
  | "Replace";

/** What a Schedule does with ticks that passed while no server was up. */
export type MissedTicks =
  | "Latest"
  | "Skip"
  | "All";

/** Where a Schedule stands, and how its calls went. */
export interface ScheduleStatus {
  /** Whether its ticks make calls. */
  state?: ScheduleState;
  /** What is wrong, if anything. */
  message?: string;
  /** The generation that this describes. */
  observedGeneration?: number;
  /** The rule and its time zone in words. */
  rule?: string;
  /** The next tick. */
  nextTime?: string;
  /** A tick whose call is being spawned. */
  dueTime?: string;
  /** The last tick that made a call. */
  lastTime?: string;
  /** Its calls that have not ended. */
  activeCalls?: string[];
  /** The call that ended last. */
  lastCall?: string;
  /** How that call ended. */
  lastResult?: CallPhase;
  /** The last tick that made no call, and why. */
  lastSkip?: string;
  /** The last value of the trigger annotation that was acted on. */
  trigger?: string;
  /** The call that it made. If there is none then see `lastSkip`. */
  triggeredCall?: string;
}

/** Whether a Schedule's ticks make calls. */
export type ScheduleState =
  | "Pending"
  | "Active"
  | "Suspended"
  | "Invalid"
  | "NoFunction";

/** The Schedules of a namespace. */
export interface ScheduleList {
  /** Where to watch from. */
  metadata: ListMeta;
  /** The Schedules. */
  items: Schedule[];
}

/** One change to a Schedule. */
export interface ScheduleEvent {
  /** What happened. */
  type: WatchEventType;
  /** The Schedule after the change. */
  object?: Schedule;
  /** Where to resume. */
  resourceVersion: string;
}
