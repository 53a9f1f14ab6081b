// Code generated from spec/warmrun.yaml. DO NOT EDIT.

package warmrun

import (
	"encoding/json"
	"time"
)

// Problem: Why a request failed, as in RFC 9457.
type Problem struct {
	// The error's name.
	Code string `json:"code"`
	// The HTTP status.
	Status int32 `json:"status"`
	// The cause, for people.
	Detail string `json:"detail"`
	// Whether the handler ran.
	Executed Executed `json:"executed"`
	// The ID of the call.
	InvocationID string `json:"invocationId,omitzero"`
	// The class of the handler's exception.
	ErrorType string `json:"errorType,omitzero"`
	// The user's frames.
	Traceback string `json:"traceback,omitzero"`
	// The tail of what the call printed.
	Logs string `json:"logs,omitzero"`
}

// Executed: Whether the handler ran. Only after no is it safe to send a call again.
type Executed string

const (
	// It provably did not run.
	ExecutedNo Executed = "no"
	// It ran.
	ExecutedYes Executed = "yes"
	// It may have run.
	ExecutedUnknown Executed = "unknown"
)

// InvokeResult: What a call returned.
type InvokeResult struct {
	// The ID of the call.
	InvocationID string `json:"invocationId"`
	// What the handler returned.
	Output json.RawMessage `json:"output"`
	// application/octet-stream if output is base64 of bytes.
	ContentType string `json:"contentType,omitzero"`
	// What the call wrote to its outputs file.
	Outputs map[string]string `json:"outputs,omitzero"`
	// The tail of what the call printed.
	Logs string `json:"logs,omitzero"`
	// The revision that answered. It travels as X-Kruntime-Revision, from which the SDKs fill it
	// in.
	Revision string `json:"revision,omitzero"`
}

// StreamEvent: One line of a streamed reply. Items come first, then exactly one end or error.
type StreamEvent struct {
	// item, end or error.
	Type string `json:"type"`
	// In an item: what the generator yielded.
	Output json.RawMessage `json:"output,omitzero"`
	// In an item: application/octet-stream if output is base64 of bytes.
	ContentType string `json:"contentType,omitzero"`
	// At the end: the ID of the call.
	InvocationID string `json:"invocationId,omitzero"`
	// At the end: what the call wrote to its outputs file.
	Outputs map[string]string `json:"outputs,omitzero"`
	// At the end: the tail of what the call printed.
	Logs string `json:"logs,omitzero"`
	// At the end: as in InvokeResult.
	Revision string `json:"revision,omitzero"`
	// In an error: the cause.
	Error *Problem `json:"error,omitzero"`
}

// CallRecord: What is known of a spawned call, or of an ordinary one that failed.
type CallRecord struct {
	// Finds the record again.
	ID string `json:"id"`
	// Names the call in logs.
	InvocationID string `json:"invocationId"`
	// The Function.
	Function string `json:"function"`
	// Where the call is in its life.
	Phase CallPhase `json:"phase"`
	// How it came to have a record.
	Origin CallOrigin `json:"origin"`
	// The name of whoever made the call.
	Submitter string `json:"submitter"`
	// The tool that it calls.
	Tool string `json:"tool,omitzero"`
	// Higher leaves the queue sooner.
	Priority int32 `json:"priority,omitzero"`
	// The seconds that it may run.
	Timeout *float64 `json:"timeout,omitzero"`
	// The call that it repeats.
	ReplayOf string `json:"replayOf,omitzero"`
	// How often it may have run so far.
	Attempts int32 `json:"attempts"`
	// The revision that it was last sent to.
	Revision string `json:"revision,omitzero"`
	// Whether somebody asked to cancel it.
	CancelRequested bool `json:"cancelRequested,omitzero"`
	// While it is queued: why no Run can take it. Only in a get.
	Obstacle string `json:"obstacle,omitzero"`
	// When it was accepted.
	CreationTime time.Time `json:"creationTime"`
	// The start time that it was given.
	StartTime time.Time `json:"startTime,omitzero"`
	// When it was last sent to a Run.
	DispatchTime time.Time `json:"dispatchTime,omitzero"`
	// When it ended.
	CompletionTime time.Time `json:"completionTime,omitzero"`
	// Its input, if that was asked for and is kept.
	Input json.RawMessage `json:"input,omitzero"`
	// What the handler returned, or a generator's items as a list. Absent in a list.
	Output json.RawMessage `json:"output,omitzero"`
	// application/octet-stream if output is base64 of bytes.
	ContentType string `json:"contentType,omitzero"`
	// What the call wrote to its outputs file.
	Outputs map[string]string `json:"outputs,omitzero"`
	// If it succeeded, the tail of what it printed.
	Logs string `json:"logs,omitzero"`
	// Why it did not succeed. Before its end, why the last try did not.
	Error *Problem `json:"error,omitzero"`
}

// CallPhase: The phases of a Call.
type CallPhase string

const (
	// Waits for its start time, or for a Run with room.
	CallPhaseQueued CallPhase = "Queued"
	// Belongs to a Run.
	CallPhaseRunning CallPhase = "Running"
	// The handler returned.
	CallPhaseSucceeded CallPhase = "Succeeded"
	// The handler failed, or refused the input.
	CallPhaseFailed CallPhase = "Failed"
	// It may have run, but it timed out, or its worker, server or Pod was lost.
	CallPhaseUnknown CallPhase = "Unknown"
	// It was cancelled, or its Function was deleted.
	CallPhaseCancelled CallPhase = "Cancelled"
	// No Run took it in time.
	CallPhaseExpired CallPhase = "Expired"
)

// CallOrigin: How a call came to have a record.
type CallOrigin string

const (
	// It was spawned or replayed.
	CallOriginSpawn CallOrigin = "spawn"
	// A Schedule spawned it.
	CallOriginSchedule CallOrigin = "schedule"
	// It was an ordinary call, and failed.
	CallOriginInvoke CallOrigin = "invoke"
)

// CallRecordList: A page of call records, the newest first.
type CallRecordList struct {
	// The records, without inputs and outputs.
	Items []CallRecord `json:"items"`
	// Where the next page begins.
	Metadata CallListMeta `json:"metadata"`
}

// CallListMeta: Where a page of call records ends.
type CallListMeta struct {
	// Asks for the next page. Absent on the last one.
	Continue string `json:"continue,omitzero"`
}

