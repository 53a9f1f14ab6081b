# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The spec's types.

They check no bounds and ignore unknown fields, so that an older program can read what a newer one
wrote. `warmrun_api.validators` is the strict side.
"""

from __future__ import annotations

from typing import Any

from pydantic import AwareDatetime, ConfigDict, Field

from warmrun_api.base import Choice, Model, Resource


class ConditionStatus(Choice):
    """
    Whether a condition holds.
    """

    TRUE = "True"
    FALSE = "False"
    UNKNOWN = "Unknown"


class EndpointProtocol(Choice):
    """
    How an endpoint is spoken to.
    """

    HTTPS = "HTTPS"
    HTTP = "HTTP"


class Language(Choice):
    """
    What the built-in Runtime Server runs.
    """

    PYTHON = "python"
    BASH = "bash"


class Interface(Choice):
    """
    The kind of a web app.
    """

    ASGI = "asgi"
    WSGI = "wsgi"


class HostCapability(Choice):
    """
    What a handler may ask of its host.
    """

    USER_INFO = "userInfo"
    UPLOAD_FILE = "uploadFile"
    ACCESS_TOKEN = "accessToken"
    INVOKE = "invoke"


class RestartPolicy(Choice):
    """
    A Runtime Pod's containers always restart.
    """

    ALWAYS = "Always"


class RunReason(Choice):
    """
    Why a Run is where it is. A failure's reason may be named in `retryPolicy.retryableReasons`.
    """

    NO_POD = "NoPod"
    NO_CAPACITY = "NoCapacity"
    ASSIGNED = "Assigned"
    DECLINED = "Declined"
    CLAIMED = "Claimed"
    PREPARING = "Preparing"
    RETRYING = "Retrying"
    FUNCTION_REGISTERED = "FunctionRegistered"
    REREGISTERING = "Reregistering"
    RUN_COMPLETED = "RunCompleted"
    COMPLETED = "Completed"
    CANCELLED = "Cancelled"
    TIMEOUT = "Timeout"
    IDLE_TIMEOUT = "IdleTimeout"
    PREPARE_SOURCE = "PrepareSource"
    RUNTIME_EXECUTE = "RuntimeExecute"
    RUNTIME_ERROR = "RuntimeError"
    EXECUTION_LOST = "ExecutionLost"
    OUTPUTS_INVALID = "OutputsInvalid"
    OUTPUTS_TOO_LARGE = "OutputsTooLarge"
    POD_GONE = "PodGone"
    POD_TERMINATING = "PodTerminating"
    POD_UNHEALTHY = "PodUnhealthy"


class FunctionReason(Choice):
    """
    Why a Function's conditions are as they are, where no Run's reason says it better.
    """

    SERVING = "Serving"
    STARTING = "Starting"
    SCALED_TO_ZERO = "ScaledToZero"
    UNINSTALLED = "Uninstalled"
    ROLLED_OUT = "RolledOut"
    REVISION_FAILED = "RevisionFailed"
    UNSCHEDULABLE = "Unschedulable"
    CANARY = "Canary"
    CANARY_WITHDRAWN = "CanaryWithdrawn"


class Executed(Choice):
    """
    Whether the handler ran. Only after `no` is it safe to send a call again.
    """

    NO = "no"
    YES = "yes"
    UNKNOWN = "unknown"


class CallOrigin(Choice):
    """
    How a call came to have a record.
    """

    SPAWN = "spawn"
    SCHEDULE = "schedule"
    INVOKE = "invoke"


class Overlap(Choice):
    """
    What a Schedule does with a tick while one of its calls has not ended.
    """

    SKIP = "Skip"
    ALLOW = "Allow"
    REPLACE = "Replace"


class MissedTicks(Choice):
    """
    What a Schedule does with ticks that passed while no server was up.
    """

    LATEST = "Latest"
    SKIP = "Skip"
    ALL = "All"


class ScheduleState(Choice):
    """
    Whether a Schedule's ticks make calls.
    """

    PENDING = "Pending"
    ACTIVE = "Active"
    SUSPENDED = "Suspended"
    INVALID = "Invalid"
    NO_FUNCTION = "NoFunction"


class WatchEventType(Choice):
    """
    What happened to a watched object.
    """

    ADDED = "ADDED"
    MODIFIED = "MODIFIED"
    DELETED = "DELETED"
    BOOKMARK = "BOOKMARK"


class RuntimeReason(Choice):
    """
    Why a Runtime's condition `Ready`, `Updated` or `Scaled` is as it is.
    """

    PODS_READY = "PodsReady"
    NO_READY_POD = "NoReadyPod"
    NAMESPACE_NOT_SERVED = "NamespaceNotServed"
    REFUSED = "Refused"
    SCALED_TO_ZERO = "ScaledToZero"
    ROLLED_OUT = "RolledOut"
    ROLLING = "Rolling"
    ROLL_STOPPED = "RollStopped"
    AT_SIZE = "AtSize"
    SCALING_OUT = "ScalingOut"
    SCALING_IN = "ScalingIn"
    SCALING_STOPPED = "ScalingStopped"
    AT_MAXIMUM = "AtMaximum"


class PodRole(Choice):
    """
    What a Pod does while its Runtime rolls or scales in. A Pod with no role takes any Run.
    """

    OUTDATED = "Outdated"
    RESERVED = "Reserved"
    EMPTYING = "Emptying"


class PullPolicy(Choice):
    """
    When a node pulls an image.
    """

    ALWAYS = "Always"
    IF_NOT_PRESENT = "IfNotPresent"
    NEVER = "Never"


class EvaluatorKind(Choice):
    """
    What ran a KRM function.
    """

    BUILTIN = "builtin"
    EXEC = "exec"
    POD = "pod"


class RunPhase(Choice):
    """
    The phases of a Run.
    """

    PENDING = "Pending"
    SCHEDULED = "Scheduled"
    RUNNING = "Running"
    READY = "Ready"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    TIMEOUT = "Timeout"
    CANCELLED = "Cancelled"


class CallPhase(Choice):
    """
    The phases of a Call.
    """

    QUEUED = "Queued"
    RUNNING = "Running"
    SUCCEEDED = "Succeeded"
    FAILED = "Failed"
    UNKNOWN = "Unknown"
    CANCELLED = "Cancelled"
    EXPIRED = "Expired"


class WorkerPhase(Choice):
    """
    The phases of a Worker.
    """

    PENDING = "Pending"
    IDLE = "Idle"
    RUNNING = "Running"
    RETIRING = "Retiring"
    TERMINATING = "Terminating"
    STOPPED = "Stopped"
    FAILED = "Failed"


class OwnerReference(Model):
    """Names the object that owns another."""

    api_version: str = Field(..., alias="apiVersion")
    """The owner's API version."""
    kind: str
    """The owner's kind."""
    name: str
    """The owner's name."""
    uid: str
    """The owner's UID."""
    controller: bool | None = None
    """Whether this owner manages the object."""
    block_owner_deletion: bool | None = Field(default=None, alias="blockOwnerDeletion")
    """Whether a foreground deletion of the owner waits for the object."""


