// Code generated from spec/warmrun.yaml. DO NOT EDIT.

// Package facts holds the limits and names of the spec.
package facts

// Sizes, counts and times that warmrun holds to.
const (
	// The input of one call.
	RequestBodyBytes = 1048576
	// The output of one call, or one item of a stream.
	OutputBytes = 1048576
	// An invocation ID.
	InvocationIDBytes = 128
	// A request that writes an object.
	ObjectBodyBytes = 1441792
	// An object with its status, locally and in a default etcd.
	StoredObjectBytes = 1572864
	// Inline source.
	InlineSourceChars = 262144
	// A source archive, as base64.
	ArchiveChars = 1048576
	// An archive or a Git checkout, once unpacked.
	UnpackedSourceBytes = 104857600
	// The entries of an archive.
	UnpackedSourceFiles = 20000
	// Fetching and checking out a Git source.
	GitSeconds = 45
	// A path inside a source.
	PathChars = 4096
	// A URL or an image name.
	URLChars = 2048
	// An endpoint's CA bundle, as PEM.
	CABundleBytes = 16384
	// That bundle as base64.
	CABundleChars = 21848
	// A status message.
	MessageChars = 4096
	// The environment variables of a Run.
	EnvVars = 256
	// The value of an environment variable.
	EnvValueChars = 32768
	// The keys of an outputs file.
	OutputsKeys = 64
	// One key of an outputs file.
	OutputsKeyBytes = 128
	// One value of an outputs file.
	OutputsValueBytes = 8192
	// All keys and values of an outputs file.
	OutputsTotalBytes = 65536
	// The replicas of a Function.
	FunctionReplicas = 100
	// The longest wait between two attempts of a Run.
	RetryBackoffSeconds = 60
	// The wait before a Function tries a failed revision again. It doubles each time.
	FirstRevisionRetrySeconds = 10
	// The longest such wait.
	RevisionRetrySeconds = 300
	// The Revisions of one Function. The oldest go first, but never one that is in use.
	KeptRevisions = 10
	// The size of those Revisions together.
	KeptRevisionBytes = 6291456
	// By how many percentage points a canary must fail more than the stable revision, to be
	// withdrawn.
	CanaryMarginPercent = 2
	// The odds against chance that such a difference must have.
	CanaryOdds = 1000000
	// The recent calls by which a canary is judged, beside those of its whole trial.
	CanaryWindowSeconds = 20
	// How long a canary serves before its calls count. Every gateway knows of it by then.
	CanarySettleSeconds = 3
	// How long calls in flight may go on once their Run is cancelled or expired.
	DrainSeconds = 30
	// How long calls in flight may go on once their Run is deleted or replaced.
	LongestDrainSeconds = 300
	// How long a Run waits for a Secret, ConfigMap or Revision that it cannot read yet.
	SecretWaitSeconds = 10
	// The length from which a Secret's value is masked in statuses, errors and logs.
	MaskedSecretChars = 6
	// How long a Run waits for a Runtime Server that is away.
	RuntimeServerWaitSeconds = 120
	// The time between two heartbeats of a Runtime Pod.
	HeartbeatSeconds = 5
	// The age of a heartbeat at which a Pod gets no new Run.
	SchedulableHeartbeatSeconds = 15
	// The age of its own heartbeat at which a Pod starts no call.
	DispatchHeartbeatSeconds = 25
	// The age of a heartbeat at which a Pod is deleted and its Runs move.
	StaleHeartbeatSeconds = 30
	// The capacity of a Runtime that states none.
	DefaultRunsPerPod = 2
	// The maxReplicas of a scaling Runtime that states none.
	DefaultMaxPods = 10
	// How long a scaling Runtime keeps a Pod that it no longer needs, unless it says otherwise.
	PodScaleDownSeconds = 300
	// The Pods that a Runtime adds while it rolls, as a share of its size. At least one.
	RollSurgePercent = 25
	// How long a new Pod may take to be ready before its Runtime reports it.
	PodStartSeconds = 120
	// The capacity of each Runtime of krt dev.
	LocalRunsPerPod = 10000
	// How long krt dev waits for its functions to load again before it says that it serves.
	LocalRestoreSeconds = 10
	// How long a function that is loading may keep another from beginning to load. It grows with
	// each load beyond the cores.
	LoadTurnSeconds = 5
	// The wait before a Run that has been Ready tries a failed load again. It doubles each time,
	// up to retryBackoffSeconds.
	FirstReloadSeconds = 1
	// The longest such wait while the Run is being called.
	CalledReloadSeconds = 5
	// How long a server that was paused past a timeout looks for the result.
	LateResultSeconds = 2
	// The objects that krt and the servers read at once from a long list.
	ListPageItems = 32
	// The request line and headers of a request.
	HeaderBytes = 32768
	// A TLS handshake, and then the arrival of a request's headers.
	HeaderSeconds = 10
	// The arrival of a request's body.
	BodySeconds = 30
	// The nesting of arrays and objects in a request's body.
	JSONDepth = 128
	// How long an idle connection stays open. It outlasts the idle limits of common clients and
	// proxies.
	KeepAliveSeconds = 620
	// How long a caller may leave a reply or a stream unread.
	StalledReaderSeconds = 30
	// The connections of one gateway.
	OpenConnections = 4096
	// Requests that wait behind another on one connection.
	PipelinedRequests = 128
	// The slots of one gateway for calls in flight. No Function or Run holds more than it leaves
	// free.
	GatewaySlots = 2048
	// A call takes one more slot for each time that this fits in its input.
	GatewaySlotBytes = 131072
	// The connections of one gateway's public listener, beside openConnections.
	PublicConnections = 1024
	// The slots of one gateway for the public listener's calls, beside gatewaySlots.
	PublicSlots = 1024
	// The largest request body that reaches a web app in one piece. A larger one is streamed.
	WebBufferedBytes = 65536
	// How long a call waits for a Run that takes it.
	HoldSeconds = 30
	// Connecting to runtimed or to a Runtime Server.
	PeerConnectSeconds = 5
	// How long one of warmrun's servers may be silent before the calls that it was sent count as
	// lost.
	PeerSilenceSeconds = 15
	// The longest timeout of an InvokeFunction of executor.v1.
	UnaryCallSeconds = 300
	// The maxReplicas of a Function that scales and states none.
	DefaultMaxReplicas = 10
	// The scaleDownDelay of a Function that states none.
	ScaleDownSeconds = 300
	// How long a call to a Function that scales waits while none of its Runs is Ready.
	WakeSeconds = 300
	// The time between two reports of a gateway or a dispatcher to the controller.
	TrafficReportSeconds = 1
	// That time while calls wait for a replica.
	UrgentReportMillis = 100
	// How long the last report of a gateway or a dispatcher counts once it is silent.
	SilentReporterSeconds = 10
	// An Idempotency-Key.
	IdempotencyKeyBytes = 255
	// The attempts of a Function.
	CallAttempts = 100
	// How long one request may wait for a spawned call to end.
	CallWaitSeconds = 300
	// How far ahead a spawned call's start time may be.
	CallDelaySeconds = 31622400
	// The call records on one page of a list.
	CallPageItems = 100
	// How long a dispatcher may stay silent before another takes over its Functions.
	DispatcherLeaseSeconds = 10
	// How long the database of call records may take to answer.
	DatabaseSeconds = 10
	// An outputs file, with its comments and repeated keys.
	OutputsFileBytes = 1048576
	// A call to a Run with no spec.pool, or the import of its handler.
	CallSeconds = 30
	// Failed starts in a row after which a pool's breaker opens.
	StartupErrors = 3
	// How long a worker or a task may take to stop before it is killed.
	StopGraceSeconds = 2
	// The same for the worker of a web app, which finishes its background tasks first.
	WebStopGraceSeconds = 30
	// How long an idle worker may take to answer the health check.
	PingSeconds = 5
	// How long a pool's only worker must be idle before it makes way for the minimum of a pool
	// that has no calls waiting.
	BorrowedIdleSeconds = 10
	// The time between two checks of the memory of a Run that has a limit.
	MemoryCheckMillis = 250
	// The part of a chart Runtime's memory limit that is kept for the Runtime Server itself.
	ServerMemoryBytes = 268435456
	// How long a batch may run before the calls that wait for it start another worker.
	BatchWaitSeconds = 1
	// How long a shared cache is kept while no Run uses it.
	UnusedCacheSeconds = 604800
	// The input of all calls that wait for one Run's workers.
	RunQueueBytes = 67108864
	// The input of all calls that wait in one Runtime Server.
	ServerQueueBytes = 268435456
	// The spawned calls that one Runtime Server holds, unfinished or uncollected.
	KeptResults = 16384
	// The inputs and results of those calls at which it takes no more.
	KeptResultBytes = 268435456
	// How long a Runtime Server keeps a result that no dispatcher collects.
	KeptResultSeconds = 86400
	// The quick spawned calls that a Run is sent before it has workers free for them.
	SpawnedAheadCalls = 128
	// How long such a call waits before it goes back to its Function's queue.
	SpawnedWaitSeconds = 1
	// The items that a generator may run ahead of its Runtime Server's reader.
	GeneratorLeadItems = 16
	// The unread items at which a generator waits.
	GeneratorLeadBytes = 262144
	// How long a generator waits for a reader that takes nothing.
	GeneratorStallSeconds = 60
	// The input of one call that is streamed. Each of its JSON lines has the limit of an ordinary
	// input.
	StreamedInputBytes = 17179869184
	// How far a streamed input may run ahead of its reader, on each hop.
	StreamWindowBytes = 262144
	// A file given to context.host.upload_file.
	UploadBytes = 16777216
	// How many calls deep functions may call each other.
	NestedCallDepth = 16
	// The requests to the host that one call may await at once.
	NestedCallsInFlight = 256
	// How long a function's call waits for a pool that is stalled: it can start no worker, and
	// every call in it is itself waiting for a function.
	NestedStallSeconds = 2
	// The names, descriptions and schemas of one Function's tools, as JSON.
	ToolDefinitionsBytes = 65536
	// One MCP request: a call's input, and the message around it.
	McpBodyBytes = 1114112
	// How often krt mcp looks for changes to the tools.
	McpPollSeconds = 5
	// The longest FUNCTION_TOOL name that all models take. krt deploy warns of a longer one.
	PortableToolNameChars = 64
	// The message, or the traceback, of a handler's exception.
	ErrorTextChars = 8192
	// The tail of what a call printed that comes with its reply.
	CallLogBytes = 4096
	// One line of a Run's logs. The rest is cut.
	LogLineBytes = 16384
	// The logs kept for one Run. The oldest lines go first.
	RunLogBytes = 4194304
	// The logs kept by one Runtime Server. Those of ended Runs go first.
	ServerLogBytes = 67108864
	// The logs that krt dev keeps on disk for each Runtime. The oldest files go first.
	LocalLogBytes = 33554432
	// The earlier Runs of a Function whose logs krt dev shows.
	LocalLogRuns = 100
	// What one Run's lines may add to its container's stdout in a second.
	ExportedRunLogBytes = 262144
	// The same for all Runs of a Pod together.
	ExportedServerLogBytes = 1048576
	// How many seconds' worth of either may come at once.
	ExportedLogBurstSeconds = 4
	// The failed ordinary calls of one Function that a gateway records at once.
	FailureRecordBurst = 100
	// Those that it records after such a burst.
	FailureRecordsPerMinute = 30
	// How late a Schedule's tick may be before it counts as missed.
	ScheduleLateSeconds = 60
	// The missed ticks that missedTicks: All makes up for.
	ScheduleMissedTicks = 100
	// The unfinished calls that a Schedule's status lists. It forgets the oldest first.
	ScheduleActiveCalls = 20
	// How long the logs of an ended Run are kept.
	EndedLogSeconds = 3600
	// A task's stdout, or its stderr, in a reply of Runtime/Status.
	TaskStreamBytes = 1048576
	// The digest of a registration.
	RegistrationDigestBytes = 128
	// Installing a Run's dependencies.
	InstallSeconds = 900
	// Cached Python environments that no Run uses. The oldest go first.
	UnusedEnvironments = 16
	// The packages that uv keeps for later installs. A larger cache is emptied.
	DownloadCacheBytes = 10737418240
	// How long a Pod keeps the home folder of a Function that has no Run there.
	UnusedHomeSeconds = 86400
	// How often a Runtime Server looks for homes, downloads and uploads to delete.
	CleanupSeconds = 600
	// A manifest, an input or a .env file that krt reads.
	DocumentBytes = 16777216
	// The nesting of a YAML document.
	YamlDepth = 100
	// The values that the aliases of a YAML file may stand for.
	YamlAliasNodes = 200000
	// How long a client waits for a connection.
	ClientConnectSeconds = 10
	// How long the Python client waits for a host that has vanished from the network. A call that
	// merely takes long is not affected.
	ClientSilenceSeconds = 30
	// How long a client keeps an unused connection.
	ClientIdleSeconds = 30
	// The requests of one asyncio or TypeScript client that await a reply at once, unless told
	// otherwise.
	ClientRequestsInFlight = 256
	// How long a client goes on sending a request that did not run, unless told otherwise.
	ClientRetrySeconds = 3
	// How long a map waits for room, and a wait for a spawned call outlasts a server's outage.
	ClientPatienceSeconds = 300
	// How long a client waits for a spawned call in one request. Proxies allow that much silence.
	ClientPollSeconds = 25
	// The calls of a map at once, unless told otherwise.
	ClientMapConcurrency = 32
	// How long a handler that krt deploy sent may take to import, unless told otherwise.
	DeployImportSeconds = 300
	// The requests at once in one worker of an ASGI app that krt deploy sent, unless told
	// otherwise.
	DeployAsgiConcurrency = 256
	// How long the Run of a krt run or of a sandbox is kept once it has ended.
	FinishedRunSeconds = 3600
	// How long a sandbox may go unused, unless told otherwise.
	SandboxIdleSeconds = 900
	// How long a command or code may run in a sandbox, unless told otherwise.
	SandboxCallSeconds = 60
	// How long interrupted code in a sandbox has to stop before it is killed.
	SandboxInterruptSeconds = 2
	// What a sandbox keeps of one call's stdout, and of its stderr.
	SandboxOutputBytes = 65536
	// The part of a file that travels to or from a sandbox in one call.
	SandboxChunkBytes = 524288
	// The calls that a sandbox serves at once. Others wait.
	SandboxCalls = 128
	// The rich results of one run_code.
	SandboxResults = 64
	// Their size together.
	SandboxResultBytes = 16777216
	// The started processes that run in a sandbox, and the ended ones that it remembers.
	SandboxProcesses = 64
	// The latest output of a started process that is kept for those who follow it.
	SandboxProcessOutputBytes = 1048576
	// How long a started process may run, and keep its sandbox alive, unless told otherwise.
	SandboxProcessSeconds = 3600
	// The most that a started process may ask for.
	LongestSandboxProcessSeconds = 86400
	// What /tmp may hold under bubblewrap, and likewise /dev/shm. Both are in memory.
	IsolatedTmpBytes = 1073741824
	// How long Python may take to start under bubblewrap.
	IsolatedStartSeconds = 30
	// How often the files of a Run under bubblewrap are added up.
	IsolatedDiskCheckSeconds = 10
	// The single-use Pods of one Runtime, unless told otherwise.
	SingleUsePods = 16
	// How long a NetworkPolicy may take to cut a Pod off, before its Run is refused.
	NetworkPolicySeconds = 10
	// How long a caller's right is remembered on a cluster. Never past its token's expiry.
	GrantCacheSeconds = 30
	// How long a refusal is remembered on a cluster.
	RefusalCacheSeconds = 5
	// The rights that one server remembers, and likewise the refusals.
	CachedDecisions = 10000
	// The reviews that one server waits for at once.
	PendingReviews = 1000
	// How long Kubernetes may take to review a caller's rights.
	ReviewSeconds = 5
	// How long Kubernetes may take to answer a read or a write.
	KubernetesRequestSeconds = 15
	// How long a watch may stay silent before it is opened again.
	WatchSilenceSeconds = 75
	// How long the controller's leader may stay silent before another takes over.
	LeaseSeconds = 15
	// How long a gateway or Runtime Pod may take to finish its calls, once it is told to stop.
	PodGraceSeconds = 330
	// A ResourceList, on its way in or out.
	ResourceListBytes = 6291456
	// A ResourceList as a JSON string, with the rest of its request or reply.
	EvaluationBodyBytes = 13631488
	// The tail of a KRM function's log that reaches the caller.
	EvaluationLogBytes = 65536
	// The evaluations that one server or function Pod takes at once.
	ConcurrentEvaluations = 128
	// The memory of a worker that runs built-in KRM functions. Only Linux enforces it.
	BuiltinMemoryBytes = 2147483648
	// A manifest, an image's configuration or a page of tags.
	RegistryReplyBytes = 4194304
	// One request to an image registry.
	RegistrySeconds = 15
	// Connecting to the evaluator or to a function's Pod.
	EvaluatorConnectSeconds = 5
	// The images whose digest and entrypoint the evaluator remembers.
	CachedImages = 1024
)

