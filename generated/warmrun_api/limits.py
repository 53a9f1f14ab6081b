# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Sizes, counts and times that warmrun holds to."""

from typing import Final

REQUEST_BODY_BYTES: Final = 1048576
"""The input of one call."""

OUTPUT_BYTES: Final = 1048576
"""The output of one call, or one item of a stream."""

INVOCATION_ID_BYTES: Final = 128
"""An invocation ID."""

OBJECT_BODY_BYTES: Final = 1441792
"""A request that writes an object."""

STORED_OBJECT_BYTES: Final = 1572864
"""An object with its status, locally and in a default etcd."""

INLINE_SOURCE_CHARS: Final = 262144
"""Inline source."""

ARCHIVE_CHARS: Final = 1048576
"""A source archive, as base64."""

UNPACKED_SOURCE_BYTES: Final = 104857600
"""An archive or a Git checkout, once unpacked."""

UNPACKED_SOURCE_FILES: Final = 20000
"""The entries of an archive."""

GIT_SECONDS: Final = 45
"""Fetching and checking out a Git source."""

PATH_CHARS: Final = 4096
"""A path inside a source."""

URL_CHARS: Final = 2048
"""A URL or an image name."""

CA_BUNDLE_BYTES: Final = 16384
"""An endpoint's CA bundle, as PEM."""

CA_BUNDLE_CHARS: Final = 21848
"""That bundle as base64."""

MESSAGE_CHARS: Final = 4096
"""A status message."""

ENV_VARS: Final = 256
"""The environment variables of a Run."""

ENV_VALUE_CHARS: Final = 32768
"""The value of an environment variable."""

OUTPUTS_KEYS: Final = 64
"""The keys of an outputs file."""

OUTPUTS_KEY_BYTES: Final = 128
"""One key of an outputs file."""

OUTPUTS_VALUE_BYTES: Final = 8192
"""One value of an outputs file."""

OUTPUTS_TOTAL_BYTES: Final = 65536
"""All keys and values of an outputs file."""

FUNCTION_REPLICAS: Final = 100
"""The replicas of a Function."""

RETRY_BACKOFF_SECONDS: Final = 60
"""The longest wait between two attempts of a Run."""

FIRST_REVISION_RETRY_SECONDS: Final = 10
"""The wait before a Function tries a failed revision again. It doubles each time."""

REVISION_RETRY_SECONDS: Final = 300
"""The longest such wait."""

KEPT_REVISIONS: Final = 10
"""The Revisions of one Function. The oldest go first, but never one that is in use."""

KEPT_REVISION_BYTES: Final = 6291456
"""The size of those Revisions together."""

CANARY_MARGIN_PERCENT: Final = 2
"""By how many percentage points a canary must fail more than the stable revision, to be
withdrawn.
"""

CANARY_ODDS: Final = 1000000
"""The odds against chance that such a difference must have."""

CANARY_WINDOW_SECONDS: Final = 20
"""The recent calls by which a canary is judged, beside those of its whole trial."""

CANARY_SETTLE_SECONDS: Final = 3
"""How long a canary serves before its calls count. Every gateway knows of it by then."""

DRAIN_SECONDS: Final = 30
"""How long calls in flight may go on once their Run is cancelled or expired."""

LONGEST_DRAIN_SECONDS: Final = 300
"""How long calls in flight may go on once their Run is deleted or replaced."""

SECRET_WAIT_SECONDS: Final = 10
"""How long a Run waits for a Secret, ConfigMap or Revision that it cannot read yet."""

MASKED_SECRET_CHARS: Final = 6
"""The length from which a Secret's value is masked in statuses, errors and logs."""

RUNTIME_SERVER_WAIT_SECONDS: Final = 120
"""How long a Run waits for a Runtime Server that is away."""

HEARTBEAT_SECONDS: Final = 5
"""The time between two heartbeats of a Runtime Pod."""

SCHEDULABLE_HEARTBEAT_SECONDS: Final = 15
"""The age of a heartbeat at which a Pod gets no new Run."""

DISPATCH_HEARTBEAT_SECONDS: Final = 25
"""The age of its own heartbeat at which a Pod starts no call."""

STALE_HEARTBEAT_SECONDS: Final = 30
"""The age of a heartbeat at which a Pod is deleted and its Runs move."""