// ToolList: Tools, in the order of their definition.
type ToolList struct {
	// The tools.
	Items []Tool `json:"items"`
}

// Tool: A function that takes its arguments by name. The fields are spelt as in MCP.
type Tool struct {
	// Its name. In a namespace's list, FUNCTION_TOOL.
	Name string `json:"name"`
	// Its docstring.
	Description string `json:"description"`
	// The JSON Schema of its input.
	InputSchema map[string]any `json:"inputSchema"`
	// That of its output or of one item, which need not be an object. Absent with no hint.
	OutputSchema map[string]any `json:"outputSchema,omitzero"`
	// What its author says of it.
	Annotations *ToolAnnotations `json:"annotations,omitzero"`
	// Whether it is a generator.
	Streams *bool `json:"streams,omitzero"`
}

// ToolAnnotations: Hints for an agent. warmrun acts on none of them.
type ToolAnnotations struct {
	// A name for people.
	Title string `json:"title,omitzero"`
	// It changes nothing.
	ReadOnlyHint *bool `json:"readOnlyHint,omitzero"`
	// The same call again has no further effect.
	IdempotentHint *bool `json:"idempotentHint,omitzero"`
	// It may delete or overwrite.
	DestructiveHint *bool `json:"destructiveHint,omitzero"`
	// It reaches outside, as a web search does.
	OpenWorldHint *bool `json:"openWorldHint,omitzero"`
}

// History: The kept revisions of a Function, the newest first.
type History struct {
	// The revisions.
	Items []HistoryEntry `json:"items"`
}

// HistoryEntry: One kept revision of a Function.
type HistoryEntry struct {
	// Its digest.
	Revision string `json:"revision"`
	// When it last became the current revision.
	DeployTime time.Time `json:"deployTime"`
	// Serving, Canary, Starting, Failed, Withdrawn, Idle or Replaced.
	State string `json:"state"`
	// The share of calls by name that it takes now.
	Percent int32 `json:"percent"`
	// How it differs from the one before it, in words. No variable's value is shown.
	Changes []string `json:"changes"`
	// Why it could not load, or was withdrawn.
	Failure string `json:"failure,omitzero"`
}

// Function: A stable name and URL over Runs, which are its versions.
type Function struct {
	// The group and version.
	APIVersion string `json:"apiVersion"`
	// The kind.
	Kind string `json:"kind"`
	// Its name and labels.
	Metadata ObjectMeta `json:"metadata"`
	// What is wanted.
	Spec FunctionSpec `json:"spec"`
	// What is. Set by the server.
	Status FunctionStatus `json:"status,omitzero"`
}

// MarshalJSON fills in the fields that have only one possible value.
func (value Function) MarshalJSON() ([]byte, error) {
	type plain Function
	value.APIVersion = "kruntimes.io/v1alpha1"
	value.Kind = "Function"
	return json.Marshal(plain(value))
}

// ObjectMeta: What Kubernetes keeps about every object.
type ObjectMeta struct {
	// Unique among the objects of its kind in a namespace.
	Name string `json:"name,omitzero"`
	// With no name: the start of a generated one.
	GenerateName string `json:"generateName,omitzero"`
	// The namespace that holds the object.
	Namespace string `json:"namespace,omitzero"`
	// Set by the server, and never used again.
	UID string `json:"uid,omitzero"`
	// Changes on every write. If a write names one, it must be current.
	ResourceVersion string `json:"resourceVersion,omitzero"`
	// Rises when the spec changes.
	Generation int64 `json:"generation,omitzero"`
	// Set by the server.
	CreationTimestamp time.Time `json:"creationTimestamp,omitzero"`
	// Set once the object is being deleted.
	DeletionTimestamp time.Time `json:"deletionTimestamp,omitzero"`
	// Set by the server.
	DeletionGracePeriodSeconds *int64 `json:"deletionGracePeriodSeconds,omitzero"`
	// For selecting objects.
	Labels map[string]string `json:"labels,omitzero"`
	// For notes and tools.
	Annotations map[string]string `json:"annotations,omitzero"`
	// Deletion waits until none is left.
	Finalizers []string `json:"finalizers,omitzero"`
	// The object goes when its owners are gone.
	OwnerReferences []OwnerReference `json:"ownerReferences,omitzero"`
	// Kept by Kubernetes.
	ManagedFields []map[string]any `json:"managedFields,omitzero"`
}

// OwnerReference: Names the object that owns another.
type OwnerReference struct {
	// The owner's API version.
	APIVersion string `json:"apiVersion"`
	// The owner's kind.
	Kind string `json:"kind"`
	// The owner's name.
	Name string `json:"name"`
	// The owner's UID.
	UID string `json:"uid"`
	// Whether this owner manages the object.
	Controller *bool `json:"controller,omitzero"`
	// Whether a foreground deletion of the owner waits for the object.
	BlockOwnerDeletion *bool `json:"blockOwnerDeletion,omitzero"`
}

// FunctionSpec: What a Function serves. A new revision replaces its Runs, and any other edit
// keeps them.
type FunctionSpec struct {
	// The Runtime whose Pods hold the Runs.
	Runtime string `json:"runtime"`
	// The code.
	Source *Source `json:"source,omitzero"`
	// module.function in Python, or module.* for its tools. file.function in Bash.
	Handler string `json:"handler"`
	// Serves the handler as a web app.
	Interface Interface `json:"interface,omitzero"`
	// Imports the handler once for each Run, and forks its workers from that process.
	Preload bool `json:"preload,omitzero"`
	// Gives it the cache folder that the namespace's Functions share on each server.
	SharedCache bool `json:"sharedCache,omitzero"`
	// What each Run holds on its Pod, and may use at most.
	Resources *ResourceRequests `json:"resources,omitzero"`
	// Also serves the app to anyone, with no token.
	Public bool `json:"public,omitzero"`
	// The handler's environment.
	Env []EnvVar `json:"env,omitzero"`
	// The workers of each Run.
	Pool Pool `json:"pool,omitzero"`
	// Runs to keep Ready, spread over Pods.
	Replicas *int32 `json:"replicas,omitzero"`
	// Lets demand decide the number of Runs. Of replicas, only 0 then has an effect.
	Scaling *FunctionScaling `json:"scaling,omitzero"`
	// How often a spawned call may run, if it fails or its outcome is lost. Once if unset.
	Attempts *int32 `json:"attempts,omitzero"`
	// Whether the record of a failed ordinary call keeps its input, for a replay.
	KeepInputs *bool `json:"keepInputs,omitzero"`
	// Gives a new revision only a share of the calls. Remove it to promote that revision.
	Canary *Canary `json:"canary,omitzero"`
	// Replaces the Runs when a value that env reads from a Secret or ConfigMap changes.
	RestartOnChange *bool `json:"restartOnChange,omitzero"`
}