class Condition(Model):
    """One fact about an object, with its reason."""

    type: str
    """Which fact."""
    status: ConditionStatus
    """Whether it holds."""
    reason: str
    """Why, in one word."""
    message: str = ""
    """Why, for people."""
    last_transition_time: AwareDatetime = Field(..., alias="lastTransitionTime")
    """When `status` last changed."""
    observed_generation: int | None = Field(default=None, alias="observedGeneration")
    """The generation that this speaks of."""


class Endpoint(Model):
    """Where to send calls. It may stay while the object is not ready."""

    protocol: EndpointProtocol
    """How to speak to the URL."""
    url: str
    """Takes a POST for each call."""
    ca_bundle: str | None = Field(default=None, alias="caBundle")
    """The certificates to trust, as base64 of PEM."""


class Source(Model):
    """Where the code comes from."""

    inline: str | None = None
    """The text of one file."""
    inline_path: str | None = Field(default=None, alias="inlinePath")
    """The name of a function's inline file."""
    archive: str | None = None
    """A folder, as `krt deploy` packs it."""
    repo_url: str | None = Field(default=None, alias="repoURL")
    """A Git repository."""
    commit_sha: str | None = Field(default=None, alias="commitSHA")
    """What to check out. The default branch if unset."""


class KeySelector(Model):
    """One key of a Secret or ConfigMap in the same namespace."""

    name: str
    """The object."""
    key: str
    """The key."""
    optional: bool | None = None
    """Leave the variable unset if the key cannot be read."""


class Pool(Model):
    """The workers behind a function. The Runtime Server's `POOL_*` settings fill in what is unset."""

    min_workers: int | None = Field(default=None, alias="minWorkers")
    """Workers that stay warm while idle."""
    max_workers: int | None = Field(default=None, alias="maxWorkers")
    """The most workers, starting ones included."""
    max_concurrent_requests_per_worker: int | None = Field(
        default=None, alias="maxConcurrentRequestsPerWorker"
    )
    """Calls at once in one worker. If unset, a plain `def` or Bash handler gets 1."""
    max_requests_per_worker: int | None = Field(default=None, alias="maxRequestsPerWorker")
    """Calls after which a worker is replaced. 0 means never."""
    max_queue_size: int | None = Field(default=None, alias="maxQueueSize")
    """Calls that may wait for a worker."""
    execution_timeout: str | None = Field(default=None, alias="executionTimeout")
    """How long a call may run."""
    queue_timeout: str | None = Field(default=None, alias="queueTimeout")
    """How long a call may wait for a worker."""
    idle_timeout: str | None = Field(default=None, alias="idleTimeout")
    """How long a worker above `minWorkers` may stay idle."""
    ready_timeout: str | None = Field(default=None, alias="readyTimeout")
    """How long a worker may take to import the handler."""


class ResourceLimits(Model):
    """What a Run may use at most."""

    memory: int | str | None = None
    """Of its workers and their children together, with shared pages counted once."""


class TaskMode(Model):
    """A program that runs once."""

    entrypoint: str | None = None
    """The file to run. Ignored with inline source."""
    args: list[str] = []
    """The file's arguments, or the command if there is no file."""


class Isolation(Model):
    """What isolated code may reach. It has no host capability."""

    network: bool = True
    """Whether it may open connections to others."""


class RetryPolicy(Model):
    """How often a Run is tried. A failed call spends no attempt."""

    max_attempts: int = Field(default=1, alias="maxAttempts")
    """Tries in all, the first included."""
    backoff: str = "1s"
    """The wait before the second try. It doubles each time, up to 60 s."""
    retryable_reasons: list[str] = Field(default=[], alias="retryableReasons")
    """The reasons worth another try. All if empty."""


class RunStatus(Model):
    """Where a Run is in its life."""

    phase: RunPhase = RunPhase.PENDING
    """The Run's state."""
    assigned_pod: str | None = Field(default=None, alias="assignedPod")
    """The Pod that holds the Run."""
    assigned_pod_uid: str | None = Field(default=None, alias="assignedPodUID")
    """Tells that Pod from a later one of the same name."""
    endpoint: Endpoint | None = None
    """Calls this Run, and never another."""
    message: str = ""
    """What happened last, for people."""
    start_time: AwareDatetime | None = Field(default=None, alias="startTime")
    """When the Pod took the Run."""
    completion_time: AwareDatetime | None = Field(default=None, alias="completionTime")
    """When the Run ended."""
    attempt: int = 1
    """The try that is under way, or is next."""
    retry_time: AwareDatetime | None = Field(default=None, alias="retryTime")
    """When the next try may begin."""
    observed_generation: int | None = Field(default=None, alias="observedGeneration")
    """The generation whose `pool` the Runtime Server has applied or refused."""
    pool_error: str | None = Field(default=None, alias="poolError")
    """Why it refused. The earlier settings stay in force."""
    tools_json: str | None = Field(default=None, alias="toolsJson")
    """The handler's tools: a JSON array of `Tool`. As text, a schema keeps its order and its nulls."""
    concurrency: int | None = None
    """The calls that its pool can run at once. Absent if its Runtime Server does not say."""
    isolation: str | None = None
    """What isolates the Run, once it is Ready: `bubblewrap` or `pod`."""
    exit_code: int | None = Field(default=None, alias="exitCode")
    """A task's exit code."""
    outputs: dict[str, str] = {}
    """What a task wrote to its outputs file."""
    conditions: list[Condition] = Field(default=[], validate_default=True)
    """`Scheduled`, `Running`, `Ready` and `Completed`."""