DEFAULT_RUNS_PER_POD: Final = 2
"""The capacity of a Runtime that states none."""

DEFAULT_MAX_PODS: Final = 10
"""The `maxReplicas` of a scaling Runtime that states none."""

POD_SCALE_DOWN_SECONDS: Final = 300
"""How long a scaling Runtime keeps a Pod that it no longer needs, unless it says
otherwise.
"""

ROLL_SURGE_PERCENT: Final = 25
"""The Pods that a Runtime adds while it rolls, as a share of its size. At least one."""

POD_START_SECONDS: Final = 120
"""How long a new Pod may take to be ready before its Runtime reports it."""

LOCAL_RUNS_PER_POD: Final = 10000
"""The capacity of each Runtime of `krt dev`."""

LOCAL_RESTORE_SECONDS: Final = 10
"""How long `krt dev` waits for its functions to load again before it says that it serves."""

LOAD_TURN_SECONDS: Final = 5
"""How long a function that is loading may keep another from beginning to load. It grows
with each load beyond the cores.
"""

FIRST_RELOAD_SECONDS: Final = 1
"""The wait before a Run that has been Ready tries a failed load again. It doubles each
time, up to `retryBackoffSeconds`.
"""

CALLED_RELOAD_SECONDS: Final = 5
"""The longest such wait while the Run is being called."""

LATE_RESULT_SECONDS: Final = 2
"""How long a server that was paused past a timeout looks for the result."""

LIST_PAGE_ITEMS: Final = 32
"""The objects that `krt` and the servers read at once from a long list."""

HEADER_BYTES: Final = 32768
"""The request line and headers of a request."""

HEADER_SECONDS: Final = 10
"""A TLS handshake, and then the arrival of a request's headers."""

BODY_SECONDS: Final = 30
"""The arrival of a request's body."""

JSON_DEPTH: Final = 128
"""The nesting of arrays and objects in a request's body."""

KEEP_ALIVE_SECONDS: Final = 620
"""How long an idle connection stays open. It outlasts the idle limits of common clients
and proxies.
"""

STALLED_READER_SECONDS: Final = 30
"""How long a caller may leave a reply or a stream unread."""

OPEN_CONNECTIONS: Final = 4096
"""The connections of one gateway."""

PIPELINED_REQUESTS: Final = 128
"""Requests that wait behind another on one connection."""

GATEWAY_SLOTS: Final = 2048
"""The slots of one gateway for calls in flight. No Function or Run holds more than it
leaves free.
"""

GATEWAY_SLOT_BYTES: Final = 131072
"""A call takes one more slot for each time that this fits in its input."""

PUBLIC_CONNECTIONS: Final = 1024
"""The connections of one gateway's public listener, beside `openConnections`."""

PUBLIC_SLOTS: Final = 1024
"""The slots of one gateway for the public listener's calls, beside `gatewaySlots`."""

WEB_BUFFERED_BYTES: Final = 65536
"""The largest request body that reaches a web app in one piece. A larger one is streamed."""

HOLD_SECONDS: Final = 30
"""How long a call waits for a Run that takes it."""

PEER_CONNECT_SECONDS: Final = 5
"""Connecting to runtimed or to a Runtime Server."""

PEER_SILENCE_SECONDS: Final = 15
"""How long one of warmrun's servers may be silent before the calls that it was sent count
as lost.
"""

UNARY_CALL_SECONDS: Final = 300
"""The longest timeout of an `InvokeFunction` of `executor.v1`."""

DEFAULT_MAX_REPLICAS: Final = 10
"""The `maxReplicas` of a Function that scales and states none."""

SCALE_DOWN_SECONDS: Final = 300
"""The `scaleDownDelay` of a Function that states none."""

WAKE_SECONDS: Final = 300
"""How long a call to a Function that scales waits while none of its Runs is Ready."""

TRAFFIC_REPORT_SECONDS: Final = 1
"""The time between two reports of a gateway or a dispatcher to the controller."""

URGENT_REPORT_MILLIS: Final = 100
"""That time while calls wait for a replica."""

SILENT_REPORTER_SECONDS: Final = 10
"""How long the last report of a gateway or a dispatcher counts once it is silent."""

IDEMPOTENCY_KEY_BYTES: Final = 255
"""An `Idempotency-Key`."""

CALL_ATTEMPTS: Final = 100
"""The `attempts` of a Function."""