// Labels, annotations and other names that programs agree on.
const (
	// Keeps a Run until its Pod has let go of it.
	CleanupFinalizer = "kruntimes.io/registration-cleanup"
	// On a Pod: the Runtime that it belongs to.
	RuntimeLabel = "runtime"
	// On a Pod: the app prefix, then the name of its Runtime.
	AppLabel = "app"
	// Starts the value of the app label.
	AppPrefix = "kruntimes-"
	// Starts the names of a Runtime's Deployment, Service and other parts.
	RuntimePrefix = "runtime-"
	// On a Pod, before a resource's name: how much of it the Pod offers.
	CapacityAnnotationPrefix = "kruntimes.io/capacity."
	// The Pod condition that runtimed keeps fresh.
	HeartbeatCondition = "kruntimes.io/RuntimedReady"
	// The capacity of which every Run takes at least one unit.
	RunsResource = "runs"
	// The capacity that a Run's memory takes, in bytes.
	MemoryResource = "memory"
	// On a Runtime's Pod: a digest of the template that it was made from.
	PodTemplateLabel = "kruntimes.io/template"
	// On a Runtime's Pod, while the Runtime rolls or scales in: its PodRole.
	PodRoleLabel = "kruntimes.io/role"
	// On a Run: the UID of the Run that serves until this one is Ready, and whose Pod is going.
	ReplacesAnnotation = "kruntimes.io/replaces"
	// On a Run: the Function that made it.
	FunctionLabel = "kruntimes.io/function"
	// On a Run: the revision of its Function.
	RevisionLabel = "kruntimes.io/revision"
	// On a Run: how many Runs of its revision failed in a row before it.
	FailuresAnnotation = "kruntimes.io/failures"
	// On a Run that its Function deletes: it stays until its spawned calls have ended.
	RetiredAnnotation = "kruntimes.io/retired"
	// On a Function: a new value makes new Runs, which read their Secrets afresh.
	RestartAnnotation = "kruntimes.io/restart"
	// On a Run of a Function with restartOnChange: a salted digest of the values that it reads
	// from Secrets and ConfigMaps.
	ValuesAnnotation = "kruntimes.io/values"
	// On a Schedule: a new value spawns one call now.
	TriggerAnnotation = "kruntimes.io/trigger"
	// On a Secret or ConfigMap, before a Runtime's name: lets that Runtime's Runs read it.
	GrantLabelPrefix = "runtime.kruntimes.io/"
	// The value of a grant label.
	GrantLabelValue = "allowed"
	// Holds the path of the outputs file.
	OutputsVariable = "KRUNTIME_OUTPUTS"
	// In a handler, in place of a function: every tool of the module.
	AllTools = "*"
	// What a tool may be named.
	ToolNamePattern = "^[A-Za-z0-9_-]{1,128}$"
	// Joins the name of a Function to that of one of its tools.
	ToolSeparator = "_"
	// On each of warmrun's own failures, and on no reply of a web app: the error's code.
	ErrorHeader = "X-Kruntime-Error"
	// On the reply to a call that reached a Function's Run: the revision of that Run.
	RevisionHeader = "X-Kruntime-Revision"
	// The file that holds a task's inline source.
	InlineTaskFile = "script"
	// On a Run: it is a sandbox. The value is the version of its tools.
	SandboxLabel = "kruntimes.io/sandbox"
	// The value of the sandbox label.
	SandboxVersion = "v1"
	// The handler of a sandbox that copies its requirements only once it may change them.
	SandboxHandler = "warmrun_sandbox.handler"
	// In a sandbox's workspace: its modification time says until when a process needs it.
	SandboxAliveFile = ".alive-until"
	// In Accept: send a generator's items as plain bytes, with nothing between them.
	RawStreamType = "application/vnd.warmrun.bytes"
	// Under bubblewrap: the read-only environment that holds the Run's requirements.
	LentPackagesVariable = "KRT_LENT_PACKAGES"
	// In a sandbox: the path of the server's uv.
	UvVariable = "KRT_UV"
	// On a Pod: it takes one isolated Run, and no other.
	SingleUseLabel = "kruntimes.io/single-use"
	// On a single-use Pod: the UID of the Run that it was given to.
	UsedByLabel = "kruntimes.io/used-by"
	// On a Run with no network: the UID of its Pod, which has all that it needs from outside.
	OfflineAnnotation = "kruntimes.io/offline"
	// After the name of a Function or Run: the Secret that holds the values of its --env-file.
	EnvSecretSuffix = ".env"
	// In each served namespace: the ConfigMap that says how to reach the gateway.
	ConnectionConfigMap = "warmrun"
	// In that ConfigMap: the gateway's URL, whose host is SERVICE.NAMESPACE.svc.
	ConnectionURLKey = "url"
	// In that ConfigMap: the certificates to trust, as PEM. Absent if the gateway's issuer is a
	// public one.
	ConnectionCAKey = "ca.crt"
	// In each served namespace: a Role that may call Functions and Runs, and a ServiceAccount that
	// has it.
	CallerRole = "warmrun-caller"
	// In each served namespace: a Role that may also manage them, and a ServiceAccount that has
	// it.
	DeployerRole = "warmrun-deployer"
	// In each served namespace: a Role that may borrow the token of the ServiceAccount warmrun-
	// caller.
	CallerTokenRole = "warmrun-caller-token"
	// The gateway's Service and Deployment, in the chart's namespace.
	GatewayService = "runtime-gateway"
	// The public listener's Service, and its Ingress or HTTPRoute, in the chart's namespace.
	PublicService = "runtime-gateway-public"
	// On a Pod or another part: the program that it belongs to.
	ComponentLabel = "app.kubernetes.io/component"
	// On all that the chart or the controller makes, with the value warmrun.
	PartOfLabel = "app.kubernetes.io/part-of"
	// The controller's Deployment, ServiceAccount, roles and Lease.
	ControllerName = "warmrun-controller"
	// In the chart's namespace: the Service by which gateways and dispatchers find the controller.
	ReportsService = "warmrun-reports"
	// The dispatcher's Deployment, ServiceAccount and role.
	DispatcherName = "warmrun-dispatcher"
	// In the chart's namespace: warmrun's certificate authority.
	AuthoritySecret = "warmrun-ca"
	// In the chart's namespace: the gateway's mTLS identity.
	GatewayIdentitySecret = "warmrun-gateway-identity"
	// The certificate by which Runtime Pods know a dispatcher.
	DispatcherIdentitySecret = "warmrun-dispatcher-identity"
	// In the chart's namespace: the gateway's HTTPS certificate, if warmrun's CA issues it.
	GatewayServingSecret = "warmrun-gateway-tls"
	// In a Runtime's identity Secret: what its Runs publish as caBundle.
	GatewayCAKey = "gateway-ca.crt"
	// Where the gateway and runtimed find their mTLS identity.
	IdentityFolder = "/var/run/warmrun/identity"
	// Where the gateway finds its HTTPS certificate.
	ServingFolder = "/var/run/warmrun/serving"
	// In a Runtime Pod: holds the built-in Runtime Server's socket.
	ServerFolder = "/var/run/warmrun/server"
	// In a Runtime Pod that grants invoke: holds the socket on which runtimed takes handlers'
	// calls to Functions.
	RelayFolder = "/var/run/warmrun/relay"
	// In a Runtime Pod: holds the Runs' sources.
	WorkspaceFolder = "/workspace"
	// On runtimed's status port: answers once it has drained. The Runtime Server is stopped only
	// then.
	DrainedPath = "/drained"
	// On a Runtime that comes from the chart's values: a digest of those values.
	ChartDigestAnnotation = "kruntimes.io/chart-digest"
	// The evaluator's Service and Deployment, and the Role that owns its function Pods.
	EvaluatorService = "warmrun-evaluator"
	// On the Pod and Service of a KRM function: the Pod's name.
	FunctionPodLabel = "kruntimes.io/krm-function"
	// On the Pod of a KRM function: the image that was asked for.
	FunctionImageAnnotation = "kruntimes.io/krm-image"
	// On the Pod of a KRM function: a digest of the settings that shaped it.
	FunctionTemplateAnnotation = "kruntimes.io/krm-template"
)