class FunctionScaling(Model):
    """The bounds within which a Function's replicas follow its demand."""

    min_replicas: int = Field(default=1, alias="minReplicas")
    """The Runs that stay while it is idle. With 0, a call wakes it."""
    max_replicas: int | None = Field(default=None, alias="maxReplicas")
    """The most Runs. If unset: 10, or `minReplicas` if that is more."""
    scale_down_delay: str | None = Field(default=None, alias="scaleDownDelay")
    """How long a Run stays once demand no longer needs it. 300 s if unset."""


class FunctionScalingStatus(Model):
    """How many Runs a Function should have, and why that last changed."""

    wanted_replicas: int = Field(..., alias="wantedReplicas")
    """The Runs that it should have."""
    reason: str
    """Why, in one word."""
    message: str
    """Why, for people."""
    last_scale_time: AwareDatetime = Field(..., alias="lastScaleTime")
    """When that was decided."""
    concurrency: int | None = None
    """The calls that one Run takes at once, as last seen."""


class FunctionRun(Model):
    """One Run of a Function."""

    name: str
    """The Run's name."""
    uid: str
    """The Run's UID."""
    revision: str
    """The revision that it runs."""
    phase: RunPhase
    """Its phase."""
    serving: bool
    """Whether calls by name go to it."""


class Canary(Model):
    """A trial of the current revision, beside the last one that was Ready."""

    percent: int
    """Its share of the calls by name."""


class CanaryStatus(Model):
    """How the trial of a canary stands."""

    percent: int
    """The share of calls that it takes now. 0 while it has no Ready Run."""
    withdrawn: str | None = None
    """Why it was withdrawn, if it was."""


class RevisionStatus(Model):
    """What became of a revision."""

    order: int = 0
    """Higher for one that was deployed later."""
    deploy_time: AwareDatetime | None = Field(default=None, alias="deployTime")
    """When it last became the current revision."""
    served: bool = False
    """Whether it has been Ready, other than as a canary."""
    failure: str | None = None
    """Why it last could not load, or was withdrawn."""
    pool: Pool = Field(default={}, validate_default=True)
    """The `pool` that it last had."""


class HistoryEntry(Model):
    """One kept revision of a Function."""

    revision: str
    """Its digest."""
    deploy_time: AwareDatetime = Field(..., alias="deployTime")
    """When it last became the current revision."""
    state: str
    """`Serving`, `Canary`, `Starting`, `Failed`, `Withdrawn`, `Idle` or `Replaced`."""
    percent: int
    """The share of calls by name that it takes now."""
    changes: list[str]
    """How it differs from the one before it, in words. No variable's value is shown."""
    failure: str | None = None
    """Why it could not load, or was withdrawn."""


class History(Model):
    """The kept revisions of a Function, the newest first."""

    items: list[HistoryEntry]
    """The revisions."""


class SingleUsePods(Model):
    """Pods beside the `replicas`. Each holds one isolated Run, and is deleted after it."""

    warm_pods: int = Field(default=0, alias="warmPods")
    """How many wait, unused. With none, each isolated Run waits for a Pod to start."""
    max_pods: int = Field(default=16, alias="maxPods")
    """How many there may be, used or not. With 0, no isolated Run can start."""


class RuntimeScaling(Model):
    """The bounds within which a Runtime's Pods follow its Runs."""

    min_replicas: int = Field(default=1, alias="minReplicas")
    """The Pods that stay while it has no Run. With 0, a Run wakes it."""
    max_replicas: int | None = Field(default=None, alias="maxReplicas")
    """The most Pods. If unset: 10, or `minReplicas` if that is more."""
    headroom: int = 1
    """How much of `runs` it keeps free, as long as it has any Run."""
    scale_down_delay: str | None = Field(default=None, alias="scaleDownDelay")
    """How long a Pod stays once it is no longer needed. 300 s if unset."""


class CapacityTotals(Model):
    """Capacity, summed over a Runtime's Pods."""

    runs: int
    """Units of `runs`."""
    others: dict[str, int] = {}
    """The other resources, by name. `memory` is in bytes."""


class Capacity(Model):
    """What one Pod offers to Runs."""

    resources: dict[str, int | str] = {}
    """Amounts by name. `runs` is 2 if absent."""


class Container(Model):
    """A Kubernetes container."""

    model_config = ConfigDict(
        extra="allow",
    )
    name: str
    """Its name."""
    image: str
    """Its image."""


class RuntimeStatus(Model):
    """The state of a Runtime's Pods."""

    observed_generation: int = Field(default=0, alias="observedGeneration")
    """The generation that this status speaks of."""
    wanted_replicas: int | None = Field(default=None, alias="wantedReplicas")
    """The Pods that it should have, by `replicas` or `scaling`."""
    replicas: int = 0
    """Its Pods, less those that are being deleted and those of isolated Runs."""
    ready_replicas: int = Field(default=0, alias="readyReplicas")
    """Pods that are ready."""
    updated_replicas: int = Field(default=0, alias="updatedReplicas")
    """Pods of the current template."""
    selector: str | None = None
    """The label selector of those Pods."""
    used: CapacityTotals | None = None
    """The capacity that Runs hold on them."""
    free: CapacityTotals | None = None
    """The capacity that is left on those that take new Runs."""
    conditions: list[Condition] = Field(default=[], validate_default=True)
    """`Ready`: it takes Runs. `Updated`: no Pod is of an earlier template. `Scaled`: it has the Pods that it wants. `Reconciling`: it is rolling, or waits for its first Pod. `Stalled`: that has stopped."""


class ScheduleSpec(Model):
    """Which Function to call, when, and with what."""

    function: str
    """A Function of the same namespace."""
    cron: str
    """Five fields, such as `30 2 * * MON-FRI`, or a name such as `@daily`."""
    time_zone: str = Field(default="UTC", alias="timeZone")
    """The zone of the rule's times, such as `Europe/Paris`."""
    tool: str | None = None
    """The tool to call. It may be absent if there is only one."""
    input: Any | None = None
    """The event of each call."""
    suspend: bool = False
    """Whether to leave out every tick. They are not made up for later."""
    overlap: Overlap = Overlap.SKIP
    """What to do while an earlier call has not ended."""
    missed_ticks: MissedTicks = Field(default=MissedTicks.LATEST, alias="missedTicks")
    """What to do about ticks that are over 60 s late."""