CALL_WAIT_SECONDS: Final = 300
"""How long one request may wait for a spawned call to end."""

CALL_DELAY_SECONDS: Final = 31622400
"""How far ahead a spawned call's start time may be."""

CALL_PAGE_ITEMS: Final = 100
"""The call records on one page of a list."""

DISPATCHER_LEASE_SECONDS: Final = 10
"""How long a dispatcher may stay silent before another takes over its Functions."""

DATABASE_SECONDS: Final = 10
"""How long the database of call records may take to answer."""

OUTPUTS_FILE_BYTES: Final = 1048576
"""An outputs file, with its comments and repeated keys."""

CALL_SECONDS: Final = 30
"""A call to a Run with no `spec.pool`, or the import of its handler."""

STARTUP_ERRORS: Final = 3
"""Failed starts in a row after which a pool's breaker opens."""

STOP_GRACE_SECONDS: Final = 2
"""How long a worker or a task may take to stop before it is killed."""

WEB_STOP_GRACE_SECONDS: Final = 30
"""The same for the worker of a web app, which finishes its background tasks first."""

PING_SECONDS: Final = 5
"""How long an idle worker may take to answer the health check."""

BORROWED_IDLE_SECONDS: Final = 10
"""How long a pool's only worker must be idle before it makes way for the minimum of a pool
that has no calls waiting.
"""

MEMORY_CHECK_MILLIS: Final = 250
"""The time between two checks of the memory of a Run that has a limit."""

SERVER_MEMORY_BYTES: Final = 268435456
"""The part of a chart Runtime's memory limit that is kept for the Runtime Server itself."""

BATCH_WAIT_SECONDS: Final = 1
"""How long a batch may run before the calls that wait for it start another worker."""

UNUSED_CACHE_SECONDS: Final = 604800
"""How long a shared cache is kept while no Run uses it."""

RUN_QUEUE_BYTES: Final = 67108864
"""The input of all calls that wait for one Run's workers."""

SERVER_QUEUE_BYTES: Final = 268435456
"""The input of all calls that wait in one Runtime Server."""

KEPT_RESULTS: Final = 16384
"""The spawned calls that one Runtime Server holds, unfinished or uncollected."""

KEPT_RESULT_BYTES: Final = 268435456
"""The inputs and results of those calls at which it takes no more."""

KEPT_RESULT_SECONDS: Final = 86400
"""How long a Runtime Server keeps a result that no dispatcher collects."""

SPAWNED_AHEAD_CALLS: Final = 128
"""The quick spawned calls that a Run is sent before it has workers free for them."""

SPAWNED_WAIT_SECONDS: Final = 1
"""How long such a call waits before it goes back to its Function's queue."""

GENERATOR_LEAD_ITEMS: Final = 16
"""The items that a generator may run ahead of its Runtime Server's reader."""

GENERATOR_LEAD_BYTES: Final = 262144
"""The unread items at which a generator waits."""

GENERATOR_STALL_SECONDS: Final = 60
"""How long a generator waits for a reader that takes nothing."""

STREAMED_INPUT_BYTES: Final = 17179869184
"""The input of one call that is streamed. Each of its JSON lines has the limit of an
ordinary input.
"""

STREAM_WINDOW_BYTES: Final = 262144
"""How far a streamed input may run ahead of its reader, on each hop."""

UPLOAD_BYTES: Final = 16777216
"""A file given to `context.host.upload_file`."""

NESTED_CALL_DEPTH: Final = 16
"""How many calls deep functions may call each other."""

NESTED_CALLS_IN_FLIGHT: Final = 256
"""The requests to the host that one call may await at once."""

NESTED_STALL_SECONDS: Final = 2
"""How long a function's call waits for a pool that is stalled: it can start no worker, and
every call in it is itself waiting for a function.
"""

TOOL_DEFINITIONS_BYTES: Final = 65536
"""The names, descriptions and schemas of one Function's tools, as JSON."""

MCP_BODY_BYTES: Final = 1114112
"""One MCP request: a call's input, and the message around it."""

MCP_POLL_SECONDS: Final = 5
"""How often `krt mcp` looks for changes to the tools."""

PORTABLE_TOOL_NAME_CHARS: Final = 64
"""The longest `FUNCTION_TOOL` name that all models take. `krt deploy` warns of a longer
one.
"""