// Source: Where the code comes from.
type Source struct {
	// The text of one file.
	Inline string `json:"inline,omitzero"`
	// The name of a function's inline file.
	InlinePath string `json:"inlinePath,omitzero"`
	// A folder, as krt deploy packs it.
	Archive string `json:"archive,omitzero"`
	// A Git repository.
	RepoURL string `json:"repoURL,omitzero"`
	// What to check out. The default branch if unset.
	CommitSHA string `json:"commitSHA,omitzero"`
}

// Interface: The kind of a web app.
type Interface string

const (
	// An ASGI app, such as FastAPI's.
	InterfaceAsgi Interface = "asgi"
	// A WSGI app, such as Flask's.
	InterfaceWsgi Interface = "wsgi"
)

// ResourceRequests: The capacity that a Run holds on its Pod.
type ResourceRequests struct {
	// Amounts by name. runs is 1 if absent or 0, and memory is its limit if absent.
	Requests map[string]any `json:"requests,omitzero"`
	// What a function's Run may use at most.
	Limits *ResourceLimits `json:"limits,omitzero"`
}

// ResourceLimits: What a Run may use at most.
type ResourceLimits struct {
	// Of its workers and their children together, with shared pages counted once.
	Memory any `json:"memory,omitzero"`
}

// EnvVar: An environment variable.
type EnvVar struct {
	// Its name.
	Name string `json:"name"`
	// Its value. Empty if unset.
	Value string `json:"value,omitzero"`
	// Where to read its value.
	ValueFrom *EnvVarSource `json:"valueFrom,omitzero"`
}

// EnvVarSource: A key of an object that is labelled for the Run's Runtime.
type EnvVarSource struct {
	// A key of a Secret.
	SecretKeyRef *KeySelector `json:"secretKeyRef,omitzero"`
	// A key of a ConfigMap.
	ConfigMapKeyRef *KeySelector `json:"configMapKeyRef,omitzero"`
}

// KeySelector: One key of a Secret or ConfigMap in the same namespace.
type KeySelector struct {
	// The object.
	Name string `json:"name"`
	// The key.
	Key string `json:"key"`
	// Leave the variable unset if the key cannot be read.
	Optional *bool `json:"optional,omitzero"`
}

// Pool: The workers behind a function. The Runtime Server's POOL_* settings fill in what is
// unset.
type Pool struct {
	// Workers that stay warm while idle.
	MinWorkers *int32 `json:"minWorkers,omitzero"`
	// The most workers, starting ones included.
	MaxWorkers *int32 `json:"maxWorkers,omitzero"`
	// Calls at once in one worker. If unset, a plain def or Bash handler gets 1.
	MaxConcurrentRequestsPerWorker *int32 `json:"maxConcurrentRequestsPerWorker,omitzero"`
	// Calls after which a worker is replaced. 0 means never.
	MaxRequestsPerWorker *int32 `json:"maxRequestsPerWorker,omitzero"`
	// Calls that may wait for a worker.
	MaxQueueSize *int32 `json:"maxQueueSize,omitzero"`
	// How long a call may run.
	ExecutionTimeout string `json:"executionTimeout,omitzero"`
	// How long a call may wait for a worker.
	QueueTimeout string `json:"queueTimeout,omitzero"`
	// How long a worker above minWorkers may stay idle.
	IdleTimeout string `json:"idleTimeout,omitzero"`
	// How long a worker may take to import the handler.
	ReadyTimeout string `json:"readyTimeout,omitzero"`
}

// FunctionScaling: The bounds within which a Function's replicas follow its demand.
type FunctionScaling struct {
	// The Runs that stay while it is idle. With 0, a call wakes it.
	MinReplicas *int32 `json:"minReplicas,omitzero"`
	// The most Runs. If unset: 10, or minReplicas if that is more.
	MaxReplicas *int32 `json:"maxReplicas,omitzero"`
	// How long a Run stays once demand no longer needs it. 300 s if unset.
	ScaleDownDelay string `json:"scaleDownDelay,omitzero"`
}

// Canary: A trial of the current revision, beside the last one that was Ready.
type Canary struct {
	// Its share of the calls by name.
	Percent int32 `json:"percent"`
}

// FunctionStatus: The Runs behind a Function.
type FunctionStatus struct {
	// The generation that this status speaks of.
	ObservedGeneration int64 `json:"observedGeneration,omitzero"`
	// A digest of what the current Runs are made from.
	Revision string `json:"revision,omitzero"`
	// The last revision that had a Ready Run, other than as a canary. It is kept serving while a
	// later one fails.
	ReadyRevision string `json:"readyRevision,omitzero"`
	// Present while revision is a canary of readyRevision.
	Canary *CanaryStatus `json:"canary,omitzero"`
	// Live Runs of any revision.
	Replicas int32 `json:"replicas,omitzero"`
	// Runs that take calls.
	ReadyReplicas int32 `json:"readyReplicas,omitzero"`
	// With spec.scaling: the last decision.
	Scaling *FunctionScalingStatus `json:"scaling,omitzero"`
	// The label selector of the Function's Runs.
	Selector string `json:"selector,omitzero"`
	// The Runs that are not being deleted.
	Runs []FunctionRun `json:"runs,omitzero"`
	// The tools of readyRevision, as in a Run's status.
	ToolsJSON string `json:"toolsJson,omitzero"`
	// Calls the Function, whichever Runs serve it.
	Endpoint *Endpoint `json:"endpoint,omitzero"`
	// Where its web app answers callers with a token.
	WebURL string `json:"webUrl,omitzero"`
	// Where it answers anyone. Absent unless the public listener serves it.
	PublicURL string `json:"publicUrl,omitzero"`
	// Ready: calls are served. Updated: by replicas Runs of the current revision, and no others.
	// Reconciling: the spec is not met yet. Stalled: it will not be, as it stands.
	Conditions []Condition `json:"conditions,omitzero"`
}

// CanaryStatus: How the trial of a canary stands.
type CanaryStatus struct {
	// The share of calls that it takes now. 0 while it has no Ready Run.
	Percent int32 `json:"percent"`
	// Why it was withdrawn, if it was.
	Withdrawn string `json:"withdrawn,omitzero"`
}