class ScheduleStatus(Model):
    """Where a Schedule stands, and how its calls went."""

    state: ScheduleState = ScheduleState.PENDING
    """Whether its ticks make calls."""
    message: str | None = None
    """What is wrong, if anything."""
    observed_generation: int | None = Field(default=None, alias="observedGeneration")
    """The generation that this describes."""
    rule: str | None = None
    """The rule and its time zone in words."""
    next_time: AwareDatetime | None = Field(default=None, alias="nextTime")
    """The next tick."""
    due_time: AwareDatetime | None = Field(default=None, alias="dueTime")
    """A tick whose call is being spawned."""
    last_time: AwareDatetime | None = Field(default=None, alias="lastTime")
    """The last tick that made a call."""
    active_calls: list[str] = Field(default=[], alias="activeCalls")
    """Its calls that have not ended."""
    last_call: str | None = Field(default=None, alias="lastCall")
    """The call that ended last."""
    last_result: CallPhase | None = Field(default=None, alias="lastResult")
    """How that call ended."""
    last_skip: str | None = Field(default=None, alias="lastSkip")
    """The last tick that made no call, and why."""
    trigger: str | None = None
    """The last value of the trigger annotation that was acted on."""
    triggered_call: str | None = Field(default=None, alias="triggeredCall")
    """The call that it made. If there is none then see `lastSkip`."""


class InvokeResult(Model):
    """What a call returned."""

    invocation_id: str = Field(..., alias="invocationId")
    """The ID of the call."""
    output: Any
    """What the handler returned."""
    content_type: str | None = Field(default=None, alias="contentType")
    """`application/octet-stream` if `output` is base64 of bytes."""
    outputs: dict[str, str] = {}
    """What the call wrote to its outputs file."""
    logs: str = ""
    """The tail of what the call printed."""
    revision: str | None = None
    """The revision that answered. It travels as `X-Kruntime-Revision`, from which the SDKs fill it in."""


class CallListMeta(Model):
    """Where a page of call records ends."""

    continue_: str | None = Field(default=None, alias="continue")
    """Asks for the next page. Absent on the last one."""


class ToolAnnotations(Model):
    """Hints for an agent. warmrun acts on none of them."""

    title: str | None = None
    """A name for people."""
    read_only_hint: bool | None = Field(default=None, alias="readOnlyHint")
    """It changes nothing."""
    idempotent_hint: bool | None = Field(default=None, alias="idempotentHint")
    """The same call again has no further effect."""
    destructive_hint: bool | None = Field(default=None, alias="destructiveHint")
    """It may delete or overwrite."""
    open_world_hint: bool | None = Field(default=None, alias="openWorldHint")
    """It reaches outside, as a web search does."""


class Problem(Model):
    """Why a request failed, as in RFC 9457."""

    code: str
    """The error's name."""
    status: int
    """The HTTP status."""
    detail: str
    """The cause, for people."""
    executed: Executed
    """Whether the handler ran."""
    invocation_id: str | None = Field(default=None, alias="invocationId")
    """The ID of the call."""
    error_type: str | None = Field(default=None, alias="errorType")
    """The class of the handler's exception."""
    traceback: str | None = None
    """The user's frames."""
    logs: str | None = None
    """The tail of what the call printed."""


class StreamEvent(Model):
    """One line of a streamed reply. Items come first, then exactly one `end` or `error`."""

    type: str
    """`item`, `end` or `error`."""
    output: Any | None = None
    """In an item: what the generator yielded."""
    content_type: str | None = Field(default=None, alias="contentType")
    """In an item: `application/octet-stream` if `output` is base64 of bytes."""
    invocation_id: str | None = Field(default=None, alias="invocationId")
    """At the end: the ID of the call."""
    outputs: dict[str, str] = {}
    """At the end: what the call wrote to its outputs file."""
    logs: str = ""
    """At the end: the tail of what the call printed."""
    revision: str | None = None
    """At the end: as in `InvokeResult`."""
    error: Problem | None = None
    """In an error: the cause."""


class LogLine(Model):
    """One line that a Run printed."""

    time: AwareDatetime
    """When the server read it."""
    run: str
    """The Run's name."""
    stream: str
    """`stdout`, `stderr`, or `system` for what warmrun says about the Run."""
    message: str
    """The line, without its end."""
    invocation_id: str | None = Field(default=None, alias="invocationId")
    """The call that printed it."""
    revision: str | None = None
    """The revision of the Run's Function."""


class ListMeta(Model):
    """Where a list stands in the store's history."""

    resource_version: str = Field(..., alias="resourceVersion")
    """A watch from here misses nothing."""
    continue_: str | None = Field(default=None, alias="continue")
    """Asks for the next page. Absent on the last one."""


class Values(Model):
    """The content of a Secret or ConfigMap. It replaces what was there."""

    runtimes: list[str]
    """The Runtimes whose Runs may read it."""
    values: dict[str, str]
    """The values by key."""
    add_only: bool | None = Field(default=None, alias="addOnly")
    """Keeps the values that are there, and answers `Conflict` if one would change."""


class StoredValues(Model):
    """A Secret or ConfigMap, without its values."""

    name: str
    """Its name."""
    version: str
    """Changes only when the content does."""


class Health(Model):
    """The answer of a probe."""

    status: str
    """Always `ok`."""


class WorkerCounts(Model):
    """A pool's workers, by state."""

    total: int
    """Workers that have started."""
    running: int
    """Workers with at least one call."""
    busy: int
    """Workers that can take no further call."""
    idle: int
    """Workers with no call."""
    pending: int
    """Workers that are starting."""
    unresponsive: int = 0
    """Idle workers that have not answered a ping."""


class ResponseTime(Model):
    """How long recent calls took, in milliseconds."""

    avg: float
    """The mean."""
    p50: float
    """The median."""
    p95: float
    """The 95th percentile."""
    p99: float
    """The 99th percentile."""


class Histogram(Model):
    """How long all calls since registration took, in seconds."""

    bounds: list[float]
    """The upper bound of each bucket, rising."""
    counts: list[int]
    """The calls in each bucket, and last those above every bound. Not cumulative."""
    sum: float
    """The time of all those calls."""