ERROR_TEXT_CHARS: Final = 8192
"""The message, or the traceback, of a handler's exception."""

CALL_LOG_BYTES: Final = 4096
"""The tail of what a call printed that comes with its reply."""

LOG_LINE_BYTES: Final = 16384
"""One line of a Run's logs. The rest is cut."""

RUN_LOG_BYTES: Final = 4194304
"""The logs kept for one Run. The oldest lines go first."""

SERVER_LOG_BYTES: Final = 67108864
"""The logs kept by one Runtime Server. Those of ended Runs go first."""

LOCAL_LOG_BYTES: Final = 33554432
"""The logs that `krt dev` keeps on disk for each Runtime. The oldest files go first."""

LOCAL_LOG_RUNS: Final = 100
"""The earlier Runs of a Function whose logs `krt dev` shows."""

EXPORTED_RUN_LOG_BYTES: Final = 262144
"""What one Run's lines may add to its container's stdout in a second."""

EXPORTED_SERVER_LOG_BYTES: Final = 1048576
"""The same for all Runs of a Pod together."""

EXPORTED_LOG_BURST_SECONDS: Final = 4
"""How many seconds' worth of either may come at once."""

FAILURE_RECORD_BURST: Final = 100
"""The failed ordinary calls of one Function that a gateway records at once."""

FAILURE_RECORDS_PER_MINUTE: Final = 30
"""Those that it records after such a burst."""

SCHEDULE_LATE_SECONDS: Final = 60
"""How late a Schedule's tick may be before it counts as missed."""

SCHEDULE_MISSED_TICKS: Final = 100
"""The missed ticks that `missedTicks: All` makes up for."""

SCHEDULE_ACTIVE_CALLS: Final = 20
"""The unfinished calls that a Schedule's status lists. It forgets the oldest first."""

ENDED_LOG_SECONDS: Final = 3600
"""How long the logs of an ended Run are kept."""

TASK_STREAM_BYTES: Final = 1048576
"""A task's stdout, or its stderr, in a reply of `Runtime/Status`."""

REGISTRATION_DIGEST_BYTES: Final = 128
"""The digest of a registration."""

INSTALL_SECONDS: Final = 900
"""Installing a Run's dependencies."""

UNUSED_ENVIRONMENTS: Final = 16
"""Cached Python environments that no Run uses. The oldest go first."""

DOWNLOAD_CACHE_BYTES: Final = 10737418240
"""The packages that uv keeps for later installs. A larger cache is emptied."""

UNUSED_HOME_SECONDS: Final = 86400
"""How long a Pod keeps the home folder of a Function that has no Run there."""

CLEANUP_SECONDS: Final = 600
"""How often a Runtime Server looks for homes, downloads and uploads to delete."""

DOCUMENT_BYTES: Final = 16777216
"""A manifest, an input or a `.env` file that `krt` reads."""

YAML_DEPTH: Final = 100
"""The nesting of a YAML document."""

YAML_ALIAS_NODES: Final = 200000
"""The values that the aliases of a YAML file may stand for."""

CLIENT_CONNECT_SECONDS: Final = 10
"""How long a client waits for a connection."""

CLIENT_SILENCE_SECONDS: Final = 30
"""How long the Python client waits for a host that has vanished from the network. A call
that merely takes long is not affected.
"""

CLIENT_IDLE_SECONDS: Final = 30
"""How long a client keeps an unused connection."""

CLIENT_REQUESTS_IN_FLIGHT: Final = 256
"""The requests of one asyncio or TypeScript client that await a reply at once, unless told
otherwise.
"""

CLIENT_RETRY_SECONDS: Final = 3
"""How long a client goes on sending a request that did not run, unless told otherwise."""

CLIENT_PATIENCE_SECONDS: Final = 300
"""How long a map waits for room, and a wait for a spawned call outlasts a server's outage."""

CLIENT_POLL_SECONDS: Final = 25
"""How long a client waits for a spawned call in one request. Proxies allow that much
silence.
"""

CLIENT_MAP_CONCURRENCY: Final = 32
"""The calls of a map at once, unless told otherwise."""

DEPLOY_IMPORT_SECONDS: Final = 300
"""How long a handler that `krt deploy` sent may take to import, unless told otherwise."""

DEPLOY_ASGI_CONCURRENCY: Final = 256
"""The requests at once in one worker of an ASGI app that `krt deploy` sent, unless told
otherwise.
"""