// FunctionScalingStatus: How many Runs a Function should have, and why that last changed.
type FunctionScalingStatus struct {
	// The Runs that it should have.
	WantedReplicas int32 `json:"wantedReplicas"`
	// Why, in one word.
	Reason string `json:"reason"`
	// Why, for people.
	Message string `json:"message"`
	// When that was decided.
	LastScaleTime time.Time `json:"lastScaleTime"`
	// The calls that one Run takes at once, as last seen.
	Concurrency *int32 `json:"concurrency,omitzero"`
}

// FunctionRun: One Run of a Function.
type FunctionRun struct {
	// The Run's name.
	Name string `json:"name"`
	// The Run's UID.
	UID string `json:"uid"`
	// The revision that it runs.
	Revision string `json:"revision"`
	// Its phase.
	Phase RunPhase `json:"phase"`
	// Whether calls by name go to it.
	Serving bool `json:"serving"`
}

// RunPhase: The phases of a Run.
type RunPhase string

const (
	// Waits for a Pod with room.
	RunPhasePending RunPhase = "Pending"
	// Has a Pod, which has not taken it yet.
	RunPhaseScheduled RunPhase = "Scheduled"
	// A task runs, or a function is being prepared and registered.
	RunPhaseRunning RunPhase = "Running"
	// The function takes calls.
	RunPhaseReady RunPhase = "Ready"
	// The task exited with code 0.
	RunPhaseSucceeded RunPhase = "Succeeded"
	// The last attempt failed.
	RunPhaseFailed RunPhase = "Failed"
	// The lifetime or the idle time ran out.
	RunPhaseTimeout RunPhase = "Timeout"
	// A user ended it.
	RunPhaseCancelled RunPhase = "Cancelled"
)

// Endpoint: Where to send calls. It may stay while the object is not ready.
type Endpoint struct {
	// How to speak to the URL.
	Protocol EndpointProtocol `json:"protocol"`
	// Takes a POST for each call.
	URL string `json:"url"`
	// The certificates to trust, as base64 of PEM.
	CABundle string `json:"caBundle,omitzero"`
}

// EndpointProtocol: How an endpoint is spoken to.
type EndpointProtocol string

const (
	// The only protocol that warmrun serves.
	EndpointProtocolHTTPS EndpointProtocol = "HTTPS"
	// Written only by kruntimes.
	EndpointProtocolHTTP EndpointProtocol = "HTTP"
)

// Condition: One fact about an object, with its reason.
type Condition struct {
	// Which fact.
	Type string `json:"type"`
	// Whether it holds.
	Status ConditionStatus `json:"status"`
	// Why, in one word.
	Reason string `json:"reason"`
	// Why, for people.
	Message string `json:"message,omitzero"`
	// When status last changed.
	LastTransitionTime time.Time `json:"lastTransitionTime"`
	// The generation that this speaks of.
	ObservedGeneration *int64 `json:"observedGeneration,omitzero"`
}

// ConditionStatus: Whether a condition holds.
type ConditionStatus string

const (
	// It holds.
	ConditionStatusTrue ConditionStatus = "True"
	// It does not hold.
	ConditionStatusFalse ConditionStatus = "False"
	// Nobody knows yet.
	ConditionStatusUnknown ConditionStatus = "Unknown"
)

// LogLine: One line that a Run printed.
type LogLine struct {
	// When the server read it.
	Time time.Time `json:"time"`
	// The Run's name.
	Run string `json:"run"`
	// stdout, stderr, or system for what warmrun says about the Run.
	Stream string `json:"stream"`
	// The line, without its end.
	Message string `json:"message"`
	// The call that printed it.
	InvocationID string `json:"invocationId,omitzero"`
	// The revision of the Run's Function.
	Revision string `json:"revision,omitzero"`
}

// StoredValues: A Secret or ConfigMap, without its values.
type StoredValues struct {
	// Its name.
	Name string `json:"name"`
	// Changes only when the content does.
	Version string `json:"version"`
}

// Values: The content of a Secret or ConfigMap. It replaces what was there.
type Values struct {
	// The Runtimes whose Runs may read it.
	Runtimes []string `json:"runtimes"`
	// The values by key.
	Values map[string]string `json:"values"`
	// Keeps the values that are there, and answers Conflict if one would change.
	AddOnly *bool `json:"addOnly,omitzero"`
}

// RuntimeMetrics: The metrics of a set of pools.
type RuntimeMetrics struct {
	// Registered Runs.
	TotalServices int32 `json:"totalServices"`
	// Their workers.
	TotalWorkers int32 `json:"totalWorkers"`
	// Their calls.
	TotalRequests int64 `json:"totalRequests"`
	// One entry for each Run.
	Services []ServiceMetrics `json:"services"`
	// The Functions that scale or have a canary. Empty while the controller is away.
	Functions []FunctionTraffic `json:"functions,omitzero"`
}

// ServiceMetrics: The metrics of one Run's pool.
type ServiceMetrics struct {
	// The Run's UID.
	RunUID string `json:"runUid"`
	// The Run's namespace.
	Namespace string `json:"namespace"`
	// The Run's name.
	Run string `json:"run"`
	// The Function that it serves.
	Function string `json:"function,omitzero"`
	// The revision of that Function.
	Revision string `json:"revision,omitzero"`
	// Its workers.
	Workers WorkerCounts `json:"workers"`
	// Calls that wait for a worker.
	QueueLength int32 `json:"queueLength"`
	// How long recent calls took.
	ResponseTime ResponseTime `json:"responseTime"`
	// Recent calls per second.
	RPS float64 `json:"rps"`
	// The share of recent calls that failed, from 0 to 1.
	ErrorRate float64 `json:"errorRate"`
	// Workers that died unasked.
	CrashCount int64 `json:"crashCount"`
	// Calls since registration.
	TotalRequests int64 `json:"totalRequests"`
	// Failed calls since registration, by error code.
	Failures map[string]int64 `json:"failures"`
	// Starts of workers since registration, by outcome: ready, error or timeout.
	Startups map[string]int64 `json:"startups"`
	// How long the calls that have ended took.
	Duration Histogram `json:"duration"`
	// The setting in force.
	MinWorkers int32 `json:"minWorkers"`
	// The setting in force.
	MaxWorkers int32 `json:"maxWorkers"`
	// The memory of its processes, with shared pages counted once.
	MemoryBytes int64 `json:"memoryBytes,omitzero"`
	// Its memory limit, or 0 if it has none.
	MemoryLimitBytes int64 `json:"memoryLimitBytes,omitzero"`
	// Workers that were killed at that limit.
	MemoryKills int64 `json:"memoryKills,omitzero"`
}