class ServiceMetrics(Model):
    """The metrics of one Run's pool."""

    run_uid: str = Field(..., alias="runUid")
    """The Run's UID."""
    namespace: str
    """The Run's namespace."""
    run: str
    """The Run's name."""
    function: str | None = None
    """The Function that it serves."""
    revision: str | None = None
    """The revision of that Function."""
    workers: WorkerCounts
    """Its workers."""
    queue_length: int = Field(..., alias="queueLength")
    """Calls that wait for a worker."""
    response_time: ResponseTime = Field(..., alias="responseTime")
    """How long recent calls took."""
    rps: float
    """Recent calls per second."""
    error_rate: float = Field(..., alias="errorRate")
    """The share of recent calls that failed, from 0 to 1."""
    crash_count: int = Field(..., alias="crashCount")
    """Workers that died unasked."""
    total_requests: int = Field(..., alias="totalRequests")
    """Calls since registration."""
    failures: dict[str, int]
    """Failed calls since registration, by error code."""
    startups: dict[str, int]
    """Starts of workers since registration, by outcome: `ready`, `error` or `timeout`."""
    duration: Histogram
    """How long the calls that have ended took."""
    min_workers: int = Field(..., alias="minWorkers")
    """The setting in force."""
    max_workers: int = Field(..., alias="maxWorkers")
    """The setting in force."""
    memory_bytes: int = Field(default=0, alias="memoryBytes")
    """The memory of its processes, with shared pages counted once."""
    memory_limit_bytes: int = Field(default=0, alias="memoryLimitBytes")
    """Its memory limit, or 0 if it has none."""
    memory_kills: int = Field(default=0, alias="memoryKills")
    """Workers that were killed at that limit."""


class RevisionTraffic(Model):
    """The recent calls of one revision."""

    revision: str
    """The revision."""
    role: str | None = None
    """While its Function has a canary: `canary` or `stable`."""
    rps: float
    """Calls per second."""
    error_rate: float = Field(..., alias="errorRate")
    """The share that failed by the revision's fault, from 0 to 1."""
    mean_ms: float = Field(..., alias="meanMs")
    """Their mean time in milliseconds."""


class EvaluationRequest(Model):
    """A call of a KRM function."""

    image: str
    """The function."""
    resource_list: str = Field(..., alias="resourceList")
    """Its input, as YAML or JSON text."""
    allow_failure: bool = Field(default=False, alias="allowFailure")
    """Answer 200 even if the function fails, with its output and exit code."""


class EvaluationResult(Model):
    """What a KRM function returned."""

    resource_list: str = Field(..., alias="resourceList")
    """Its output."""
    log: str
    """The tail of what it wrote to stderr."""
    evaluator: EvaluatorKind
    """What ran it."""
    exit_code: int = Field(..., alias="exitCode")
    """0, unless the request allowed a failure."""


class GoExecutor(Model):
    """A built-in that stands in for an image."""

    tags: list[str]
    """Tags or version constraints."""
    id: str | None = None
    """The built-in. `spec.image` if unset."""


class BinaryExecutor(Model):
    """An executable that stands in for an image."""

    tags: list[str]
    """Tags or version constraints."""
    path: str
    """Absolute, or inside the functions folder."""


class ContainerOverrides(Model):
    """Changes to a container."""

    resources: dict[str, Any] | None = None
    """Its requests and limits."""
    env: list[dict[str, Any]] | None = None
    """Its environment variables."""
    env_from: list[dict[str, Any]] | None = Field(default=None, alias="envFrom")
    """Its sources of environment variables."""


class FunctionConfigStatus(Model):
    """Who has applied a FunctionConfig."""

    api_server_observed_generation: int | None = Field(
        default=None, alias="apiServerObservedGeneration"
    )
    """Written only by Porch."""
    controller_observed_generation: int | None = Field(
        default=None, alias="controllerObservedGeneration"
    )
    """Written only by Porch."""
    function_runner_observed_generation: int | None = Field(
        default=None, alias="functionRunnerObservedGeneration"
    )
    """The generation that the evaluator has read."""
    error: str | None = None
    """Why the object is ignored."""


class ObjectMeta(Model):
    """What Kubernetes keeps about every object."""

    name: str = ""
    """Unique among the objects of its kind in a namespace."""
    generate_name: str | None = Field(default=None, alias="generateName")
    """With no name: the start of a generated one."""
    namespace: str = ""
    """The namespace that holds the object."""
    uid: str = ""
    """Set by the server, and never used again."""
    resource_version: str = Field(default="", alias="resourceVersion")
    """Changes on every write. If a write names one, it must be current."""
    generation: int = 0
    """Rises when the spec changes."""
    creation_timestamp: AwareDatetime | None = Field(default=None, alias="creationTimestamp")
    """Set by the server."""
    deletion_timestamp: AwareDatetime | None = Field(default=None, alias="deletionTimestamp")
    """Set once the object is being deleted."""
    deletion_grace_period_seconds: int | None = Field(
        default=None, alias="deletionGracePeriodSeconds"
    )
    """Set by the server."""
    labels: dict[str, str] = {}
    """For selecting objects."""
    annotations: dict[str, str] = {}
    """For notes and tools."""
    finalizers: list[str] = []
    """Deletion waits until none is left."""
    owner_references: list[OwnerReference] = Field(
        default=[], alias="ownerReferences", validate_default=True
    )
    """The object goes when its owners are gone."""
    managed_fields: list[dict[str, Any]] | None = Field(default=None, alias="managedFields")
    """Kept by Kubernetes."""


class EnvVarSource(Model):
    """A key of an object that is labelled for the Run's Runtime."""

    secret_key_ref: KeySelector | None = Field(default=None, alias="secretKeyRef")
    """A key of a Secret."""
    config_map_key_ref: KeySelector | None = Field(default=None, alias="configMapKeyRef")
    """A key of a ConfigMap."""


class ResourceRequests(Model):
    """The capacity that a Run holds on its Pod."""

    requests: dict[str, int | str] = {}
    """Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit if absent."""
    limits: ResourceLimits | None = None
    """What a function's Run may use at most."""