FINISHED_RUN_SECONDS: Final = 3600
"""How long the Run of a `krt run` or of a sandbox is kept once it has ended."""

SANDBOX_IDLE_SECONDS: Final = 900
"""How long a sandbox may go unused, unless told otherwise."""

SANDBOX_CALL_SECONDS: Final = 60
"""How long a command or code may run in a sandbox, unless told otherwise."""

SANDBOX_INTERRUPT_SECONDS: Final = 2
"""How long interrupted code in a sandbox has to stop before it is killed."""

SANDBOX_OUTPUT_BYTES: Final = 65536
"""What a sandbox keeps of one call's stdout, and of its stderr."""

SANDBOX_CHUNK_BYTES: Final = 524288
"""The part of a file that travels to or from a sandbox in one call."""

SANDBOX_CALLS: Final = 128
"""The calls that a sandbox serves at once. Others wait."""

SANDBOX_RESULTS: Final = 64
"""The rich results of one `run_code`."""

SANDBOX_RESULT_BYTES: Final = 16777216
"""Their size together."""

SANDBOX_PROCESSES: Final = 64
"""The started processes that run in a sandbox, and the ended ones that it remembers."""

SANDBOX_PROCESS_OUTPUT_BYTES: Final = 1048576
"""The latest output of a started process that is kept for those who follow it."""

SANDBOX_PROCESS_SECONDS: Final = 3600
"""How long a started process may run, and keep its sandbox alive, unless told otherwise."""

LONGEST_SANDBOX_PROCESS_SECONDS: Final = 86400
"""The most that a started process may ask for."""

ISOLATED_TMP_BYTES: Final = 1073741824
"""What `/tmp` may hold under bubblewrap, and likewise `/dev/shm`. Both are in memory."""

ISOLATED_START_SECONDS: Final = 30
"""How long Python may take to start under bubblewrap."""

ISOLATED_DISK_CHECK_SECONDS: Final = 10
"""How often the files of a Run under bubblewrap are added up."""

SINGLE_USE_PODS: Final = 16
"""The single-use Pods of one Runtime, unless told otherwise."""

NETWORK_POLICY_SECONDS: Final = 10
"""How long a NetworkPolicy may take to cut a Pod off, before its Run is refused."""

GRANT_CACHE_SECONDS: Final = 30
"""How long a caller's right is remembered on a cluster. Never past its token's expiry."""

REFUSAL_CACHE_SECONDS: Final = 5
"""How long a refusal is remembered on a cluster."""

CACHED_DECISIONS: Final = 10000
"""The rights that one server remembers, and likewise the refusals."""

PENDING_REVIEWS: Final = 1000
"""The reviews that one server waits for at once."""

REVIEW_SECONDS: Final = 5
"""How long Kubernetes may take to review a caller's rights."""

KUBERNETES_REQUEST_SECONDS: Final = 15
"""How long Kubernetes may take to answer a read or a write."""

WATCH_SILENCE_SECONDS: Final = 75
"""How long a watch may stay silent before it is opened again."""

LEASE_SECONDS: Final = 15
"""How long the controller's leader may stay silent before another takes over."""

POD_GRACE_SECONDS: Final = 330
"""How long a gateway or Runtime Pod may take to finish its calls, once it is told to stop."""

RESOURCE_LIST_BYTES: Final = 6291456
"""A ResourceList, on its way in or out."""

EVALUATION_BODY_BYTES: Final = 13631488
"""A ResourceList as a JSON string, with the rest of its request or reply."""

EVALUATION_LOG_BYTES: Final = 65536
"""The tail of a KRM function's log that reaches the caller."""

CONCURRENT_EVALUATIONS: Final = 128
"""The evaluations that one server or function Pod takes at once."""

BUILTIN_MEMORY_BYTES: Final = 2147483648
"""The memory of a worker that runs built-in KRM functions. Only Linux enforces it."""

REGISTRY_REPLY_BYTES: Final = 4194304
"""A manifest, an image's configuration or a page of tags."""

REGISTRY_SECONDS: Final = 15
"""One request to an image registry."""

EVALUATOR_CONNECT_SECONDS: Final = 5
"""Connecting to the evaluator or to a function's Pod."""

CACHED_IMAGES: Final = 1024
"""The images whose digest and entrypoint the evaluator remembers."""