// WorkerCounts: A pool's workers, by state.
type WorkerCounts struct {
	// Workers that have started.
	Total int32 `json:"total"`
	// Workers with at least one call.
	Running int32 `json:"running"`
	// Workers that can take no further call.
	Busy int32 `json:"busy"`
	// Workers with no call.
	Idle int32 `json:"idle"`
	// Workers that are starting.
	Pending int32 `json:"pending"`
	// Idle workers that have not answered a ping.
	Unresponsive int32 `json:"unresponsive,omitzero"`
}

// ResponseTime: How long recent calls took, in milliseconds.
type ResponseTime struct {
	// The mean.
	Avg float64 `json:"avg"`
	// The median.
	P50 float64 `json:"p50"`
	// The 95th percentile.
	P95 float64 `json:"p95"`
	// The 99th percentile.
	P99 float64 `json:"p99"`
}

// Histogram: How long all calls since registration took, in seconds.
type Histogram struct {
	// The upper bound of each bucket, rising.
	Bounds []float64 `json:"bounds"`
	// The calls in each bucket, and last those above every bound. Not cumulative.
	Counts []int64 `json:"counts"`
	// The time of all those calls.
	Sum float64 `json:"sum"`
}

// FunctionTraffic: What all gateways and dispatchers together ask of a Function.
type FunctionTraffic struct {
	// The Function.
	Name string `json:"name"`
	// Its calls at once, averaged over time: running, waiting, refused and spawned.
	Demand float64 `json:"demand"`
	// Runs that take calls.
	ReadyReplicas int32 `json:"readyReplicas"`
	// If it scales: the last decision.
	Scaling *FunctionScalingStatus `json:"scaling,omitzero"`
	// Those that were called recently.
	Revisions []RevisionTraffic `json:"revisions"`
}

// RevisionTraffic: The recent calls of one revision.
type RevisionTraffic struct {
	// The revision.
	Revision string `json:"revision"`
	// While its Function has a canary: canary or stable.
	Role string `json:"role,omitzero"`
	// Calls per second.
	RPS float64 `json:"rps"`
	// The share that failed by the revision's fault, from 0 to 1.
	ErrorRate float64 `json:"errorRate"`
	// Their mean time in milliseconds.
	MeanMs float64 `json:"meanMs"`
}

// Health: The answer of a probe.
type Health struct {
	// Always ok.
	Status string `json:"status"`
}

// EvaluationResult: What a KRM function returned.
type EvaluationResult struct {
	// Its output.
	ResourceList string `json:"resourceList"`
	// The tail of what it wrote to stderr.
	Log string `json:"log"`
	// What ran it.
	Evaluator EvaluatorKind `json:"evaluator"`
	// 0, unless the request allowed a failure.
	ExitCode int32 `json:"exitCode"`
}

// EvaluatorKind: What ran a KRM function.
type EvaluatorKind string

const (
	// Code that is part of warmrun.
	EvaluatorKindBuiltin EvaluatorKind = "builtin"
	// An executable that a FunctionConfig names.
	EvaluatorKindExec EvaluatorKind = "exec"
	// The image itself, in a Pod.
	EvaluatorKindPod EvaluatorKind = "pod"
)

// EvaluationRequest: A call of a KRM function.
type EvaluationRequest struct {
	// The function.
	Image string `json:"image"`
	// Its input, as YAML or JSON text.
	ResourceList string `json:"resourceList"`
	// Answer 200 even if the function fails, with its output and exit code.
	AllowFailure bool `json:"allowFailure,omitzero"`
}

// Run: One task, or one registration of a function on one Pod.
type Run struct {
	// The group and version.
	APIVersion string `json:"apiVersion"`
	// The kind.
	Kind string `json:"kind"`
	// Its name and labels.
	Metadata ObjectMeta `json:"metadata"`
	// What is wanted.
	Spec RunSpec `json:"spec"`
	// What is. Set by the server.
	Status RunStatus `json:"status,omitzero"`
}

// MarshalJSON fills in the fields that have only one possible value.
func (value Run) MarshalJSON() ([]byte, error) {
	type plain Run
	value.APIVersion = "kruntimes.io/v1alpha1"
	value.Kind = "Run"
	return json.Marshal(plain(value))
}

// RunSpec: What to run.
type RunSpec struct {
	// The Runtime whose Pods may take the Run.
	Runtime string `json:"runtime"`
	// A task or a function.
	Mode RunMode `json:"mode"`
	// The code.
	Source *Source `json:"source,omitzero"`
	// The Revision that holds the code, in place of source.
	SourceRevision string `json:"sourceRevision,omitzero"`
	// The code's environment.
	Env []EnvVar `json:"env,omitzero"`
	// The Run's longest life, from startTime. None if unset.
	Timeout string `json:"timeout,omitzero"`
	// What to do after a failure.
	RetryPolicy RetryPolicy `json:"retryPolicy,omitzero"`
	// The capacity that the Run holds.
	Resources ResourceRequests `json:"resources,omitzero"`
	// A function's workers. If unset: one worker, one call at a time, no queue.
	Pool *Pool `json:"pool,omitzero"`
	// Whether its Pod takes calls from the public listener. Its Function sets it.
	Public bool `json:"public,omitzero"`
	// Ends the Run and keeps the object.
	CancelRequested bool `json:"cancelRequested,omitzero"`
	// Deletes the Run this long after it ends. Unset or 0 keeps it.
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitzero"`
}

// RunMode: How the code is run.
type RunMode struct {
	// Once, to its end.
	Task *TaskMode `json:"task,omitzero"`
	// Kept warm, and called over HTTPS.
	Function *FunctionMode `json:"function,omitzero"`
}

// TaskMode: A program that runs once.
type TaskMode struct {
	// The file to run. Ignored with inline source.
	Entrypoint string `json:"entrypoint,omitzero"`
	// The file's arguments, or the command if there is no file.
	Args []string `json:"args,omitzero"`
}