class FunctionMode(Model):
    """A handler that is kept warm."""

    handler: str | None = None
    """`module.function` in Python, or `module.*` for its tools. `file.function` in Bash."""
    interface: Interface | None = None
    """Serves the handler as a web app."""
    preload: bool = False
    """Imports the handler once, and forks each worker from that process."""
    shared_cache: bool = Field(default=False, alias="sharedCache")
    """Gives it the cache folder that the namespace's Functions share on its server."""
    idle_timeout_seconds: int | None = Field(default=None, alias="idleTimeoutSeconds")
    """Ends the Run after this long with no call. Never if unset."""
    isolation: Isolation | None = None
    """Keeps the code apart from all else: in bubblewrap locally, and in a single-use Pod on a cluster. A Run that cannot have this fails."""


class FunctionStatus(Model):
    """The Runs behind a Function."""

    observed_generation: int = Field(default=0, alias="observedGeneration")
    """The generation that this status speaks of."""
    revision: str = ""
    """A digest of what the current Runs are made from."""
    ready_revision: str = Field(default="", alias="readyRevision")
    """The last revision that had a Ready Run, other than as a canary. It is kept serving while a later one fails."""
    canary: CanaryStatus | None = None
    """Present while `revision` is a canary of `readyRevision`."""
    replicas: int = 0
    """Live Runs of any revision."""
    ready_replicas: int = Field(default=0, alias="readyReplicas")
    """Runs that take calls."""
    scaling: FunctionScalingStatus | None = None
    """With `spec.scaling`: the last decision."""
    selector: str | None = None
    """The label selector of the Function's Runs."""
    runs: list[FunctionRun] = Field(default=[], validate_default=True)
    """The Runs that are not being deleted."""
    tools_json: str | None = Field(default=None, alias="toolsJson")
    """The tools of `readyRevision`, as in a Run's status."""
    endpoint: Endpoint | None = None
    """Calls the Function, whichever Runs serve it."""
    web_url: str | None = Field(default=None, alias="webUrl")
    """Where its web app answers callers with a token."""
    public_url: str | None = Field(default=None, alias="publicUrl")
    """Where it answers anyone. Absent unless the public listener serves it."""
    conditions: list[Condition] = Field(default=[], validate_default=True)
    """`Ready`: calls are served. `Updated`: by `replicas` Runs of the current revision, and no others. `Reconciling`: the spec is not met yet. `Stalled`: it will not be, as it stands."""


class PodSpec(Model):
    """A Kubernetes Pod spec."""

    model_config = ConfigDict(
        extra="allow",
    )
    containers: list[Container]
    """The first is the Runtime Server."""
    restart_policy: RestartPolicy | None = Field(default=None, alias="restartPolicy")
    """How containers restart."""


class CallRecord(Model):
    """What is known of a spawned call, or of an ordinary one that failed."""

    id: str
    """Finds the record again."""
    invocation_id: str = Field(..., alias="invocationId")
    """Names the call in logs."""
    function: str
    """The Function."""
    phase: CallPhase
    """Where the call is in its life."""
    origin: CallOrigin
    """How it came to have a record."""
    submitter: str
    """The name of whoever made the call."""
    tool: str | None = None
    """The tool that it calls."""
    priority: int = 0
    """Higher leaves the queue sooner."""
    timeout: float | None = None
    """The seconds that it may run."""
    replay_of: str | None = Field(default=None, alias="replayOf")
    """The call that it repeats."""
    attempts: int
    """How often it may have run so far."""
    revision: str | None = None
    """The revision that it was last sent to."""
    cancel_requested: bool = Field(default=False, alias="cancelRequested")
    """Whether somebody asked to cancel it."""
    obstacle: str | None = None
    """While it is queued: why no Run can take it. Only in a `get`."""
    creation_time: AwareDatetime = Field(..., alias="creationTime")
    """When it was accepted."""
    start_time: AwareDatetime | None = Field(default=None, alias="startTime")
    """The start time that it was given."""
    dispatch_time: AwareDatetime | None = Field(default=None, alias="dispatchTime")
    """When it was last sent to a Run."""
    completion_time: AwareDatetime | None = Field(default=None, alias="completionTime")
    """When it ended."""
    input: Any | None = None
    """Its input, if that was asked for and is kept."""
    output: Any | None = None
    """What the handler returned, or a generator's items as a list. Absent in a list."""
    content_type: str | None = Field(default=None, alias="contentType")
    """`application/octet-stream` if `output` is base64 of bytes."""
    outputs: dict[str, str] = {}
    """What the call wrote to its outputs file."""
    logs: str = ""
    """If it succeeded, the tail of what it printed."""
    error: Problem | None = None
    """Why it did not succeed. Before its end, why the last try did not."""


class CallRecordList(Model):
    """A page of call records, the newest first."""

    items: list[CallRecord]
    """The records, without inputs and outputs."""
    metadata: CallListMeta
    """Where the next page begins."""


class Tool(Model):
    """A function that takes its arguments by name. The fields are spelt as in MCP."""

    name: str
    """Its name. In a namespace's list, `FUNCTION_TOOL`."""
    description: str
    """Its docstring."""
    input_schema: dict[str, Any] = Field(..., alias="inputSchema")
    """The JSON Schema of its input."""
    output_schema: dict[str, Any] | None = Field(default=None, alias="outputSchema")
    """That of its output or of one item, which need not be an object. Absent with no hint."""
    annotations: ToolAnnotations | None = None
    """What its author says of it."""
    streams: bool | None = None
    """Whether it is a generator."""


class ToolList(Model):
    """Tools, in the order of their definition."""

    items: list[Tool]
    """The tools."""


class FunctionTraffic(Model):
    """What all gateways and dispatchers together ask of a Function."""

    name: str
    """The Function."""
    demand: float
    """Its calls at once, averaged over time: running, waiting, refused and spawned."""
    ready_replicas: int = Field(..., alias="readyReplicas")
    """Runs that take calls."""
    scaling: FunctionScalingStatus | None = None
    """If it scales: the last decision."""
    revisions: list[RevisionTraffic]
    """Those that were called recently."""


class TemplateOverrides(Model):
    """Changes to the Pod of a KRM function."""

    service_account_name: str | None = Field(default=None, alias="serviceAccountName")
    """The Pod's ServiceAccount. Without one it gets no token."""
    security_context: dict[str, Any] | None = Field(default=None, alias="securityContext")
    """Merged into the Pod's security context."""
    init_container: ContainerOverrides = Field(
        default={}, alias="initContainer", validate_default=True
    )
    """Changes to the container that copies the wrapper."""
    container: ContainerOverrides = Field(default={}, validate_default=True)
    """Changes to the function's container."""