// FunctionMode: A handler that is kept warm.
type FunctionMode struct {
	// module.function in Python, or module.* for its tools. file.function in Bash.
	Handler string `json:"handler,omitzero"`
	// Serves the handler as a web app.
	Interface Interface `json:"interface,omitzero"`
	// Imports the handler once, and forks each worker from that process.
	Preload bool `json:"preload,omitzero"`
	// Gives it the cache folder that the namespace's Functions share on its server.
	SharedCache bool `json:"sharedCache,omitzero"`
	// Ends the Run after this long with no call. Never if unset.
	IdleTimeoutSeconds *int32 `json:"idleTimeoutSeconds,omitzero"`
	// Keeps the code apart from all else: in bubblewrap locally, and in a single-use Pod on a
	// cluster. A Run that cannot have this fails.
	Isolation *Isolation `json:"isolation,omitzero"`
}

// Isolation: What isolated code may reach. It has no host capability.
type Isolation struct {
	// Whether it may open connections to others.
	Network *bool `json:"network,omitzero"`
}

// RetryPolicy: How often a Run is tried. A failed call spends no attempt.
type RetryPolicy struct {
	// Tries in all, the first included.
	MaxAttempts *int32 `json:"maxAttempts,omitzero"`
	// The wait before the second try. It doubles each time, up to 60 s.
	Backoff string `json:"backoff,omitzero"`
	// The reasons worth another try. All if empty.
	RetryableReasons []string `json:"retryableReasons,omitzero"`
}

// RunStatus: Where a Run is in its life.
type RunStatus struct {
	// The Run's state.
	Phase RunPhase `json:"phase,omitzero"`
	// The Pod that holds the Run.
	AssignedPod string `json:"assignedPod,omitzero"`
	// Tells that Pod from a later one of the same name.
	AssignedPodUID string `json:"assignedPodUID,omitzero"`
	// Calls this Run, and never another.
	Endpoint *Endpoint `json:"endpoint,omitzero"`
	// What happened last, for people.
	Message string `json:"message,omitzero"`
	// When the Pod took the Run.
	StartTime time.Time `json:"startTime,omitzero"`
	// When the Run ended.
	CompletionTime time.Time `json:"completionTime,omitzero"`
	// The try that is under way, or is next.
	Attempt *int32 `json:"attempt,omitzero"`
	// When the next try may begin.
	RetryTime time.Time `json:"retryTime,omitzero"`
	// The generation whose pool the Runtime Server has applied or refused.
	ObservedGeneration *int64 `json:"observedGeneration,omitzero"`
	// Why it refused. The earlier settings stay in force.
	PoolError string `json:"poolError,omitzero"`
	// The handler's tools: a JSON array of Tool. As text, a schema keeps its order and its nulls.
	ToolsJSON string `json:"toolsJson,omitzero"`
	// The calls that its pool can run at once. Absent if its Runtime Server does not say.
	Concurrency *int32 `json:"concurrency,omitzero"`
	// What isolates the Run, once it is Ready: bubblewrap or pod.
	Isolation string `json:"isolation,omitzero"`
	// A task's exit code.
	ExitCode *int32 `json:"exitCode,omitzero"`
	// What a task wrote to its outputs file.
	Outputs map[string]string `json:"outputs,omitzero"`
	// Scheduled, Running, Ready and Completed.
	Conditions []Condition `json:"conditions,omitzero"`
}

// RunList: The Runs of a namespace.
type RunList struct {
	// Where to watch from.
	Metadata ListMeta `json:"metadata"`
	// The Runs.
	Items []Run `json:"items"`
}

// ListMeta: Where a list stands in the store's history.
type ListMeta struct {
	// A watch from here misses nothing.
	ResourceVersion string `json:"resourceVersion"`
	// Asks for the next page. Absent on the last one.
	Continue string `json:"continue,omitzero"`
}

// RunEvent: One change to a Run.
type RunEvent struct {
	// What happened.
	Type WatchEventType `json:"type"`
	// The Run after the change.
	Object *Run `json:"object,omitzero"`
	// Where to resume.
	ResourceVersion string `json:"resourceVersion"`
}

// WatchEventType: What happened to a watched object.
type WatchEventType string

const (
	// It was created.
	WatchEventTypeAdded WatchEventType = "ADDED"
	// It changed.
	WatchEventTypeModified WatchEventType = "MODIFIED"
	// It is gone.
	WatchEventTypeDeleted WatchEventType = "DELETED"
	// Nothing, but the watch is alive and has come this far.
	WatchEventTypeBookmark WatchEventType = "BOOKMARK"
)

// FunctionList: The Functions of a namespace.
type FunctionList struct {
	// Where to watch from.
	Metadata ListMeta `json:"metadata"`
	// The Functions.
	Items []Function `json:"items"`
}

// FunctionEvent: One change to a Function.
type FunctionEvent struct {
	// What happened.
	Type WatchEventType `json:"type"`
	// The Function after the change.
	Object *Function `json:"object,omitzero"`
	// Where to resume.
	ResourceVersion string `json:"resourceVersion"`
}

// RevisionList: The Revisions of a namespace.
type RevisionList struct {
	// Where to watch from.
	Metadata ListMeta `json:"metadata"`
	// The Revisions.
	Items []Revision `json:"items"`
}

// Revision: One version of a Function's code and environment. Its Function makes and prunes
// it.
type Revision struct {
	// The group and version.
	APIVersion string `json:"apiVersion"`
	// The kind.
	Kind string `json:"kind"`
	// Its name and labels.
	Metadata ObjectMeta `json:"metadata"`
	// What is wanted.
	Spec RevisionSpec `json:"spec"`
	// What is. Set by the server.
	Status RevisionStatus `json:"status,omitzero"`
}

// MarshalJSON fills in the fields that have only one possible value.
func (value Revision) MarshalJSON() ([]byte, error) {
	type plain Revision
	value.APIVersion = "kruntimes.io/v1alpha1"
	value.Kind = "Revision"
	return json.Marshal(plain(value))
}

// RevisionSpec: What the Runs of one revision are made from. It cannot be changed.
type RevisionSpec struct {
	// The Function.
	Function string `json:"function"`
	// The digest that names it in statuses, replies and logs.
	Revision string `json:"revision"`
	// The Function's restart annotation.
	Restart string `json:"restart,omitzero"`
	// The Runtime whose Pods hold the Runs.
	Runtime string `json:"runtime"`
	// The code.
	Source *Source `json:"source,omitzero"`
	// module.function in Python, or module.* for its tools. file.function in Bash.
	Handler string `json:"handler"`
	// Serves the handler as a web app.
	Interface Interface `json:"interface,omitzero"`
	// Imports the handler once for each Run, and forks its workers from that process.
	Preload bool `json:"preload,omitzero"`
	// Gives it the cache folder that the namespace's Functions share on each server.
	SharedCache bool `json:"sharedCache,omitzero"`
	// What each Run holds on its Pod, and may use at most.
	Resources *ResourceRequests `json:"resources,omitzero"`
	// The handler's environment.
	Env []EnvVar `json:"env,omitzero"`
}

// RevisionStatus: What became of a revision.
type RevisionStatus struct {
	// Higher for one that was deployed later.
	Order int64 `json:"order,omitzero"`
	// When it last became the current revision.
	DeployTime time.Time `json:"deployTime,omitzero"`
	// Whether it has been Ready, other than as a canary.
	Served bool `json:"served,omitzero"`
	// Why it last could not load, or was withdrawn.
	Failure string `json:"failure,omitzero"`
	// The pool that it last had.
	Pool Pool `json:"pool,omitzero"`
}

// RevisionEvent: One change to a Revision.
type RevisionEvent struct {
	// What happened.
	Type WatchEventType `json:"type"`
	// The Revision after the change.
	Object *Revision `json:"object,omitzero"`
	// Where to resume.
	ResourceVersion string `json:"resourceVersion"`
}

// RuntimeList: The Runtimes of a namespace.
type RuntimeList struct {
	// Where to watch from.
	Metadata ListMeta `json:"metadata"`
	// The Runtimes.
	Items []Runtime `json:"items"`
}

// Runtime: A set of warm Pods that take Runs.
type Runtime struct {
	// The group and version.
	APIVersion string `json:"apiVersion"`
	// The kind.
	Kind string `json:"kind"`
	// Its name and labels.
	Metadata ObjectMeta `json:"metadata"`
	// What is wanted.
	Spec RuntimeSpec `json:"spec"`
	// What is. Set by the server.
	Status RuntimeStatus `json:"status,omitzero"`
}

// MarshalJSON fills in the fields that have only one possible value.
func (value Runtime) MarshalJSON() ([]byte, error) {
	type plain Runtime
	value.APIVersion = "kruntimes.io/v1alpha1"
	value.Kind = "Runtime"
	return json.Marshal(plain(value))
}

// RuntimeSpec: The Pods to keep warm.
type RuntimeSpec struct {
	// The Pod, to which runtimed is added.
	Template PodTemplate `json:"template"`
	// Runs warmrun's own Runtime Server. If unset, the image brings one that listens on port.
	Builtin Language `json:"builtin,omitzero"`
	// Where a custom Runtime Server listens.
	Port *int32 `json:"port,omitzero"`
	// The number of Pods, unless scaling is set. warmrun's scaler never writes it.
	Replicas *int32 `json:"replicas,omitzero"`
	// Lets the number of Pods follow the Runs.
	Scaling *RuntimeScaling `json:"scaling,omitzero"`
	// The image of runtimed. The chart's if unset.
	DaemonImage string `json:"daemonImage,omitzero"`
	// What each Pod offers.
	Capacity Capacity `json:"capacity,omitzero"`
	// A volume source for /workspace. An emptyDir if unset.
	Workspace map[string]any `json:"workspace,omitzero"`
	// What handlers may ask of the host.
	HostCapabilities []HostCapability `json:"hostCapabilities,omitzero"`
	// Whether what Runs print also goes to the stdout of the built-in Runtime Server.
	ExportLogs *bool `json:"exportLogs,omitzero"`
	// The Pods of isolated Runs.
	Isolation SingleUsePods `json:"isolation,omitzero"`
}

// PodTemplate: A Kubernetes Pod template.
type PodTemplate struct {
	// Labels and annotations for the Pods.
	Metadata map[string]any `json:"metadata,omitzero"`
	// The Pod.
	Spec PodSpec `json:"spec"`
}

// PodSpec: A Kubernetes Pod spec.
type PodSpec struct {
	// The first is the Runtime Server.
	Containers []Container `json:"containers"`
	// How containers restart.
	RestartPolicy RestartPolicy `json:"restartPolicy,omitzero"`
}

// Container: A Kubernetes container.
type Container struct {
	// Its name.
	Name string `json:"name"`
	// Its image.
	Image string `json:"image"`
}

// RestartPolicy: A Runtime Pod's containers always restart.
type RestartPolicy string

const (
	// The only policy.
	RestartPolicyAlways RestartPolicy = "Always"
)

// Language: What the built-in Runtime Server runs.
type Language string

const (
	// Python handlers and scripts.
	LanguagePython Language = "python"
	// Bash functions and scripts.
	LanguageBash Language = "bash"
)

// RuntimeScaling: The bounds within which a Runtime's Pods follow its Runs.
type RuntimeScaling struct {
	// The Pods that stay while it has no Run. With 0, a Run wakes it.
	MinReplicas *int32 `json:"minReplicas,omitzero"`
	// The most Pods. If unset: 10, or minReplicas if that is more.
	MaxReplicas *int32 `json:"maxReplicas,omitzero"`
	// How much of runs it keeps free, as long as it has any Run.
	Headroom *int32 `json:"headroom,omitzero"`
	// How long a Pod stays once it is no longer needed. 300 s if unset.
	ScaleDownDelay string `json:"scaleDownDelay,omitzero"`
}

// Capacity: What one Pod offers to Runs.
type Capacity struct {
	// Amounts by name. runs is 2 if absent.
	Resources map[string]any `json:"resources,omitzero"`
}

// HostCapability: What a handler may ask of its host.
type HostCapability string

const (
	// The caller's verified identity.
	HostCapabilityUserInfo HostCapability = "userInfo"
	// Stores a file and returns its URL.
	HostCapabilityUploadFile HostCapability = "uploadFile"
	// A named credential that the host holds.
	HostCapabilityAccessToken HostCapability = "accessToken"
	// Calls to the Functions of its namespace.
	HostCapabilityInvoke HostCapability = "invoke"
)

// SingleUsePods: Pods beside the replicas. Each holds one isolated Run, and is deleted after
// it.
type SingleUsePods struct {
	// How many wait, unused. With none, each isolated Run waits for a Pod to start.
	WarmPods int32 `json:"warmPods,omitzero"`
	// How many there may be, used or not. With 0, no isolated Run can start.
	MaxPods *int32 `json:"maxPods,omitzero"`
}