class Schedule(Resource):
    """Spawns a call of a Function at each tick of a cron rule."""

    api_version: str = Field(default="kruntimes.io/v1alpha1", alias="apiVersion")
    """The group and version."""
    kind: str = "Schedule"
    """The kind."""
    metadata: ObjectMeta
    """Its name and labels."""
    spec: ScheduleSpec
    """What is wanted."""
    status: ScheduleStatus = Field(default={}, validate_default=True)
    """What is. Set by the server."""


class EnvVar(Model):
    """An environment variable."""

    name: str
    """Its name."""
    value: str | None = None
    """Its value. Empty if unset."""
    value_from: EnvVarSource | None = Field(default=None, alias="valueFrom")
    """Where to read its value."""


class RunMode(Model):
    """How the code is run."""

    task: TaskMode | None = None
    """Once, to its end."""
    function: FunctionMode | None = None
    """Kept warm, and called over HTTPS."""


class FunctionSpec(Model):
    """What a Function serves. A new revision replaces its Runs, and any other edit keeps them."""

    runtime: str
    """The Runtime whose Pods hold the Runs."""
    source: Source | None = None
    """The code."""
    handler: str
    """`module.function` in Python, or `module.*` for its tools. `file.function` in Bash."""
    interface: Interface | None = None
    """Serves the handler as a web app."""
    preload: bool = False
    """Imports the handler once for each Run, and forks its workers from that process."""
    shared_cache: bool = Field(default=False, alias="sharedCache")
    """Gives it the cache folder that the namespace's Functions share on each server."""
    resources: ResourceRequests | None = None
    """What each Run holds on its Pod, and may use at most."""
    public: bool = False
    """Also serves the app to anyone, with no token."""
    env: list[EnvVar] = Field(default=[], validate_default=True)
    """The handler's environment."""
    pool: Pool = Field(default={}, validate_default=True)
    """The workers of each Run."""
    replicas: int = 1
    """Runs to keep Ready, spread over Pods."""
    scaling: FunctionScaling | None = None
    """Lets demand decide the number of Runs. Of `replicas`, only 0 then has an effect."""
    attempts: int | None = None
    """How often a spawned call may run, if it fails or its outcome is lost. Once if unset."""
    keep_inputs: bool | None = Field(default=None, alias="keepInputs")
    """Whether the record of a failed ordinary call keeps its input, for a replay."""
    canary: Canary | None = None
    """Gives a new revision only a share of the calls. Remove it to promote that revision."""
    restart_on_change: bool | None = Field(default=None, alias="restartOnChange")
    """Replaces the Runs when a value that `env` reads from a Secret or ConfigMap changes."""


class RevisionSpec(Model):
    """What the Runs of one revision are made from. It cannot be changed."""

    function: str
    """The Function."""
    revision: str
    """The digest that names it in statuses, replies and logs."""
    restart: str | None = None
    """The Function's restart annotation."""
    runtime: str
    """The Runtime whose Pods hold the Runs."""
    source: Source | None = None
    """The code."""
    handler: str
    """`module.function` in Python, or `module.*` for its tools. `file.function` in Bash."""
    interface: Interface | None = None
    """Serves the handler as a web app."""
    preload: bool = False
    """Imports the handler once for each Run, and forks its workers from that process."""
    shared_cache: bool = Field(default=False, alias="sharedCache")
    """Gives it the cache folder that the namespace's Functions share on each server."""
    resources: ResourceRequests | None = None
    """What each Run holds on its Pod, and may use at most."""
    env: list[EnvVar] = Field(default=[], validate_default=True)
    """The handler's environment."""


class PodTemplate(Model):
    """A Kubernetes Pod template."""

    metadata: dict[str, Any] | None = None
    """Labels and annotations for the Pods."""
    spec: PodSpec
    """The Pod."""


class RuntimeMetrics(Model):
    """The metrics of a set of pools."""

    total_services: int = Field(..., alias="totalServices")
    """Registered Runs."""
    total_workers: int = Field(..., alias="totalWorkers")
    """Their workers."""
    total_requests: int = Field(..., alias="totalRequests")
    """Their calls."""
    services: list[ServiceMetrics]
    """One entry for each Run."""
    functions: list[FunctionTraffic] = Field(default=[], validate_default=True)
    """The Functions that scale or have a canary. Empty while the controller is away."""


class PodExecutor(Model):
    """The Pods of an image. The evaluator's settings fill in what is unset or 0."""

    tags: list[str] = []
    """The first is started ahead of any call, with the first prefix."""
    time_to_live: str | None = Field(default=None, alias="timeToLive")
    """How long a Pod may stay idle, such as `30m`."""
    max_parallel_executions: int = Field(default=0, alias="maxParallelExecutions")
    """The most Pods."""
    preferred_max_queue_length: int = Field(default=0, alias="preferredMaxQueueLength")
    """The calls in each Pod at which another Pod starts."""
    template_overrides: TemplateOverrides = Field(
        default={}, alias="templateOverrides", validate_default=True
    )
    """Changes to the Pod."""


class ScheduleList(Model):
    """The Schedules of a namespace."""

    metadata: ListMeta
    """Where to watch from."""
    items: list[Schedule]
    """The Schedules."""


class ScheduleEvent(Model):
    """One change to a Schedule."""

    type: WatchEventType
    """What happened."""
    object: Schedule | None = None
    """The Schedule after the change."""
    resource_version: str = Field(..., alias="resourceVersion")
    """Where to resume."""


class Function(Resource):
    """A stable name and URL over Runs, which are its versions."""

    api_version: str = Field(default="kruntimes.io/v1alpha1", alias="apiVersion")
    """The group and version."""
    kind: str = "Function"
    """The kind."""
    metadata: ObjectMeta
    """Its name and labels."""
    spec: FunctionSpec
    """What is wanted."""
    status: FunctionStatus = Field(default={}, validate_default=True)
    """What is. Set by the server."""