// RuntimeStatus: The state of a Runtime's Pods.
type RuntimeStatus struct {
	// The generation that this status speaks of.
	ObservedGeneration int64 `json:"observedGeneration,omitzero"`
	// The Pods that it should have, by replicas or scaling.
	WantedReplicas *int32 `json:"wantedReplicas,omitzero"`
	// Its Pods, less those that are being deleted and those of isolated Runs.
	Replicas int32 `json:"replicas,omitzero"`
	// Pods that are ready.
	ReadyReplicas int32 `json:"readyReplicas,omitzero"`
	// Pods of the current template.
	UpdatedReplicas int32 `json:"updatedReplicas,omitzero"`
	// The label selector of those Pods.
	Selector string `json:"selector,omitzero"`
	// The capacity that Runs hold on them.
	Used *CapacityTotals `json:"used,omitzero"`
	// The capacity that is left on those that take new Runs.
	Free *CapacityTotals `json:"free,omitzero"`
	// Ready: it takes Runs. Updated: no Pod is of an earlier template. Scaled: it has the Pods
	// that it wants. Reconciling: it is rolling, or waits for its first Pod. Stalled: that has
	// stopped.
	Conditions []Condition `json:"conditions,omitzero"`
}

// CapacityTotals: Capacity, summed over a Runtime's Pods.
type CapacityTotals struct {
	// Units of runs.
	Runs int32 `json:"runs"`
	// The other resources, by name. memory is in bytes.
	Others map[string]int64 `json:"others,omitzero"`
}

// Schedule: Spawns a call of a Function at each tick of a cron rule.
type Schedule struct {
	// The group and version.
	APIVersion string `json:"apiVersion"`
	// The kind.
	Kind string `json:"kind"`
	// Its name and labels.
	Metadata ObjectMeta `json:"metadata"`
	// What is wanted.
	Spec ScheduleSpec `json:"spec"`
	// What is. Set by the server.
	Status ScheduleStatus `json:"status,omitzero"`
}

// MarshalJSON fills in the fields that have only one possible value.
func (value Schedule) MarshalJSON() ([]byte, error) {
	type plain Schedule
	value.APIVersion = "kruntimes.io/v1alpha1"
	value.Kind = "Schedule"
	return json.Marshal(plain(value))
}

// ScheduleSpec: Which Function to call, when, and with what.
type ScheduleSpec struct {
	// A Function of the same namespace.
	Function string `json:"function"`
	// Five fields, such as 30 2 * * MON-FRI, or a name such as @daily.
	Cron string `json:"cron"`
	// The zone of the rule's times, such as Europe/Paris.
	TimeZone string `json:"timeZone,omitzero"`
	// The tool to call. It may be absent if there is only one.
	Tool string `json:"tool,omitzero"`
	// The event of each call.
	Input json.RawMessage `json:"input,omitzero"`
	// Whether to leave out every tick. They are not made up for later.
	Suspend bool `json:"suspend,omitzero"`
	// What to do while an earlier call has not ended.
	Overlap Overlap `json:"overlap,omitzero"`
	// What to do about ticks that are over 60 s late.
	MissedTicks MissedTicks `json:"missedTicks,omitzero"`
}

// Overlap: What a Schedule does with a tick while one of its calls has not ended.
type Overlap string

const (
	// It leaves the tick out.
	OverlapSkip Overlap = "Skip"
	// It spawns another call.
	OverlapAllow Overlap = "Allow"
	// It cancels that call, and spawns another.
	OverlapReplace Overlap = "Replace"
)

// MissedTicks: What a Schedule does with ticks that passed while no server was up.
type MissedTicks string

const (
	// It spawns one call for them all.
	MissedTicksLatest MissedTicks = "Latest"
	// It leaves them out.
	MissedTicksSkip MissedTicks = "Skip"
	// It spawns a call for each, oldest first.
	MissedTicksAll MissedTicks = "All"
)

// ScheduleStatus: Where a Schedule stands, and how its calls went.
type ScheduleStatus struct {
	// Whether its ticks make calls.
	State ScheduleState `json:"state,omitzero"`
	// What is wrong, if anything.
	Message string `json:"message,omitzero"`
	// The generation that this describes.
	ObservedGeneration *int64 `json:"observedGeneration,omitzero"`
	// The rule and its time zone in words.
	Rule string `json:"rule,omitzero"`
	// The next tick.
	NextTime time.Time `json:"nextTime,omitzero"`
	// A tick whose call is being spawned.
	DueTime time.Time `json:"dueTime,omitzero"`
	// The last tick that made a call.
	LastTime time.Time `json:"lastTime,omitzero"`
	// Its calls that have not ended.
	ActiveCalls []string `json:"activeCalls,omitzero"`
	// The call that ended last.
	LastCall string `json:"lastCall,omitzero"`
	// How that call ended.
	LastResult CallPhase `json:"lastResult,omitzero"`
	// The last tick that made no call, and why.
	LastSkip string `json:"lastSkip,omitzero"`
	// The last value of the trigger annotation that was acted on.
	Trigger string `json:"trigger,omitzero"`
	// The call that it made. If there is none then see lastSkip.
	TriggeredCall string `json:"triggeredCall,omitzero"`
}

// ScheduleState: Whether a Schedule's ticks make calls.
type ScheduleState string

const (
	// No dispatcher has seen it. A cluster has none without a database.
	ScheduleStatePending ScheduleState = "Pending"
	// They do.
	ScheduleStateActive ScheduleState = "Active"
	// suspend is set.
	ScheduleStateSuspended ScheduleState = "Suspended"
	// Its rule or its time zone cannot be used.
	ScheduleStateInvalid ScheduleState = "Invalid"
	// Its Function does not exist.
	ScheduleStateNoFunction ScheduleState = "NoFunction"
)

// ScheduleList: The Schedules of a namespace.
type ScheduleList struct {
	// Where to watch from.
	Metadata ListMeta `json:"metadata"`
	// The Schedules.
	Items []Schedule `json:"items"`
}

// ScheduleEvent: One change to a Schedule.
type ScheduleEvent struct {
	// What happened.
	Type WatchEventType `json:"type"`
	// The Schedule after the change.
	Object *Schedule `json:"object,omitzero"`
	// Where to resume.
	ResourceVersion string `json:"resourceVersion"`
}