class Revision(Resource):
    """One version of a Function's code and environment. Its Function makes and prunes it."""

    api_version: str = Field(default="kruntimes.io/v1alpha1", alias="apiVersion")
    """The group and version."""
    kind: str = "Revision"
    """The kind."""
    metadata: ObjectMeta
    """Its name and labels."""
    spec: RevisionSpec
    """What is wanted."""
    status: RevisionStatus = Field(default={}, validate_default=True)
    """What is. Set by the server."""


class RunSpec(Model):
    """What to run."""

    runtime: str
    """The Runtime whose Pods may take the Run."""
    mode: RunMode
    """A task or a function."""
    source: Source | None = None
    """The code."""
    source_revision: str | None = Field(default=None, alias="sourceRevision")
    """The Revision that holds the code, in place of `source`."""
    env: list[EnvVar] = Field(default=[], validate_default=True)
    """The code's environment."""
    timeout: str | None = None
    """The Run's longest life, from `startTime`. None if unset."""
    retry_policy: RetryPolicy = Field(default={}, alias="retryPolicy", validate_default=True)
    """What to do after a failure."""
    resources: ResourceRequests = Field(default={}, validate_default=True)
    """The capacity that the Run holds."""
    pool: Pool | None = None
    """A function's workers. If unset: one worker, one call at a time, no queue."""
    public: bool = False
    """Whether its Pod takes calls from the public listener. Its Function sets it."""
    cancel_requested: bool = Field(default=False, alias="cancelRequested")
    """Ends the Run and keeps the object."""
    ttl_seconds_after_finished: int | None = Field(default=None, alias="ttlSecondsAfterFinished")
    """Deletes the Run this long after it ends. Unset or 0 keeps it."""


class RuntimeSpec(Model):
    """The Pods to keep warm."""

    template: PodTemplate
    """The Pod, to which runtimed is added."""
    builtin: Language | None = None
    """Runs warmrun's own Runtime Server. If unset, the image brings one that listens on `port`."""
    port: int = 9091
    """Where a custom Runtime Server listens."""
    replicas: int = 1
    """The number of Pods, unless `scaling` is set. warmrun's scaler never writes it."""
    scaling: RuntimeScaling | None = None
    """Lets the number of Pods follow the Runs."""
    daemon_image: str | None = Field(default=None, alias="daemonImage")
    """The image of runtimed. The chart's if unset."""
    capacity: Capacity = Field(default={}, validate_default=True)
    """What each Pod offers."""
    workspace: dict[str, Any] | None = None
    """A volume source for `/workspace`. An emptyDir if unset."""
    host_capabilities: list[HostCapability] = Field(default=[], alias="hostCapabilities")
    """What handlers may ask of the host."""
    export_logs: bool = Field(default=True, alias="exportLogs")
    """Whether what Runs print also goes to the stdout of the built-in Runtime Server."""
    isolation: SingleUsePods = Field(default={}, validate_default=True)
    """The Pods of isolated Runs."""


class FunctionConfigSpec(Model):
    """How one KRM function is evaluated."""

    image: str
    """The image's last path segment, without registry or tag."""
    prefixes: list[str] = []
    """The registry paths that it may come from. An empty one is the default prefix, and none means any."""
    go_executor: GoExecutor | None = Field(default=None, alias="goExecutor")
    """Maps tags to a built-in."""
    binary_executor: BinaryExecutor | None = Field(default=None, alias="binaryExecutor")
    """Maps tags to an executable."""
    pod_executor: PodExecutor | None = Field(default=None, alias="podExecutor")
    """Tunes the function's Pods."""


class FunctionList(Model):
    """The Functions of a namespace."""

    metadata: ListMeta
    """Where to watch from."""
    items: list[Function]
    """The Functions."""


class FunctionEvent(Model):
    """One change to a Function."""

    type: WatchEventType
    """What happened."""
    object: Function | None = None
    """The Function after the change."""
    resource_version: str = Field(..., alias="resourceVersion")
    """Where to resume."""


class RevisionList(Model):
    """The Revisions of a namespace."""

    metadata: ListMeta
    """Where to watch from."""
    items: list[Revision]
    """The Revisions."""


class RevisionEvent(Model):
    """One change to a Revision."""

    type: WatchEventType
    """What happened."""
    object: Revision | None = None
    """The Revision after the change."""
    resource_version: str = Field(..., alias="resourceVersion")
    """Where to resume."""


class Run(Resource):
    """One task, or one registration of a function on one Pod."""

    api_version: str = Field(default="kruntimes.io/v1alpha1", alias="apiVersion")
    """The group and version."""
    kind: str = "Run"
    """The kind."""
    metadata: ObjectMeta
    """Its name and labels."""
    spec: RunSpec
    """What is wanted."""
    status: RunStatus = Field(default={}, validate_default=True)
    """What is. Set by the server."""


class Runtime(Resource):
    """A set of warm Pods that take Runs."""

    api_version: str = Field(default="kruntimes.io/v1alpha1", alias="apiVersion")
    """The group and version."""
    kind: str = "Runtime"
    """The kind."""
    metadata: ObjectMeta
    """Its name and labels."""
    spec: RuntimeSpec
    """What is wanted."""
    status: RuntimeStatus = Field(default={}, validate_default=True)
    """What is. Set by the server."""


class FunctionConfig(Resource):
    """Says how a KRM function is evaluated. The fields are those of Porch."""

    api_version: str = Field(default="config.porch.kpt.dev/v1alpha1", alias="apiVersion")
    """The group and version."""
    kind: str = "FunctionConfig"
    """The kind."""
    metadata: ObjectMeta
    """Its name and labels."""
    spec: FunctionConfigSpec
    """What is wanted."""
    status: FunctionConfigStatus = Field(default={}, validate_default=True)
    """What is. Set by the server."""


class RunList(Model):
    """The Runs of a namespace."""

    metadata: ListMeta
    """Where to watch from."""
    items: list[Run]
    """The Runs."""


class RunEvent(Model):
    """One change to a Run."""

    type: WatchEventType
    """What happened."""
    object: Run | None = None
    """The Run after the change."""
    resource_version: str = Field(..., alias="resourceVersion")
    """Where to resume."""


class RuntimeList(Model):
    """The Runtimes of a namespace."""

    metadata: ListMeta
    """Where to watch from."""
    items: list[Runtime]
    """The Runtimes."""
