# yaml-language-server: $schema=schema.json
#
# The single source of warmrun's contract. `make generate` checks this file and writes everything
# that follows from it. `$name` stands for the value of the limit of that name.

info:
  title: warmrun
  version: v1
  goModule: warmrun
  doc: Warm Python and Bash functions over HTTPS, on a laptop or on Kubernetes.

limits:
  # Calls, objects and their lives
  requestBodyBytes: {value: 1048576, doc: The input of one call.}
  outputBytes: {value: 1048576, doc: "The output of one call, or one item of a stream."}
  invocationIdBytes: {value: 128, doc: An invocation ID.}
  objectBodyBytes: {value: 1441792, doc: A request that writes an object.}
  storedObjectBytes: {value: 1572864,
    doc: "An object with its status, locally and in a default etcd."}
  inlineSourceChars: {value: 262144, doc: Inline source.}
  archiveChars: {value: 1048576, doc: "A source archive, as base64."}
  unpackedSourceBytes: {value: 104857600, doc: "An archive or a Git checkout, once unpacked."}
  unpackedSourceFiles: {value: 20000, doc: The entries of an archive.}
  gitSeconds: {value: 45, doc: Fetching and checking out a Git source.}
  pathChars: {value: 4096, doc: A path inside a source.}
  urlChars: {value: 2048, doc: A URL or an image name.}
  caBundleBytes: {value: 16384, doc: "An endpoint's CA bundle, as PEM."}
  caBundleChars: {value: 21848, doc: That bundle as base64.}
  messageChars: {value: 4096, doc: A status message.}
  envVars: {value: 256, doc: The environment variables of a Run.}
  envValueChars: {value: 32768, doc: The value of an environment variable.}
  outputsKeys: {value: 64, doc: The keys of an outputs file.}
  outputsKeyBytes: {value: 128, doc: One key of an outputs file.}
  outputsValueBytes: {value: 8192, doc: One value of an outputs file.}
  outputsTotalBytes: {value: 65536, doc: All keys and values of an outputs file.}
  functionReplicas: {value: 100, doc: The replicas of a Function.}
  retryBackoffSeconds: {value: 60, doc: The longest wait between two attempts of a Run.}
  firstRevisionRetrySeconds: {value: 10,
    doc: The wait before a Function tries a failed revision again. It doubles each time.}
  revisionRetrySeconds: {value: 300, doc: The longest such wait.}
  keptRevisions: {value: 10,
    doc: "The Revisions of one Function. The oldest go first, but never one that is in use."}
  keptRevisionBytes: {value: 6291456, doc: The size of those Revisions together.}
  canaryMarginPercent: {value: 2, mayChange: freely,
    doc: "By how many percentage points a canary must fail more than the stable revision, to be
    withdrawn."}
  canaryOdds: {value: 1000000, mayChange: freely,
    doc: The odds against chance that such a difference must have.}
  canaryWindowSeconds: {value: 20, mayChange: freely,
    doc: "The recent calls by which a canary is judged, beside those of its whole trial."}
  canarySettleSeconds: {value: 3, mayChange: freely,
    doc: How long a canary serves before its calls count. Every gateway knows of it by then.}
  drainSeconds: {value: 30,
    doc: How long calls in flight may go on once their Run is cancelled or expired.}
  longestDrainSeconds: {value: 300,
    doc: How long calls in flight may go on once their Run is deleted or replaced.}
  secretWaitSeconds: {value: 10,
    doc: "How long a Run waits for a Secret, ConfigMap or Revision that it cannot read yet."}
  maskedSecretChars: {value: 6, mayChange: down,
    doc: "The length from which a Secret's value is masked in statuses, errors and logs."}
  runtimeServerWaitSeconds: {value: 120,
    doc: How long a Run waits for a Runtime Server that is away.}
  heartbeatSeconds: {value: 5, mayChange: never,
    doc: The time between two heartbeats of a Runtime Pod.}
  schedulableHeartbeatSeconds: {value: 15,
    doc: The age of a heartbeat at which a Pod gets no new Run.}
  dispatchHeartbeatSeconds: {value: 25, mayChange: never,
    doc: The age of its own heartbeat at which a Pod starts no call.}
  staleHeartbeatSeconds: {value: 30,
    doc: The age of a heartbeat at which a Pod is deleted and its Runs move.}
  defaultRunsPerPod: {value: 2, doc: The capacity of a Runtime that states none.}
  defaultMaxPods: {value: 10, doc: The `maxReplicas` of a scaling Runtime that states none.}
  podScaleDownSeconds: {value: 300,
    doc: "How long a scaling Runtime keeps a Pod that it no longer needs, unless it says
      otherwise."}
  rollSurgePercent: {value: 25,
    doc: "The Pods that a Runtime adds while it rolls, as a share of its size. At least one."}
  podStartSeconds: {value: 120,
    doc: How long a new Pod may take to be ready before its Runtime reports it.}
  localRunsPerPod: {value: 10000, doc: The capacity of each Runtime of `krt dev`.}
  localRestoreSeconds: {value: 10,
    doc: How long `krt dev` waits for its functions to load again before it says that it serves.}
  loadTurnSeconds: {value: 5,
    doc: How long a function that is loading may keep another from beginning to load. It grows with
      each load beyond the cores.}
  firstReloadSeconds: {value: 1,
    doc: "The wait before a Run that has been Ready tries a failed load again. It doubles each time,
    up to `retryBackoffSeconds`."}
  calledReloadSeconds: {value: 5, doc: The longest such wait while the Run is being called.}
  lateResultSeconds: {value: 2,
    doc: How long a server that was paused past a timeout looks for the result.}
  listPageItems: {value: 32,
    doc: The objects that `krt` and the servers read at once from a long list.}

  # The gateway, and the links between servers
  headerBytes: {value: 32768, doc: The request line and headers of a request.}
  headerSeconds: {value: 10, doc: "A TLS handshake, and then the arrival of a request's headers."}
  bodySeconds: {value: 30, doc: The arrival of a request's body.}
  jsonDepth: {value: 128, doc: The nesting of arrays and objects in a request's body.}
  keepAliveSeconds: {value: 620,
    doc: How long an idle connection stays open. It outlasts the idle limits of common clients and
    proxies.}
  stalledReaderSeconds: {value: 30, doc: How long a caller may leave a reply or a stream unread.}
  openConnections: {value: 4096, doc: The connections of one gateway.}
  pipelinedRequests: {value: 128, doc: Requests that wait behind another on one connection.}
  gatewaySlots: {value: 2048,
    doc: "The slots of one gateway for calls in flight. No Function or Run holds more than it leaves
    free."}
  gatewaySlotBytes: {value: 131072,
    doc: A call takes one more slot for each time that this fits in its input.}
  publicConnections: {value: 1024,
    doc: "The connections of one gateway's public listener, beside `openConnections`."}
  publicSlots: {value: 1024,
    doc: "The slots of one gateway for the public listener's calls, beside `gatewaySlots`."}
  webBufferedBytes: {value: 65536,
    doc: The largest request body that reaches a web app in one piece. A larger one is streamed.}
  holdSeconds: {value: 30, doc: How long a call waits for a Run that takes it.}
  peerConnectSeconds: {value: 5, doc: Connecting to runtimed or to a Runtime Server.}
  peerSilenceSeconds: {value: 15,
    doc: How long one of warmrun's servers may be silent before the calls that it was sent count as
    lost.}
  unaryCallSeconds: {value: 300, doc: The longest timeout of an `InvokeFunction` of `executor.v1`.}

  # Scaling Functions
  defaultMaxReplicas: {value: 10, doc: The `maxReplicas` of a Function that scales and states none.}
  scaleDownSeconds: {value: 300, doc: The `scaleDownDelay` of a Function that states none.}
  wakeSeconds: {value: 300,
    doc: How long a call to a Function that scales waits while none of its Runs is Ready.}
  trafficReportSeconds: {value: 1,
    doc: The time between two reports of a gateway or a dispatcher to the controller.}
  urgentReportMillis: {value: 100, doc: That time while calls wait for a replica.}
  silentReporterSeconds: {value: 10,
    doc: How long the last report of a gateway or a dispatcher counts once it is silent.}

  # Durable calls
  idempotencyKeyBytes: {value: 255, doc: An `Idempotency-Key`.}
  callAttempts: {value: 100, doc: The `attempts` of a Function.}
  callWaitSeconds: {value: 300, doc: How long one request may wait for a spawned call to end.}
  callDelaySeconds: {value: 31622400, doc: How far ahead a spawned call's start time may be.}
  callPageItems: {value: 100, doc: The call records on one page of a list.}
  dispatcherLeaseSeconds: {value: 10,
    doc: How long a dispatcher may stay silent before another takes over its Functions.}
  databaseSeconds: {value: 10, doc: How long the database of call records may take to answer.}

  # Workers, logs and dependencies
  outputsFileBytes: {value: 1048576, doc: "An outputs file, with its comments and repeated keys."}
  callSeconds: {value: 30,
    doc: "A call to a Run with no `spec.pool`, or the import of its handler."}
  startupErrors: {value: 3, doc: Failed starts in a row after which a pool's breaker opens.}
  stopGraceSeconds: {value: 2,
    doc: How long a worker or a task may take to stop before it is killed.}
  webStopGraceSeconds: {value: 30,
    doc: "The same for the worker of a web app, which finishes its background tasks first."}
  pingSeconds: {value: 5, doc: How long an idle worker may take to answer the health check.}
  borrowedIdleSeconds: {value: 10,
    doc: How long a pool's only worker must be idle before it makes way for the minimum of a pool
    that has no calls waiting.}
  memoryCheckMillis: {value: 250,
    doc: The time between two checks of the memory of a Run that has a limit.}
  serverMemoryBytes: {value: 268435456,
    doc: The part of a chart Runtime's memory limit that is kept for the Runtime Server itself.}
  batchWaitSeconds: {value: 1,
    doc: How long a batch may run before the calls that wait for it start another worker.}
  unusedCacheSeconds: {value: 604800, doc: How long a shared cache is kept while no Run uses it.}
  runQueueBytes: {value: 67108864, doc: The input of all calls that wait for one Run's workers.}
  serverQueueBytes: {value: 268435456, doc: The input of all calls that wait in one Runtime Server.}
  keptResults: {value: 16384,
    doc: "The spawned calls that one Runtime Server holds, unfinished or uncollected."}
  keptResultBytes: {value: 268435456,
    doc: The inputs and results of those calls at which it takes no more.}
  keptResultSeconds: {value: 86400,
    doc: How long a Runtime Server keeps a result that no dispatcher collects.}
  spawnedAheadCalls: {value: 128,
    doc: The quick spawned calls that a Run is sent before it has workers free for them.}
  spawnedWaitSeconds: {value: 1,
    doc: How long such a call waits before it goes back to its Function's queue.}
  generatorLeadItems: {value: 16,
    doc: The items that a generator may run ahead of its Runtime Server's reader.}
  generatorLeadBytes: {value: 262144, doc: The unread items at which a generator waits.}
  generatorStallSeconds: {value: 60,
    doc: How long a generator waits for a reader that takes nothing.}
  streamedInputBytes: {value: 17179869184,
    doc: The input of one call that is streamed. Each of its JSON lines has the limit of an ordinary
    input.}
  streamWindowBytes: {value: 262144,
    doc: "How far a streamed input may run ahead of its reader, on each hop."}
  uploadBytes: {value: 16777216, doc: A file given to `context.host.upload_file`.}
  nestedCallDepth: {value: 16, doc: How many calls deep functions may call each other.}
  nestedCallsInFlight: {value: 256, doc: The requests to the host that one call may await at once.}
  nestedStallSeconds: {value: 2, mayChange: freely,
    doc: "How long a function's call waits for a pool that is stalled: it can start no worker, and
    every call in it is itself waiting for a function."}
  toolDefinitionsBytes: {value: 65536,
    doc: "The names, descriptions and schemas of one Function's tools, as JSON."}
  mcpBodyBytes: {value: 1114112, doc: "One MCP request: a call's input, and the message around it."}
  mcpPollSeconds: {value: 5, doc: How often `krt mcp` looks for changes to the tools.}
  portableToolNameChars: {value: 64,
    doc: The longest `FUNCTION_TOOL` name that all models take. `krt deploy` warns of a longer one.}
  errorTextChars: {value: 8192, doc: "The message, or the traceback, of a handler's exception."}
  callLogBytes: {value: 4096, doc: The tail of what a call printed that comes with its reply.}
  logLineBytes: {value: 16384, doc: One line of a Run's logs. The rest is cut.}
  runLogBytes: {value: 4194304, doc: The logs kept for one Run. The oldest lines go first.}
  serverLogBytes: {value: 67108864,
    doc: The logs kept by one Runtime Server. Those of ended Runs go first.}
  localLogBytes: {value: 33554432,
    doc: The logs that `krt dev` keeps on disk for each Runtime. The oldest files go first.}
  localLogRuns: {value: 100, doc: The earlier Runs of a Function whose logs `krt dev` shows.}
  exportedRunLogBytes: {value: 262144,
    doc: What one Run's lines may add to its container's stdout in a second.}
  exportedServerLogBytes: {value: 1048576, doc: The same for all Runs of a Pod together.}
  exportedLogBurstSeconds: {value: 4, doc: How many seconds' worth of either may come at once.}
  failureRecordBurst: {value: 100,
    doc: The failed ordinary calls of one Function that a gateway records at once.}
  failureRecordsPerMinute: {value: 30, doc: Those that it records after such a burst.}
  scheduleLateSeconds: {value: 60, doc: How late a Schedule's tick may be before it counts as
    missed.}
  scheduleMissedTicks: {value: 100, doc: "The missed ticks that `missedTicks: All` makes up for."}
  scheduleActiveCalls: {value: 20,
    doc: The unfinished calls that a Schedule's status lists. It forgets the oldest first.}
  endedLogSeconds: {value: 3600, doc: How long the logs of an ended Run are kept.}
  taskStreamBytes: {value: 1048576,
    doc: "A task's stdout, or its stderr, in a reply of `Runtime/Status`."}
  registrationDigestBytes: {value: 128, doc: The digest of a registration.}
  installSeconds: {value: 900, doc: Installing a Run's dependencies.}
  unusedEnvironments: {value: 16,
    doc: Cached Python environments that no Run uses. The oldest go first.}
  downloadCacheBytes: {value: 10737418240,
    doc: The packages that uv keeps for later installs. A larger cache is emptied.}
  unusedHomeSeconds: {value: 86400,
    doc: How long a Pod keeps the home folder of a Function that has no Run there.}
  cleanupSeconds: {value: 600,
    doc: "How often a Runtime Server looks for homes, downloads and uploads to delete."}

  # krt, the SDKs and sandboxes
  documentBytes: {value: 16777216, doc: "A manifest, an input or a `.env` file that `krt` reads."}
  yamlDepth: {value: 100, doc: The nesting of a YAML document.}
  yamlAliasNodes: {value: 200000, doc: The values that the aliases of a YAML file may stand for.}
  clientConnectSeconds: {value: 10, doc: How long a client waits for a connection.}
  clientSilenceSeconds: {value: 30,
    doc: "How long the Python client waits for a host that has vanished from the network. A call
      that
    merely takes long is not affected."}
  clientIdleSeconds: {value: 30, doc: How long a client keeps an unused connection.}
  clientRequestsInFlight: {value: 256,
    doc: "The requests of one asyncio or TypeScript client that await a reply at once, unless told
    otherwise."}
  clientRetrySeconds: {value: 3,
    doc: "How long a client goes on sending a request that did not run, unless told otherwise."}
  clientPatienceSeconds: {value: 300,
    doc: "How long a map waits for room, and a wait for a spawned call outlasts a server's outage."}
  clientPollSeconds: {value: 25,
    doc: How long a client waits for a spawned call in one request. Proxies allow that much
      silence.}
  clientMapConcurrency: {value: 32, doc: "The calls of a map at once, unless told otherwise."}
  deployImportSeconds: {value: 300,
    doc: "How long a handler that `krt deploy` sent may take to import, unless told otherwise."}
  deployAsgiConcurrency: {value: 256,
    doc: "The requests at once in one worker of an ASGI app that `krt deploy` sent, unless told
    otherwise."}
  finishedRunSeconds: {value: 3600,
    doc: "How long the Run of a `krt run` or of a sandbox is kept once it has ended."}
  sandboxIdleSeconds: {value: 900, doc: "How long a sandbox may go unused, unless told otherwise."}
  sandboxCallSeconds: {value: 60,
    doc: "How long a command or code may run in a sandbox, unless told otherwise."}
  sandboxInterruptSeconds: {value: 2,
    doc: How long interrupted code in a sandbox has to stop before it is killed.}
  sandboxOutputBytes: {value: 65536,
    doc: "What a sandbox keeps of one call's stdout, and of its stderr."}
  sandboxChunkBytes: {value: 524288,
    doc: The part of a file that travels to or from a sandbox in one call.}
  sandboxCalls: {value: 128, doc: The calls that a sandbox serves at once. Others wait.}
  sandboxResults: {value: 64, doc: The rich results of one `run_code`.}
  sandboxResultBytes: {value: 16777216, doc: Their size together.}
  sandboxProcesses: {value: 64,
    doc: "The started processes that run in a sandbox, and the ended ones that it remembers."}
  sandboxProcessOutputBytes: {value: 1048576,
    doc: The latest output of a started process that is kept for those who follow it.}
  sandboxProcessSeconds: {value: 3600,
    doc: "How long a started process may run, and keep its sandbox alive, unless told otherwise."}
  longestSandboxProcessSeconds: {value: 86400, doc: The most that a started process may ask for.}

  # Isolation
  isolatedTmpBytes: {value: 1073741824,
    doc: "What `/tmp` may hold under bubblewrap, and likewise `/dev/shm`. Both are in memory."}
  isolatedStartSeconds: {value: 30, doc: How long Python may take to start under bubblewrap.}
  isolatedDiskCheckSeconds: {value: 10,
    doc: How often the files of a Run under bubblewrap are added up.}
  singleUsePods: {value: 16, doc: "The single-use Pods of one Runtime, unless told otherwise."}
  networkPolicySeconds: {value: 10,
    doc: "How long a NetworkPolicy may take to cut a Pod off, before its Run is refused."}

  # Kubernetes
  grantCacheSeconds: {value: 30,
    doc: How long a caller's right is remembered on a cluster. Never past its token's expiry.}
  refusalCacheSeconds: {value: 5, doc: How long a refusal is remembered on a cluster.}
  cachedDecisions: {value: 10000,
    doc: "The rights that one server remembers, and likewise the refusals."}
  pendingReviews: {value: 1000, doc: The reviews that one server waits for at once.}
  reviewSeconds: {value: 5, doc: How long Kubernetes may take to review a caller's rights.}
  kubernetesRequestSeconds: {value: 15,
    doc: How long Kubernetes may take to answer a read or a write.}
  watchSilenceSeconds: {value: 75, doc: How long a watch may stay silent before it is opened again.}
  leaseSeconds: {value: 15,
    doc: How long the controller's leader may stay silent before another takes over.}
  podGraceSeconds: {value: 330,
    doc: "How long a gateway or Runtime Pod may take to finish its calls, once it is told to stop."}

  # KRM functions
  resourceListBytes: {value: 6291456, doc: "A ResourceList, on its way in or out."}
  evaluationBodyBytes: {value: 13631488,
    doc: "A ResourceList as a JSON string, with the rest of its request or reply."}
  evaluationLogBytes: {value: 65536, doc: The tail of a KRM function's log that reaches the caller.}
  concurrentEvaluations: {value: 128,
    doc: The evaluations that one server or function Pod takes at once.}
  builtinMemoryBytes: {value: 2147483648,
    doc: The memory of a worker that runs built-in KRM functions. Only Linux enforces it.}
  registryReplyBytes: {value: 4194304,
    doc: "A manifest, an image's configuration or a page of tags."}
  registrySeconds: {value: 15, doc: One request to an image registry.}
  evaluatorConnectSeconds: {value: 5, doc: Connecting to the evaluator or to a function's Pod.}
  cachedImages: {value: 1024, doc: The images whose digest and entrypoint the evaluator remembers.}

names:
  cleanupFinalizer: {value: kruntimes.io/registration-cleanup,
    doc: Keeps a Run until its Pod has let go of it.}
  runtimeLabel: {value: runtime, doc: "On a Pod: the Runtime that it belongs to."}
  appLabel: {value: app, doc: "On a Pod: the app prefix, then the name of its Runtime."}
  appPrefix: {value: kruntimes-, doc: Starts the value of the app label.}
  runtimePrefix: {value: runtime-,
    doc: "Starts the names of a Runtime's Deployment, Service and other parts."}
  capacityAnnotationPrefix: {value: kruntimes.io/capacity.,
    doc: "On a Pod, before a resource's name: how much of it the Pod offers."}
  heartbeatCondition: {value: kruntimes.io/RuntimedReady,
    doc: The Pod condition that runtimed keeps fresh.}
  runsResource: {value: runs, doc: The capacity of which every Run takes at least one unit.}
  memoryResource: {value: memory, doc: "The capacity that a Run's memory takes, in bytes."}
  podTemplateLabel: {value: kruntimes.io/template,
    doc: "On a Runtime's Pod: a digest of the template that it was made from."}
  podRoleLabel: {value: kruntimes.io/role,
    doc: "On a Runtime's Pod, while the Runtime rolls or scales in: its `PodRole`."}
  replacesAnnotation: {value: kruntimes.io/replaces,
    doc: "On a Run: the UID of the Run that serves until this one is Ready, and whose Pod is
      going."}
  functionLabel: {value: kruntimes.io/function, doc: "On a Run: the Function that made it."}
  revisionLabel: {value: kruntimes.io/revision, doc: "On a Run: the revision of its Function."}
  failuresAnnotation: {value: kruntimes.io/failures,
    doc: "On a Run: how many Runs of its revision failed in a row before it."}
  retiredAnnotation: {value: kruntimes.io/retired,
    doc: "On a Run that its Function deletes: it stays until its spawned calls have ended."}
  restartAnnotation: {value: kruntimes.io/restart,
    doc: "On a Function: a new value makes new Runs, which read their Secrets afresh."}
  valuesAnnotation: {value: kruntimes.io/values,
    doc: "On a Run of a Function with `restartOnChange`: a salted digest of the values that it reads
    from Secrets and ConfigMaps."}
  triggerAnnotation: {value: kruntimes.io/trigger,
    doc: "On a Schedule: a new value spawns one call now."}
  grantLabelPrefix: {value: runtime.kruntimes.io/,
    doc: "On a Secret or ConfigMap, before a Runtime's name: lets that Runtime's Runs read it."}
  grantLabelValue: {value: allowed, doc: The value of a grant label.}
  outputsVariable: {value: KRUNTIME_OUTPUTS, doc: Holds the path of the outputs file.}
  allTools: {value: "*", doc: "In a handler, in place of a function: every tool of the module."}
  toolNamePattern: {value: &toolNamePattern '^[A-Za-z0-9_-]{1,128}$',
    doc: What a tool may be named.}
  toolSeparator: {value: _, doc: Joins the name of a Function to that of one of its tools.}
  errorHeader: {value: X-Kruntime-Error,
    doc: "On each of warmrun's own failures, and on no reply of a web app: the error's code."}
  revisionHeader: {value: X-Kruntime-Revision,
    doc: "On the reply to a call that reached a Function's Run: the revision of that Run."}
  inlineTaskFile: {value: script, doc: The file that holds a task's inline source.}

  # krt, the SDKs and sandboxes
  sandboxLabel: {value: kruntimes.io/sandbox,
    doc: "On a Run: it is a sandbox. The value is the version of its tools."}
  sandboxVersion: {value: v1, doc: The value of the sandbox label.}
  sandboxHandler: {value: warmrun_sandbox.handler,
    doc: The handler of a sandbox that copies its requirements only once it may change them.}
  sandboxAliveFile: {value: .alive-until,
    doc: "In a sandbox's workspace: its modification time says until when a process needs it."}
  rawStreamType: {value: application/vnd.warmrun.bytes,
    doc: "In `Accept`: send a generator's items as plain bytes, with nothing between them."}
  lentPackagesVariable: {value: KRT_LENT_PACKAGES,
    doc: "Under bubblewrap: the read-only environment that holds the Run's requirements."}
  uvVariable: {value: KRT_UV, doc: "In a sandbox: the path of the server's `uv`."}
  singleUseLabel: {value: kruntimes.io/single-use,
    doc: "On a Pod: it takes one isolated Run, and no other."}
  usedByLabel: {value: kruntimes.io/used-by,
    doc: "On a single-use Pod: the UID of the Run that it was given to."}
  offlineAnnotation: {value: kruntimes.io/offline,
    doc: "On a Run with no network: the UID of its Pod, which has all that it needs from outside."}
  envSecretSuffix: {value: .env,
    doc: "After the name of a Function or Run: the Secret that holds the values of its
    `--env-file`."}

  # Kubernetes
  connectionConfigMap: {value: warmrun,
    doc: "In each served namespace: the ConfigMap that says how to reach the gateway."}
  connectionUrlKey: {value: url,
    doc: "In that ConfigMap: the gateway's URL, whose host is `SERVICE.NAMESPACE.svc`."}
  connectionCaKey: {value: ca.crt,
    doc: "In that ConfigMap: the certificates to trust, as PEM. Absent if the gateway's issuer is a
    public one."}
  callerRole: {value: warmrun-caller,
    doc: "In each served namespace: a Role that may call Functions and Runs, and a ServiceAccount
    that has it."}
  deployerRole: {value: warmrun-deployer,
    doc: "In each served namespace: a Role that may also manage them, and a ServiceAccount that has
    it."}
  callerTokenRole: {value: warmrun-caller-token,
    doc: "In each served namespace: a Role that may borrow the token of the ServiceAccount
    `warmrun-caller`."}
  gatewayService: {value: runtime-gateway,
    doc: "The gateway's Service and Deployment, in the chart's namespace."}
  publicService: {value: runtime-gateway-public,
    doc: "The public listener's Service, and its Ingress or HTTPRoute, in the chart's namespace."}
  componentLabel: {value: app.kubernetes.io/component,
    doc: "On a Pod or another part: the program that it belongs to."}
  partOfLabel: {value: app.kubernetes.io/part-of,
    doc: "On all that the chart or the controller makes, with the value `warmrun`."}
  controllerName: {value: warmrun-controller,
    doc: "The controller's Deployment, ServiceAccount, roles and Lease."}
  reportsService: {value: warmrun-reports,
    doc: "In the chart's namespace: the Service by which gateways and dispatchers find the
    controller."}
  dispatcherName: {value: warmrun-dispatcher,
    doc: "The dispatcher's Deployment, ServiceAccount and role."}
  authoritySecret: {value: warmrun-ca,
    doc: "In the chart's namespace: warmrun's certificate authority."}
  gatewayIdentitySecret: {value: warmrun-gateway-identity,
    doc: "In the chart's namespace: the gateway's mTLS identity."}
  dispatcherIdentitySecret: {value: warmrun-dispatcher-identity,
    doc: The certificate by which Runtime Pods know a dispatcher.}
  gatewayServingSecret: {value: warmrun-gateway-tls,
    doc: "In the chart's namespace: the gateway's HTTPS certificate, if warmrun's CA issues it."}
  gatewayCaKey: {value: gateway-ca.crt,
    doc: "In a Runtime's identity Secret: what its Runs publish as `caBundle`."}
  identityFolder: {value: /var/run/warmrun/identity,
    doc: Where the gateway and runtimed find their mTLS identity.}
  servingFolder: {value: /var/run/warmrun/serving,
    doc: Where the gateway finds its HTTPS certificate.}
  serverFolder: {value: /var/run/warmrun/server,
    doc: "In a Runtime Pod: holds the built-in Runtime Server's socket."}
  relayFolder: {value: /var/run/warmrun/relay,
    doc: "In a Runtime Pod that grants `invoke`: holds the socket on which runtimed takes handlers'
    calls to Functions."}
  workspaceFolder: {value: /workspace, doc: "In a Runtime Pod: holds the Runs' sources."}
  drainedPath: {value: /drained,
    doc: "On runtimed's status port: answers once it has drained. The Runtime Server is stopped only
    then."}
  chartDigestAnnotation: {value: kruntimes.io/chart-digest,
    doc: "On a Runtime that comes from the chart's values: a digest of those values."}

  # KRM functions
  evaluatorService: {value: warmrun-evaluator,
    doc: "The evaluator's Service and Deployment, and the Role that owns its function Pods."}
  functionPodLabel: {value: kruntimes.io/krm-function,
    doc: "On the Pod and Service of a KRM function: the Pod's name."}
  functionImageAnnotation: {value: kruntimes.io/krm-image,
    doc: "On the Pod of a KRM function: the image that was asked for."}
  functionTemplateAnnotation: {value: kruntimes.io/krm-template,
    doc: "On the Pod of a KRM function: a digest of the settings that shaped it."}

scalars:
  Label:
    doc: at most 63 lowercase letters, digits and dashes, with a letter or digit at each end
    type: string
    maxLength: 63
    pattern: &labelPattern '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
    example: default
  RuntimeName:
    doc: at most 53 lowercase letters, digits and dashes, with a letter or digit at each end
    type: string
    maxLength: 53  # With `appPrefix` before it, it must fit a label's value.
    pattern: *labelPattern
    example: python
  Name:
    doc: lowercase letters, digits, dashes and dots, with a letter or digit at each end
    type: string
    maxLength: 253
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'
    example: hello
  LabelValue:
    doc: at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each
      end
    type: string
    maxLength: 63
    pattern: '^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$'
    example: python
  LabelText:
    doc: empty, or at most 63 letters, digits, dashes, dots and underscores, with a letter or digit
      at each end
    type: string
    maxLength: 63
    pattern: '^([A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?)?$'
    example: team-a
  ValueKey:
    doc: at most 253 letters, digits, dashes, dots and underscores, which are not a lone dot and do
      not start with two
    type: string
    maxLength: 253
    pattern: '^\.?[-A-Za-z0-9_][-A-Za-z0-9_.]*$'
    example: API_KEY
  LabelKey:
    doc: a name of at most 63 letters, digits, dashes, dots and underscores, which may follow a
      domain and a slash
    type: string
    maxLength: 317
    pattern:
      '^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'
    example: example.com/team
  Duration:
    doc: a duration above zero, such as 500ms, 30s or 1h30m
    type: string
    maxLength: 32
    pattern: '^([0-9]{1,9}(\.[0-9]+)?(ns|us|ms|s|m|h))+$'
    rejects: '^[^1-9]*$'
    example: 30s
  Quantity:
    doc: a whole quantity, such as 4 or 512Mi
    type: integer-or-string
    minimum: 0
    maxLength: 20
    pattern: '^[0-9]+(k|M|G|T|Ki|Mi|Gi|Ti)?$'
    example: 512Mi
  RelativePath:
    doc: a relative path with no empty, "." or ".." segment
    type: string
    maxLength: $pathChars
    pattern: '^[^/\x00]+(/[^/\x00]+)*$'
    rejects: '(^|/)\.\.?(/|$)'
    example: app/main.py
  Entrypoint:
    doc: a relative path with no ".." segment
    type: string
    maxLength: $pathChars
    pattern: '^[^/\x00][^\x00]*$'
    rejects: '(^|/)\.\.(/|$)'
    example: ./main.py
  RepoURL:
    doc: "a Git URL that starts with https://, ssh:// or git@host:"
    type: string
    maxLength: $urlChars
    pattern: '^(https://|ssh://|git@[A-Za-z0-9][A-Za-z0-9.-]*:)[!-~]+$'
    example: https://example.com/team/functions.git
  GitRef:
    doc: a commit, branch or tag
    type: string
    maxLength: 256
    pattern: '^[A-Za-z0-9_][A-Za-z0-9_./+@-]*$'
    example: main
  Archive:
    doc: a gzipped tar file, as base64
    type: string
    maxLength: $archiveChars
    pattern: '^[A-Za-z0-9+/]+={0,2}$'
    example: H4sIAAAAAAAAA+3BAQ0AAADCoPdPbQ43oAAAAAAAAAAAAIA3A5reHScAKAAA
  EnvName:
    doc: printable ASCII with no space and no "="
    type: string
    maxLength: 256
    pattern: '^[!-<>-~]+$'
    example: API_KEY
  Time:
    doc: a time in RFC 3339 form
    type: string
    format: date-time
    example: "2030-01-01T00:00:00Z"
  InvocationId:
    doc: printable ASCII with no space, at most $invocationIdBytes bytes
    type: string
    maxLength: $invocationIdBytes
    pattern: '^[!-~]+$'
    example: order-1234
  ToolName:
    doc: at most 128 letters, digits, dashes and underscores
    type: string
    maxLength: 128
    pattern: *toolNamePattern
    example: refund
  CallId:
    doc: the ID of a call record, which is `call-` and 28 hexadecimal digits
    type: string
    maxLength: 33
    pattern: '^call-[0-9a-f]{28}$'
    example: call-065f1c2a9b3d40e1f2a3b4c5d6e7
  ImageTag:
    doc: an image's tag, which may be a build number
    type: integer-or-string
    maxLength: 200
    pattern: '^([A-Za-z0-9_][A-Za-z0-9_.@:-]*)?$'
    example: 0.1.0
  ImageName:
    doc: an image name, such as set-namespace:v0.4 or example.com/team/function:v1
    type: string
    maxLength: 512
    pattern: "^([A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]{1,5})?/)?([a-z0-9][a-z0-9._-]*/)*\
      [a-z0-9][a-z0-9._-]*(:[A-Za-z0-9_][A-Za-z0-9_.-]*)?(@sha256:[0-9a-f]{64})?$"
    example: set-namespace:v0.4

enums:
  ConditionStatus:
    doc: Whether a condition holds.
    values: {"True": It holds., "False": It does not hold., Unknown: Nobody knows yet.}
  EndpointProtocol:
    doc: How an endpoint is spoken to.
    values: {HTTPS: The only protocol that warmrun serves., HTTP: Written only by kruntimes.}
  Language:
    doc: What the built-in Runtime Server runs.
    values: {python: Python handlers and scripts., bash: Bash functions and scripts.}
  Interface:
    doc: The kind of a web app.
    values: {asgi: "An ASGI app, such as FastAPI's.", wsgi: "A WSGI app, such as Flask's."}
  HostCapability:
    doc: What a handler may ask of its host.
    values:
      userInfo: The caller's verified identity.
      uploadFile: Stores a file and returns its URL.
      accessToken: A named credential that the host holds.
      invoke: Calls to the Functions of its namespace.
  RestartPolicy:
    doc: A Runtime Pod's containers always restart.
    values: {Always: The only policy.}
  RunReason:
    doc: Why a Run is where it is. A failure's reason may be named in
      `retryPolicy.retryableReasons`.
    values:
      NoPod: The Runtime has no ready Pod.
      NoCapacity: No ready Pod has room for the Run.
      Assigned: The scheduler chose a Pod.
      Declined: The chosen Pod was full or draining.
      Claimed: The Pod took the Run.
      Preparing: The source or its dependencies are being set up.
      Retrying: A later attempt has begun.
      FunctionRegistered: The handler is loaded and takes calls.
      Reregistering: The registration was lost in a restart, and is being made again.
      RunCompleted: The task exited with code 0.
      Completed: The task is no longer running, because it succeeded.
      Cancelled: A user asked for it.
      Timeout: "`spec.timeout` ran out."
      IdleTimeout: "`idleTimeoutSeconds` went by with no call."
      PrepareSource: The source or the environment could not be set up.
      RuntimeExecute: The Runtime Server could not load the handler or start the task.
      RuntimeError: The task exited with a code other than 0.
      ExecutionLost: The Runtime Server restarted under the task.
      OutputsInvalid: The outputs file is malformed.
      OutputsTooLarge: The outputs file is over a limit.
      PodGone: The Pod no longer exists.
      PodTerminating: The Pod is being deleted, and has let go of the Run.
      PodUnhealthy: The Pod's heartbeat went stale, and it was deleted.
  FunctionReason:
    doc: Why a Function's conditions are as they are, where no Run's reason says it better.
    values:
      Serving: At least one Run takes calls.
      Starting: Runs of the current revision are on their way.
      ScaledToZero: "`replicas` is 0."
      Uninstalled: The chart was removed, so no gateway takes its calls.
      RolledOut: Every replica runs the current revision.
      RevisionFailed: A Run of the current revision failed. Older Runs go on serving.
      Unschedulable: A Run of the current revision has no Pod or cannot be created,
        or its `pool` does not fit. What served goes on serving.
      Canary: The current revision takes its share of the calls, and waits to be promoted.
      CanaryWithdrawn: The canary failed clearly more than the stable revision, which takes every
        call again.
  Executed:
    doc: Whether the handler ran. Only after `no` is it safe to send a call again.
    values: {"no": It provably did not run., "yes": It ran., unknown: It may have run.}
  CallOrigin:
    doc: How a call came to have a record.
    values: {spawn: It was spawned or replayed., schedule: A Schedule spawned it.,
      invoke: "It was an ordinary call, and failed."}
  Overlap:
    doc: What a Schedule does with a tick while one of its calls has not ended.
    values: {Skip: It leaves the tick out., Allow: It spawns another call.,
      Replace: "It cancels that call, and spawns another."}
  MissedTicks:
    doc: What a Schedule does with ticks that passed while no server was up.
    values: {Latest: It spawns one call for them all., Skip: It leaves them out.,
      All: "It spawns a call for each, oldest first."}
  ScheduleState:
    doc: Whether a Schedule's ticks make calls.
    values:
      Pending: No dispatcher has seen it. A cluster has none without a database.
      Active: They do.
      Suspended: "`suspend` is set."
      Invalid: Its rule or its time zone cannot be used.
      NoFunction: Its Function does not exist.
  WatchEventType:
    doc: What happened to a watched object.
    values: {ADDED: It was created., MODIFIED: It changed., DELETED: It is gone.,
      BOOKMARK: "Nothing, but the watch is alive and has come this far."}
  RuntimeReason:
    doc: "Why a Runtime's condition `Ready`, `Updated` or `Scaled` is as it is."
    values:
      PodsReady: At least one Pod is ready.
      NoReadyPod: No Pod is ready yet.
      NamespaceNotServed: The chart's `namespaces` value does not name the Runtime's namespace.
      Refused: "The Runtime's parts cannot be made as it asks. Pods that it already has go on."
      ScaledToZero: It wants no Pod. With `scaling` it is Ready, since a Run wakes it.
      RolledOut: Every Pod is of the current template.
      Rolling: Pods of an earlier template are being replaced.
      RollStopped: "A new Pod cannot start, or cannot take over. The old Pods go on serving."
      AtSize: "It has the Pods that it wants, and they are ready."
      ScalingOut: It is waiting for more Pods.
      ScalingIn: It is emptying a Pod that it no longer wants.
      ScalingStopped: "A Pod cannot start, or cannot be emptied."
      AtMaximum: Its Runs need more Pods than `maxReplicas` allows.
  PodRole:
    doc: What a Pod does while its Runtime rolls or scales in. A Pod with no role takes any Run.
    values:
      Outdated: It waits for its turn to be replaced. It takes a Run only if no newer Pod has room.
      Reserved: "It is new, and takes only Runs that replace others, until those have a place."
      Emptying: "It takes no Run, and is deleted once its Functions have moved."
  PullPolicy:
    doc: When a node pulls an image.
    values: {Always: For each container., IfNotPresent: When it lacks the image., Never: Never.}
  EvaluatorKind:
    doc: What ran a KRM function.
    values: {builtin: Code that is part of warmrun.,
      exec: An executable that a FunctionConfig names., pod: "The image itself, in a Pod."}

types:
  ObjectMeta:
    doc: What Kubernetes keeps about every object.
    fields:
      name: {type: Name, assumed: "", doc: Unique among the objects of its kind in a namespace.}
      generateName: {type: string, maxLength: 253, pattern: '^[a-z0-9][-a-z0-9.]*$',
        doc: "With no name: the start of a generated one."}
      namespace: {type: Label, assumed: "", doc: The namespace that holds the object.}
      uid: {type: string, assumed: "", doc: "Set by the server, and never used again."}
      resourceVersion: {type: string, assumed: "",
        doc: "Changes on every write. If a write names one, it must be current."}
      generation: {type: int64, assumed: 0, doc: Rises when the spec changes.}
      creationTimestamp: {type: Time, doc: Set by the server.}
      deletionTimestamp: {type: Time, doc: Set once the object is being deleted.}
      deletionGracePeriodSeconds: {type: int64, doc: Set by the server.}
      labels: {map: LabelText, keys: LabelKey, assumed: {}, doc: For selecting objects.}
      annotations: {map: string, keys: LabelKey, assumed: {}, doc: For notes and tools.}
      finalizers: {list: LabelKey, assumed: [], doc: Deletion waits until none is left.}
      ownerReferences: {list: OwnerReference, assumed: [],
        doc: The object goes when its owners are gone.}
      managedFields: {list: object, doc: Kept by Kubernetes.}
  OwnerReference:
    doc: Names the object that owns another.
    fields:
      apiVersion: {type: string, required: true, doc: The owner's API version.}
      kind: {type: string, required: true, doc: The owner's kind.}
      name: {type: string, required: true, doc: The owner's name.}
      uid: {type: string, required: true, doc: The owner's UID.}
      controller: {type: boolean, doc: Whether this owner manages the object.}
      blockOwnerDeletion: {type: boolean,
        doc: Whether a foreground deletion of the owner waits for the object.}
  Condition:
    doc: One fact about an object, with its reason.
    fields:
      type: {type: string, required: true, maxLength: 316, doc: Which fact.}
      status: {type: ConditionStatus, required: true, doc: Whether it holds.}
      reason: {type: string, required: true, maxLength: 1024, doc: "Why, in one word."}
      message: {type: string, assumed: "", maxLength: $messageChars, doc: "Why, for people."}
      lastTransitionTime: {type: Time, required: true, doc: When `status` last changed.}
      observedGeneration: {type: int64, doc: The generation that this speaks of.}
  Endpoint:
    doc: Where to send calls. It may stay while the object is not ready.
    fields:
      protocol: {type: EndpointProtocol, required: true, doc: How to speak to the URL.}
      url: {type: string, required: true, maxLength: $urlChars, doc: Takes a POST for each call.}
      caBundle: {type: string, maxLength: $caBundleChars,
        doc: "The certificates to trust, as base64 of PEM."}
  Source:
    doc: Where the code comes from.
    fields:
      inline: {type: string, maxLength: $inlineSourceChars, doc: The text of one file.}
      inlinePath: {type: RelativePath, doc: The name of a function's inline file.}
      archive: {type: Archive, doc: "A folder, as `krt deploy` packs it."}
      repoURL: {type: RepoURL, doc: A Git repository.}
      commitSHA: {type: GitRef, doc: What to check out. The default branch if unset.}
    rules:
      - atMostOneOf: [inline, archive, repoURL]
      - requires: {when: [commitSHA], then: repoURL}
      - requires: {when: [inlinePath], then: inline}
  EnvVar:
    doc: An environment variable.
    fields:
      name: {type: EnvName, required: true, doc: Its name.}
      value: {type: string, maxLength: $envValueChars, doc: Its value. Empty if unset.}
      valueFrom: {type: EnvVarSource, doc: Where to read its value.}
    rules:
      - atMostOneOf: [value, valueFrom]
  EnvVarSource:
    doc: A key of an object that is labelled for the Run's Runtime.
    fields:
      secretKeyRef: {type: KeySelector, doc: A key of a Secret.}
      configMapKeyRef: {type: KeySelector, doc: A key of a ConfigMap.}
      fieldRef: {type: object, refused: true, doc: Fields of the Pod.}
      resourceFieldRef: {type: object, refused: true, doc: Resources of the container.}
    rules:
      - exactlyOneOf: [secretKeyRef, configMapKeyRef]
  KeySelector:
    doc: One key of a Secret or ConfigMap in the same namespace.
    fields:
      name: {type: Name, required: true, doc: The object.}
      key: {type: string, required: true, minLength: 1, maxLength: 253, doc: The key.}
      optional: {type: boolean, doc: Leave the variable unset if the key cannot be read.}
  Pool:
    doc: The workers behind a function. The Runtime Server's `POOL_*` settings fill in what is
      unset.
    fields:
      minWorkers: {type: int32, minimum: 0, doc: Workers that stay warm while idle.}
      maxWorkers: {type: int32, minimum: 1, doc: "The most workers, starting ones included."}
      maxConcurrentRequestsPerWorker: {type: int32, minimum: 1,
        doc: "Calls at once in one worker. If unset, a plain `def` or Bash handler gets 1."}
      maxRequestsPerWorker: {type: int32, minimum: 0,
        doc: Calls after which a worker is replaced. 0 means never.}
      maxQueueSize: {type: int32, minimum: 0, doc: Calls that may wait for a worker.}
      executionTimeout: {type: Duration, doc: How long a call may run.}
      queueTimeout: {type: Duration, doc: How long a call may wait for a worker.}
      idleTimeout: {type: Duration, doc: How long a worker above `minWorkers` may stay idle.}
      readyTimeout: {type: Duration, doc: How long a worker may take to import the handler.}
    rules:
      - ordered: [minWorkers, maxWorkers]
  ResourceRequests:
    doc: The capacity that a Run holds on its Pod.
    fields:
      requests: {map: Quantity, assumed: {}, maxItems: 32,
        doc: "Amounts by name. `runs` is 1 if absent or 0, and `memory` is its limit if absent."}
      limits: {type: ResourceLimits, doc: What a function's Run may use at most.}
  ResourceLimits:
    doc: What a Run may use at most.
    fields:
      memory: {type: Quantity,
        doc: "Of its workers and their children together, with shared pages counted once."}

  RunSpec:
    doc: What to run.
    fields:
      runtime: {type: LabelValue, required: true, doc: The Runtime whose Pods may take the Run.}
      mode: {type: RunMode, required: true, doc: A task or a function.}
      source: {type: Source, doc: The code.}
      sourceRevision: {type: Name, doc: "The Revision that holds the code, in place of `source`."}
      env: {list: EnvVar, assumed: [], maxItems: $envVars, doc: The code's environment.}
      timeout: {type: Duration, doc: "The Run's longest life, from `startTime`. None if unset."}
      retryPolicy: {type: RetryPolicy, assumed: {}, doc: What to do after a failure.}
      resources: {type: ResourceRequests, assumed: {}, doc: The capacity that the Run holds.}
      pool: {type: Pool,
        doc: "A function's workers. If unset: one worker, one call at a time, no queue."}
      public: {type: boolean, assumed: false,
        doc: Whether its Pod takes calls from the public listener. Its Function sets it.}
      cancelRequested: {type: boolean, assumed: false, doc: Ends the Run and keeps the object.}
      ttlSecondsAfterFinished: {type: int32, minimum: 0,
        doc: Deletes the Run this long after it ends. Unset or 0 keeps it.}
      affinity: {type: object, refused: true, doc: Run affinity.}
      workspace: {type: object, refused: true, doc: Persistent workspaces.}
      artifactInputs: {list: object, refused: true, doc: Artifact stores.}
    rules:
      - immutable: [runtime, mode, source, env, timeout, retryPolicy, resources]
      - immutable: [sourceRevision]
      - requires: {when: [sourceRevision], then: mode.function}
      - oneWay: cancelRequested
      - requires: {when: [source.inline, mode.function], then: source.inlinePath}
      - requires: {when: [source.inlinePath], then: mode.function}
      - requires: {when: [pool], then: mode.function}
      - requires: {when: [resources.limits], then: mode.function}
  RunMode:
    doc: How the code is run.
    fields:
      task: {type: TaskMode, doc: "Once, to its end."}
      function: {type: FunctionMode, doc: "Kept warm, and called over HTTPS."}
      session: {type: object, refused: true, doc: Session mode.}
    rules:
      - exactlyOneOf: [task, function]
  TaskMode:
    doc: A program that runs once.
    fields:
      entrypoint: {type: Entrypoint, doc: The file to run. Ignored with inline source.}
      args: {list: string, assumed: [], maxItems: 256, maxLength: 8192,
        doc: "The file's arguments, or the command if there is no file."}
  FunctionMode:
    doc: A handler that is kept warm.
    fields:
      handler: {type: string, maxLength: 512,
        doc: "`module.function` in Python, or `module.*` for its tools. `file.function` in Bash."}
      interface: {type: Interface, doc: Serves the handler as a web app.}
      preload: {type: boolean, assumed: false,
        doc: "Imports the handler once, and forks each worker from that process."}
      sharedCache: {type: boolean, assumed: false,
        doc: Gives it the cache folder that the namespace's Functions share on its server.}
      idleTimeoutSeconds: {type: int32, minimum: 1,
        doc: Ends the Run after this long with no call. Never if unset.}
      isolation: {type: Isolation,
        doc: "Keeps the code apart from all else: in bubblewrap locally, and in a single-use Pod on
          a
          cluster. A Run that cannot have this fails."}
  Isolation:
    doc: What isolated code may reach. It has no host capability.
    fields:
      network: {type: boolean, default: true, doc: Whether it may open connections to others.}
  RetryPolicy:
    doc: How often a Run is tried. A failed call spends no attempt.
    fields:
      maxAttempts: {type: int32, minimum: 1, maximum: 100, assumed: 1,
        doc: "Tries in all, the first included."}
      backoff: {type: Duration, assumed: 1s,
        doc: "The wait before the second try. It doubles each time, up to $retryBackoffSeconds s."}
      retryableReasons: {list: string, assumed: [], maxItems: 32, maxLength: 128,
        doc: The reasons worth another try. All if empty.}
  RunStatus:
    doc: Where a Run is in its life.
    fields:
      phase: {type: RunPhase, default: Pending, doc: The Run's state.}
      assignedPod: {type: string, maxLength: 253, doc: The Pod that holds the Run.}
      assignedPodUID: {type: string, maxLength: 253,
        doc: Tells that Pod from a later one of the same name.}
      endpoint: {type: Endpoint, doc: "Calls this Run, and never another."}
      message: {type: string, assumed: "", maxLength: $messageChars,
        doc: "What happened last, for people."}
      startTime: {type: Time, doc: When the Pod took the Run.}
      completionTime: {type: Time, doc: When the Run ended.}
      attempt: {type: int32, minimum: 1, assumed: 1, doc: "The try that is under way, or is next."}
      retryTime: {type: Time, doc: When the next try may begin.}
      observedGeneration: {type: int64,
        doc: The generation whose `pool` the Runtime Server has applied or refused.}
      poolError: {type: string, maxLength: $messageChars,
        doc: Why it refused. The earlier settings stay in force.}
      toolsJson: {type: string, maxLength: $toolDefinitionsBytes,
        doc: "The handler's tools: a JSON array of `Tool`. As text, a schema keeps its order and its
          nulls."}
      concurrency: {type: int32,
        doc: The calls that its pool can run at once. Absent if its Runtime Server does not say.}
      isolation: {type: string, maxLength: 63,
        doc: "What isolates the Run, once it is Ready: `bubblewrap` or `pod`."}
      exitCode: {type: int32, doc: A task's exit code.}
      outputs: {map: string, assumed: {}, maxItems: $outputsKeys,
        doc: What a task wrote to its outputs file.}
      conditions: {list: Condition, key: type, assumed: [], maxItems: 16,
        doc: "`Scheduled`, `Running`, `Ready` and `Completed`."}

  FunctionSpec:
    doc: What a Function serves. A new revision replaces its Runs, and any other edit keeps them.
    fields:
      runtime: {type: LabelValue, required: true,
        revision: true, toRun: runtime, doc: The Runtime whose Pods hold the Runs.}
      source: {type: Source,
        revision: true, toRun: source, doc: The code.}
      handler: {type: string, required: true, minLength: 1, maxLength: 512,
        revision: true, toRun: mode.function.handler,
        doc: "`module.function` in Python, or `module.*` for its tools. `file.function` in Bash."}
      interface: {type: Interface,
        revision: true, toRun: mode.function.interface, doc: Serves the handler as a web app.}
      preload: {type: boolean, assumed: false, revision: true, toRun: mode.function.preload,
        doc: "Imports the handler once for each Run, and forks its workers from that process."}
      sharedCache: {type: boolean, assumed: false, revision: true, toRun: mode.function.sharedCache,
        doc: Gives it the cache folder that the namespace's Functions share on each server.}
      resources: {type: ResourceRequests, revision: true, toRun: resources,
        doc: "What each Run holds on its Pod, and may use at most."}
      public: {type: boolean, assumed: false,
        revision: false, toRun: public, doc: "Also serves the app to anyone, with no token."}
      env: {list: EnvVar, assumed: [], maxItems: $envVars,
        revision: true, toRun: env, doc: The handler's environment.}
      pool: {type: Pool, assumed: {},
        revision: false, toRun: pool, doc: The workers of each Run.}
      replicas: {type: int32, minimum: 0, maximum: $functionReplicas, default: 1,
        revision: false, toRun: false, doc: "Runs to keep Ready, spread over Pods."}
      scaling: {type: FunctionScaling, revision: false, toRun: false,
        doc: "Lets demand decide the number of Runs. Of `replicas`, only 0 then has an effect."}
      attempts: {type: int32, minimum: 1, maximum: $callAttempts, revision: false, toRun: false,
        doc: "How often a spawned call may run, if it fails or its outcome is lost. Once if unset."}
      keepInputs: {type: boolean, revision: false, toRun: false,
        doc: "Whether the record of a failed ordinary call keeps its input, for a replay."}
      canary: {type: Canary, revision: false, toRun: false,
        doc: "Gives a new revision only a share of the calls. Remove it to promote that revision."}
      restartOnChange: {type: boolean, revision: false, toRun: false,
        doc: Replaces the Runs when a value that `env` reads from a Secret or ConfigMap changes.}
    rules:
      - requires: {when: [source.inline], then: source.inlinePath}
      - requires: {when: [public], then: interface}
  FunctionStatus:
    doc: The Runs behind a Function.
    fields:
      observedGeneration: {type: int64, assumed: 0, doc: The generation that this status speaks of.}
      revision: {type: string, assumed: "", maxLength: 63,
        doc: A digest of what the current Runs are made from.}
      readyRevision: {type: string, assumed: "", maxLength: 63,
        doc: "The last revision that had a Ready Run, other than as a canary. It is kept serving
        while a later one fails."}
      canary: {type: CanaryStatus, doc: Present while `revision` is a canary of `readyRevision`.}
      replicas: {type: int32, assumed: 0, doc: Live Runs of any revision.}
      readyReplicas: {type: int32, assumed: 0, doc: Runs that take calls.}
      scaling: {type: FunctionScalingStatus, doc: "With `spec.scaling`: the last decision."}
      selector: {type: string, maxLength: 256, doc: The label selector of the Function's Runs.}
      runs: {list: FunctionRun, assumed: [], maxItems: 1000,
        doc: The Runs that are not being deleted.}
      toolsJson: {type: string, maxLength: $toolDefinitionsBytes,
        doc: "The tools of `readyRevision`, as in a Run's status."}
      endpoint: {type: Endpoint, doc: "Calls the Function, whichever Runs serve it."}
      webUrl: {type: string, maxLength: $urlChars,
        doc: Where its web app answers callers with a token.}
      publicUrl: {type: string, maxLength: $urlChars,
        doc: Where it answers anyone. Absent unless the public listener serves it.}
      conditions: {list: Condition, key: type, assumed: [], maxItems: 16,
        doc: "`Ready`: calls are served. `Updated`: by `replicas` Runs of the current revision, and
        no others. `Reconciling`: the spec is not met yet. `Stalled`: it will not be, as it
        stands."}
  FunctionScaling:
    doc: The bounds within which a Function's replicas follow its demand.
    fields:
      minReplicas: {type: int32, minimum: 0, maximum: $functionReplicas, assumed: 1,
        doc: "The Runs that stay while it is idle. With 0, a call wakes it."}
      maxReplicas: {type: int32, minimum: 1, maximum: $functionReplicas,
        doc: "The most Runs. If unset: $defaultMaxReplicas, or `minReplicas` if that is more."}
      scaleDownDelay: {type: Duration,
        doc: How long a Run stays once demand no longer needs it. $scaleDownSeconds s if unset.}
    rules:
      - ordered: [minReplicas, maxReplicas]
  FunctionScalingStatus:
    doc: How many Runs a Function should have, and why that last changed.
    fields:
      wantedReplicas: {type: int32, required: true, doc: The Runs that it should have.}
      reason: {type: string, required: true, maxLength: 63, doc: "Why, in one word."}
      message: {type: string, required: true, maxLength: $messageChars, doc: "Why, for people."}
      lastScaleTime: {type: Time, required: true, doc: When that was decided.}
      concurrency: {type: int32, doc: "The calls that one Run takes at once, as last seen."}
  FunctionRun:
    doc: One Run of a Function.
    fields:
      name: {type: Name, required: true, doc: The Run's name.}
      uid: {type: string, required: true, maxLength: 253, doc: The Run's UID.}
      revision: {type: string, required: true, maxLength: 63, doc: The revision that it runs.}
      phase: {type: RunPhase, required: true, doc: Its phase.}
      serving: {type: boolean, required: true, doc: Whether calls by name go to it.}
  Canary:
    doc: A trial of the current revision, beside the last one that was Ready.
    fields:
      percent: {type: int32, required: true, minimum: 1, maximum: 99,
        doc: Its share of the calls by name.}
  CanaryStatus:
    doc: How the trial of a canary stands.
    fields:
      percent: {type: int32, required: true,
        doc: "The share of calls that it takes now. 0 while it has no Ready Run."}
      withdrawn: {type: string, maxLength: $messageChars, doc: "Why it was withdrawn, if it was."}

  RevisionSpec:
    doc: What the Runs of one revision are made from. It cannot be changed.
    revisionOf: FunctionSpec
    fields:
      function: {type: Label, required: true, doc: The Function.}
      revision: {type: LabelValue, required: true,
        doc: "The digest that names it in statuses, replies and logs."}
      restart: {type: string, maxLength: 262144, doc: The Function's restart annotation.}
  RevisionStatus:
    doc: What became of a revision.
    fields:
      order: {type: int64, assumed: 0, doc: Higher for one that was deployed later.}
      deployTime: {type: Time, doc: When it last became the current revision.}
      served: {type: boolean, assumed: false,
        doc: "Whether it has been Ready, other than as a canary."}
      failure: {type: string, maxLength: $messageChars,
        doc: "Why it last could not load, or was withdrawn."}
      pool: {type: Pool, assumed: {}, doc: The `pool` that it last had.}
  HistoryEntry:
    doc: One kept revision of a Function.
    fields:
      revision: {type: string, required: true, doc: Its digest.}
      deployTime: {type: Time, required: true, doc: When it last became the current revision.}
      state: {type: string, required: true,
        doc: "`Serving`, `Canary`, `Starting`, `Failed`, `Withdrawn`, `Idle` or `Replaced`."}
      percent: {type: int32, required: true, doc: The share of calls by name that it takes now.}
      changes: {list: string, required: true,
        doc: "How it differs from the one before it, in words. No variable's value is shown."}
      failure: {type: string, doc: "Why it could not load, or was withdrawn."}
  History:
    doc: The kept revisions of a Function, the newest first.
    fields:
      items: {list: HistoryEntry, required: true, doc: The revisions.}

  RuntimeSpec:
    doc: The Pods to keep warm.
    fields:
      template: {type: PodTemplate, required: true, doc: "The Pod, to which runtimed is added."}
      builtin: {type: Language,
        doc: "Runs warmrun's own Runtime Server. If unset, the image brings one that listens on
        `port`."}
      port: {type: int32, minimum: 1, maximum: 65535, default: 9091,
        doc: Where a custom Runtime Server listens.}
      replicas: {type: int32, minimum: 0, default: 1,
        doc: "The number of Pods, unless `scaling` is set. warmrun's scaler never writes it."}
      scaling: {type: RuntimeScaling, doc: Lets the number of Pods follow the Runs.}
      daemonImage: {type: string, maxLength: $urlChars,
        doc: The image of runtimed. The chart's if unset.}
      capacity: {type: Capacity, assumed: {}, doc: What each Pod offers.}
      workspace: {type: object, doc: A volume source for `/workspace`. An emptyDir if unset.}
      hostCapabilities: {list: HostCapability, assumed: [], maxItems: 16,
        doc: What handlers may ask of the host.}
      exportLogs: {type: boolean, assumed: true,
        doc: Whether what Runs print also goes to the stdout of the built-in Runtime Server.}
      isolation: {type: SingleUsePods, assumed: {}, doc: The Pods of isolated Runs.}
      artifactStore: {type: object, refused: true, doc: Artifact stores.}
  SingleUsePods:
    doc: Pods beside the `replicas`. Each holds one isolated Run, and is deleted after it.
    fields:
      warmPods: {type: int32, minimum: 0, assumed: 0,
        doc: "How many wait, unused. With none, each isolated Run waits for a Pod to start."}
      maxPods: {type: int32, minimum: 0, assumed: $singleUsePods,
        doc: "How many there may be, used or not. With 0, no isolated Run can start."}
  RuntimeScaling:
    doc: The bounds within which a Runtime's Pods follow its Runs.
    fields:
      minReplicas: {type: int32, minimum: 0, assumed: 1,
        doc: "The Pods that stay while it has no Run. With 0, a Run wakes it."}
      maxReplicas: {type: int32, minimum: 1,
        doc: "The most Pods. If unset: $defaultMaxPods, or `minReplicas` if that is more."}
      headroom: {type: int32, minimum: 0, maximum: 10000, assumed: 1,
        doc: "How much of `runs` it keeps free, as long as it has any Run."}
      scaleDownDelay: {type: Duration,
        doc: How long a Pod stays once it is no longer needed. $podScaleDownSeconds s if unset.}
    rules:
      - ordered: [minReplicas, maxReplicas]
  CapacityTotals:
    doc: "Capacity, summed over a Runtime's Pods."
    fields:
      runs: {type: int32, required: true, doc: Units of `runs`.}
      others: {map: int64, assumed: {}, maxItems: 32,
        doc: "The other resources, by name. `memory` is in bytes."}
  Capacity:
    doc: What one Pod offers to Runs.
    fields:
      resources: {map: Quantity, assumed: {}, maxItems: 32,
        doc: Amounts by name. `runs` is $defaultRunsPerPod if absent.}
  PodTemplate:
    doc: A Kubernetes Pod template.
    fields:
      metadata: {type: object, doc: Labels and annotations for the Pods.}
      spec: {type: PodSpec, required: true, doc: The Pod.}
  PodSpec:
    doc: A Kubernetes Pod spec.
    open: true
    fields:
      containers: {list: Container, required: true, minItems: 1, maxItems: 16,
        doc: The first is the Runtime Server.}
      restartPolicy: {type: RestartPolicy, doc: How containers restart.}
      ephemeralContainers: {list: object, refused: true, doc: Ephemeral containers.}
    rules:
      - firstNamed: {list: containers, name: runtime}
  Container:
    doc: A Kubernetes container.
    open: true
    fields:
      name: {type: Label, required: true, doc: Its name.}
      image: {type: string, required: true, minLength: 1, maxLength: $urlChars, doc: Its image.}
  RuntimeStatus:
    doc: The state of a Runtime's Pods.
    fields:
      observedGeneration: {type: int64, assumed: 0, doc: The generation that this status speaks of.}
      wantedReplicas: {type: int32,
        doc: "The Pods that it should have, by `replicas` or `scaling`."}
      replicas: {type: int32, assumed: 0,
        doc: "Its Pods, less those that are being deleted and those of isolated Runs."}
      readyReplicas: {type: int32, assumed: 0, doc: Pods that are ready.}
      updatedReplicas: {type: int32, assumed: 0, doc: Pods of the current template.}
      selector: {type: string, maxLength: 256, doc: The label selector of those Pods.}
      used: {type: CapacityTotals, doc: The capacity that Runs hold on them.}
      free: {type: CapacityTotals, doc: The capacity that is left on those that take new Runs.}
      conditions: {list: Condition, key: type, assumed: [], maxItems: 16,
        doc: "`Ready`: it takes Runs. `Updated`: no Pod is of an earlier template. `Scaled`: it has
        the Pods that it wants. `Reconciling`: it is rolling, or waits for its first Pod. `Stalled`:
        that has stopped."}

  ScheduleSpec:
    doc: Which Function to call, when, and with what.
    fields:
      function: {type: Label, required: true, doc: A Function of the same namespace.}
      cron: {type: string, required: true, minLength: 1, maxLength: 512,
        doc: "Five fields, such as `30 2 * * MON-FRI`, or a name such as `@daily`."}
      timeZone: {type: string, minLength: 1, maxLength: 64, assumed: UTC,
        doc: "The zone of the rule's times, such as `Europe/Paris`."}
      tool: {type: ToolName, doc: The tool to call. It may be absent if there is only one.}
      input: {type: any, doc: The event of each call.}
      suspend: {type: boolean, assumed: false,
        doc: Whether to leave out every tick. They are not made up for later.}
      overlap: {type: Overlap, assumed: Skip, doc: What to do while an earlier call has not ended.}
      missedTicks: {type: MissedTicks, assumed: Latest,
        doc: What to do about ticks that are over $scheduleLateSeconds s late.}
  ScheduleStatus:
    doc: Where a Schedule stands, and how its calls went.
    fields:
      state: {type: ScheduleState, default: Pending, doc: Whether its ticks make calls.}
      message: {type: string, maxLength: $messageChars, doc: "What is wrong, if anything."}
      observedGeneration: {type: int64, doc: The generation that this describes.}
      rule: {type: string, doc: The rule and its time zone in words.}
      nextTime: {type: Time, doc: The next tick.}
      dueTime: {type: Time, doc: A tick whose call is being spawned.}
      lastTime: {type: Time, doc: The last tick that made a call.}
      activeCalls: {list: CallId, assumed: [], maxItems: $scheduleActiveCalls,
        doc: Its calls that have not ended.}
      lastCall: {type: CallId, doc: The call that ended last.}
      lastResult: {type: CallPhase, doc: How that call ended.}
      lastSkip: {type: string, maxLength: $messageChars,
        doc: "The last tick that made no call, and why."}
      trigger: {type: string, doc: The last value of the trigger annotation that was acted on.}
      triggeredCall: {type: CallId,
        doc: The call that it made. If there is none then see `lastSkip`.}

  InvokeResult:
    doc: What a call returned.
    fields:
      invocationId: {type: InvocationId, required: true, doc: The ID of the call.}
      output: {type: any, required: true, doc: What the handler returned.}
      contentType: {type: string, doc: "`application/octet-stream` if `output` is base64 of bytes."}
      outputs: {map: string, assumed: {}, doc: What the call wrote to its outputs file.}
      logs: {type: string, assumed: "", doc: The tail of what the call printed.}
      revision: {type: string,
        doc: "The revision that answered. It travels as `X-Kruntime-Revision`, from which the SDKs
        fill it in."}
  CallRecord:
    doc: What is known of a spawned call, or of an ordinary one that failed.
    fields:
      id: {type: CallId, required: true, doc: Finds the record again.}
      invocationId: {type: InvocationId, required: true, doc: Names the call in logs.}
      function: {type: Name, required: true, doc: The Function.}
      phase: {type: CallPhase, required: true, doc: Where the call is in its life.}
      origin: {type: CallOrigin, required: true, doc: How it came to have a record.}
      submitter: {type: string, required: true, doc: The name of whoever made the call.}
      tool: {type: string, doc: The tool that it calls.}
      priority: {type: int32, assumed: 0, doc: Higher leaves the queue sooner.}
      timeout: {type: number, doc: The seconds that it may run.}
      replayOf: {type: CallId, doc: The call that it repeats.}
      attempts: {type: int32, required: true, doc: How often it may have run so far.}
      revision: {type: string, doc: The revision that it was last sent to.}
      cancelRequested: {type: boolean, assumed: false, doc: Whether somebody asked to cancel it.}
      obstacle: {type: string, doc: "While it is queued: why no Run can take it. Only in a `get`."}
      creationTime: {type: Time, required: true, doc: When it was accepted.}
      startTime: {type: Time, doc: The start time that it was given.}
      dispatchTime: {type: Time, doc: When it was last sent to a Run.}
      completionTime: {type: Time, doc: When it ended.}
      input: {type: any, doc: "Its input, if that was asked for and is kept."}
      output: {type: any,
        doc: "What the handler returned, or a generator's items as a list. Absent in a list."}
      contentType: {type: string, doc: "`application/octet-stream` if `output` is base64 of bytes."}
      outputs: {map: string, assumed: {}, doc: What the call wrote to its outputs file.}
      logs: {type: string, assumed: "", doc: "If it succeeded, the tail of what it printed."}
      error: {type: Problem,
        doc: "Why it did not succeed. Before its end, why the last try did not."}
  CallRecordList:
    doc: A page of call records, the newest first.
    fields:
      items: {list: CallRecord, required: true, doc: "The records, without inputs and outputs."}
      metadata: {type: CallListMeta, required: true, doc: Where the next page begins.}
  CallListMeta:
    doc: Where a page of call records ends.
    fields:
      continue: {type: string, doc: Asks for the next page. Absent on the last one.}
  Tool:
    doc: A function that takes its arguments by name. The fields are spelt as in MCP.
    fields:
      name: {type: string, required: true, doc: "Its name. In a namespace's list, `FUNCTION_TOOL`."}
      description: {type: string, required: true, doc: Its docstring.}
      inputSchema: {type: object, required: true, doc: The JSON Schema of its input.}
      outputSchema: {type: object,
        doc: "That of its output or of one item, which need not be an object. Absent with no hint."}
      annotations: {type: ToolAnnotations, doc: What its author says of it.}
      streams: {type: boolean, doc: Whether it is a generator.}
  ToolAnnotations:
    doc: Hints for an agent. warmrun acts on none of them.
    fields:
      title: {type: string, doc: A name for people.}
      readOnlyHint: {type: boolean, doc: It changes nothing.}
      idempotentHint: {type: boolean, doc: The same call again has no further effect.}
      destructiveHint: {type: boolean, doc: It may delete or overwrite.}
      openWorldHint: {type: boolean, doc: "It reaches outside, as a web search does."}
  ToolList:
    doc: Tools, in the order of their definition.
    fields:
      items: {list: Tool, required: true, doc: The tools.}
  Problem:
    doc: Why a request failed, as in RFC 9457.
    fields:
      code: {type: string, required: true, doc: The error's name.}
      status: {type: int32, required: true, doc: The HTTP status.}
      detail: {type: string, required: true, doc: "The cause, for people."}
      executed: {type: Executed, required: true, doc: Whether the handler ran.}
      invocationId: {type: string, doc: The ID of the call.}
      errorType: {type: string, doc: The class of the handler's exception.}
      traceback: {type: string, doc: The user's frames.}
      logs: {type: string, doc: The tail of what the call printed.}
  StreamEvent:
    doc: One line of a streamed reply. Items come first, then exactly one `end` or `error`.
    fields:
      type: {type: string, required: true, doc: "`item`, `end` or `error`."}
      output: {type: any, doc: "In an item: what the generator yielded."}
      contentType: {type: string,
        doc: "In an item: `application/octet-stream` if `output` is base64 of bytes."}
      invocationId: {type: InvocationId, doc: "At the end: the ID of the call."}
      outputs: {map: string, assumed: {},
        doc: "At the end: what the call wrote to its outputs file."}
      logs: {type: string, assumed: "", doc: "At the end: the tail of what the call printed."}
      revision: {type: string, doc: "At the end: as in `InvokeResult`."}
      error: {type: Problem, doc: "In an error: the cause."}
  LogLine:
    doc: One line that a Run printed.
    fields:
      time: {type: Time, required: true, doc: When the server read it.}
      run: {type: string, required: true, doc: The Run's name.}
      stream: {type: string, required: true,
        doc: "`stdout`, `stderr`, or `system` for what warmrun says about the Run."}
      message: {type: string, required: true, doc: "The line, without its end."}
      invocationId: {type: string, doc: The call that printed it.}
      revision: {type: string, doc: The revision of the Run's Function.}
  ListMeta:
    doc: Where a list stands in the store's history.
    fields:
      resourceVersion: {type: string, required: true, doc: A watch from here misses nothing.}
      continue: {type: string, doc: Asks for the next page. Absent on the last one.}
  Values:
    doc: The content of a Secret or ConfigMap. It replaces what was there.
    fields:
      runtimes: {list: LabelValue, required: true, maxItems: 32,
        doc: The Runtimes whose Runs may read it.}
      values: {map: string, keys: ValueKey, required: true, maxItems: $envVars,
        maxLength: $envValueChars, doc: The values by key.}
      addOnly: {type: boolean,
        doc: "Keeps the values that are there, and answers `Conflict` if one would change."}
  StoredValues:
    doc: A Secret or ConfigMap, without its values.
    fields:
      name: {type: Name, required: true, doc: Its name.}
      version: {type: string, required: true, doc: Changes only when the content does.}
  Health:
    doc: The answer of a probe.
    fields:
      status: {type: string, required: true, doc: Always `ok`.}

  WorkerCounts:
    doc: A pool's workers, by state.
    fields:
      total: {type: int32, required: true, doc: Workers that have started.}
      running: {type: int32, required: true, doc: Workers with at least one call.}
      busy: {type: int32, required: true, doc: Workers that can take no further call.}
      idle: {type: int32, required: true, doc: Workers with no call.}
      pending: {type: int32, required: true, doc: Workers that are starting.}
      unresponsive: {type: int32, assumed: 0, doc: Idle workers that have not answered a ping.}
  ResponseTime:
    doc: How long recent calls took, in milliseconds.
    fields:
      avg: {type: number, required: true, doc: The mean.}
      p50: {type: number, required: true, doc: The median.}
      p95: {type: number, required: true, doc: The 95th percentile.}
      p99: {type: number, required: true, doc: The 99th percentile.}
  Histogram:
    doc: How long all calls since registration took, in seconds.
    fields:
      bounds: {list: number, required: true, doc: "The upper bound of each bucket, rising."}
      counts: {list: int64, required: true,
        doc: "The calls in each bucket, and last those above every bound. Not cumulative."}
      sum: {type: number, required: true, doc: The time of all those calls.}
  ServiceMetrics:
    doc: The metrics of one Run's pool.
    fields:
      runUid: {type: string, required: true, doc: The Run's UID.}
      namespace: {type: string, required: true, doc: The Run's namespace.}
      run: {type: string, required: true, doc: The Run's name.}
      function: {type: string, doc: The Function that it serves.}
      revision: {type: string, doc: The revision of that Function.}
      workers: {type: WorkerCounts, required: true, doc: Its workers.}
      queueLength: {type: int32, required: true, doc: Calls that wait for a worker.}
      responseTime: {type: ResponseTime, required: true, doc: How long recent calls took.}
      rps: {type: number, required: true, doc: Recent calls per second.}
      errorRate: {type: number, required: true,
        doc: "The share of recent calls that failed, from 0 to 1."}
      crashCount: {type: int64, required: true, doc: Workers that died unasked.}
      totalRequests: {type: int64, required: true, doc: Calls since registration.}
      failures: {map: int64, required: true, doc: "Failed calls since registration, by error code."}
      startups: {map: int64, required: true,
        doc: "Starts of workers since registration, by outcome: `ready`, `error` or `timeout`."}
      duration: {type: Histogram, required: true, doc: How long the calls that have ended took.}
      minWorkers: {type: int32, required: true, doc: The setting in force.}
      maxWorkers: {type: int32, required: true, doc: The setting in force.}
      memoryBytes: {type: int64, assumed: 0,
        doc: "The memory of its processes, with shared pages counted once."}
      memoryLimitBytes: {type: int64, assumed: 0, doc: "Its memory limit, or 0 if it has none."}
      memoryKills: {type: int64, assumed: 0, doc: Workers that were killed at that limit.}
  RuntimeMetrics:
    doc: The metrics of a set of pools.
    fields:
      totalServices: {type: int32, required: true, doc: Registered Runs.}
      totalWorkers: {type: int32, required: true, doc: Their workers.}
      totalRequests: {type: int64, required: true, doc: Their calls.}
      services: {list: ServiceMetrics, required: true, doc: One entry for each Run.}
      functions: {list: FunctionTraffic, assumed: [],
        doc: The Functions that scale or have a canary. Empty while the controller is away.}
  FunctionTraffic:
    doc: What all gateways and dispatchers together ask of a Function.
    fields:
      name: {type: string, required: true, doc: The Function.}
      demand: {type: number, required: true,
        doc: "Its calls at once, averaged over time: running, waiting, refused and spawned."}
      readyReplicas: {type: int32, required: true, doc: Runs that take calls.}
      scaling: {type: FunctionScalingStatus, doc: "If it scales: the last decision."}
      revisions: {list: RevisionTraffic, required: true, doc: Those that were called recently.}
  RevisionTraffic:
    doc: The recent calls of one revision.
    fields:
      revision: {type: string, required: true, doc: The revision.}
      role: {type: string, doc: "While its Function has a canary: `canary` or `stable`."}
      rps: {type: number, required: true, doc: Calls per second.}
      errorRate: {type: number, required: true,
        doc: "The share that failed by the revision's fault, from 0 to 1."}
      meanMs: {type: number, required: true, doc: Their mean time in milliseconds.}

  EvaluationRequest:
    doc: A call of a KRM function.
    fields:
      image: {type: ImageName, required: true, doc: The function.}
      resourceList: {type: string, required: true, doc: "Its input, as YAML or JSON text."}
      allowFailure: {type: boolean, assumed: false,
        doc: "Answer 200 even if the function fails, with its output and exit code."}
  EvaluationResult:
    doc: What a KRM function returned.
    fields:
      resourceList: {type: string, required: true, doc: Its output.}
      log: {type: string, required: true, doc: The tail of what it wrote to stderr.}
      evaluator: {type: EvaluatorKind, required: true, doc: What ran it.}
      exitCode: {type: int32, required: true, doc: "0, unless the request allowed a failure."}
  FunctionConfigSpec:
    doc: How one KRM function is evaluated.
    fields:
      image: {type: string, required: true, minLength: 1, maxLength: 253,
        doc: "The image's last path segment, without registry or tag."}
      prefixes: {list: string, assumed: [],
        doc: "The registry paths that it may come from. An empty one is the default prefix, and none
        means any."}
      goExecutor: {type: GoExecutor, doc: Maps tags to a built-in.}
      binaryExecutor: {type: BinaryExecutor, doc: Maps tags to an executable.}
      podExecutor: {type: PodExecutor, doc: Tunes the function's Pods.}
    rules:
      - atLeastOneOf: [goExecutor, binaryExecutor, podExecutor]
  GoExecutor:
    doc: A built-in that stands in for an image.
    fields:
      tags: {list: string, required: true, minItems: 1, doc: Tags or version constraints.}
      id: {type: string, doc: The built-in. `spec.image` if unset.}
  BinaryExecutor:
    doc: An executable that stands in for an image.
    fields:
      tags: {list: string, required: true, minItems: 1, doc: Tags or version constraints.}
      path: {type: string, required: true, minLength: 1,
        doc: "Absolute, or inside the functions folder."}
  PodExecutor:
    doc: The Pods of an image. The evaluator's settings fill in what is unset or 0.
    fields:
      tags: {list: string, assumed: [],
        doc: "The first is started ahead of any call, with the first prefix."}
      timeToLive: {type: string, doc: "How long a Pod may stay idle, such as `30m`."}
      maxParallelExecutions: {type: int32, minimum: 0, assumed: 0, doc: The most Pods.}
      preferredMaxQueueLength: {type: int32, minimum: 0, assumed: 0,
        doc: The calls in each Pod at which another Pod starts.}
      templateOverrides: {type: TemplateOverrides, assumed: {}, doc: Changes to the Pod.}
  TemplateOverrides:
    doc: Changes to the Pod of a KRM function.
    fields:
      serviceAccountName: {type: string,
        doc: The Pod's ServiceAccount. Without one it gets no token.}
      securityContext: {type: object, doc: Merged into the Pod's security context.}
      initContainer: {type: ContainerOverrides, assumed: {},
        doc: Changes to the container that copies the wrapper.}
      container: {type: ContainerOverrides, assumed: {}, doc: Changes to the function's container.}
  ContainerOverrides:
    doc: Changes to a container.
    fields:
      resources: {type: object, doc: Its requests and limits.}
      env: {list: object, doc: Its environment variables.}
      envFrom: {list: object, doc: Its sources of environment variables.}
  FunctionConfigStatus:
    doc: Who has applied a FunctionConfig.
    fields:
      apiServerObservedGeneration: {type: int64, doc: Written only by Porch.}
      controllerObservedGeneration: {type: int64, doc: Written only by Porch.}
      functionRunnerObservedGeneration: {type: int64,
        doc: The generation that the evaluator has read.}
      error: {type: string, doc: Why the object is ignored.}

resources:
  Run:
    doc: One task, or one registration of a function on one Pod.
    apiVersion: kruntimes.io/v1alpha1
    plural: runs
    shortNames: [rn]
    deletion: It stays visible until its Pod has let go of it.
    columns: {Phase: status.phase, Assigned Pod: status.assignedPod, Runtime: spec.runtime}
    table: {Phase: status.phase, Mode: spec.mode, Runtime: spec.runtime}
    example:
      runtime: python
      mode: {function: {handler: hello.handler}}
      source: {inlinePath: hello.py, inline: "def handler(event):\n    return event\n"}
  Function:
    doc: A stable name and URL over Runs, which are its versions.
    apiVersion: kruntimes.io/v1alpha1
    plural: functions
    shortNames: [fn]
    name: Label
    deletion: Its Runs go after it.
    scale: {spec: spec.replicas, status: status.replicas, selector: status.selector}
    columns: {Ready: status.readyReplicas, Replicas: spec.replicas, Runtime: spec.runtime,
      Revision: status.revision, State: "status.conditions[Updated].reason"}
    table: {Ready: status.readyReplicas/spec.replicas, State: "status.conditions[Updated].reason",
      Runtime: spec.runtime}
    example:
      runtime: python
      handler: hello.handler
      source: {inlinePath: hello.py, inline: "def handler(event):\n    return event\n"}
  Revision:
    doc: One version of a Function's code and environment. Its Function makes and prunes it.
    apiVersion: kruntimes.io/v1alpha1
    plural: revisions
    serves: [get, list, watch]
    columns: {Function: spec.function, Deployed: status.deployTime, Served: status.served}
    example:
      function: hello
      revision: a8c9171c2e
      runtime: python
      handler: hello.handler
      source: {inlinePath: hello.py, inline: "def handler(event):\n    return event\n"}
  Runtime:
    doc: A set of warm Pods that take Runs.
    apiVersion: kruntimes.io/v1alpha1
    plural: runtimes
    shortNames: [rt]
    name: RuntimeName
    serves: [get, list]
    scale: {spec: spec.replicas, status: status.replicas, selector: status.selector}
    columns: {Image: "spec.template.spec.containers[0].image", Replicas: spec.replicas,
      Ready: status.readyReplicas, Wanted: status.wantedReplicas, Used: status.used.runs,
      Free: status.free.runs}
    table: {Ready: status.readyReplicas/status.wantedReplicas, Used: status.used.runs,
      Free: status.free.runs}
    example:
      builtin: python
      template: {spec: {containers: [{name: runtime, image: example.com/warmrun:1}]}}
  Schedule:
    doc: Spawns a call of a Function at each tick of a cron rule.
    apiVersion: kruntimes.io/v1alpha1
    plural: schedules
    createErrors: [Unsupported]
    deletion: Calls that it has spawned go on.
    columns: {Function: spec.function, State: status.state, Rule: status.rule,
      Next: status.nextTime, Last Result: status.lastResult}
    example: {function: hello, cron: 30 2 * * *, timeZone: Europe/Paris}
  FunctionConfig:
    doc: Says how a KRM function is evaluated. The fields are those of Porch.
    apiVersion: config.porch.kpt.dev/v1alpha1
    plural: functionconfigs
    external: true
    columns: {Server Applied: status.apiServerObservedGeneration,
      FnRunner Applied: status.functionRunnerObservedGeneration,
      Controller Applied: status.controllerObservedGeneration}
    example:
      image: set-labels
      binaryExecutor: {tags: [v0.2], path: set-labels}

machines:
  Run:
    doc: The life of a Run.
    resource: Run
    reasons: RunReason
    neverRetried: [Cancelled, Timeout, IdleTimeout, OutputsInvalid, OutputsTooLarge]
    initial: Pending
    phases:
      Pending: Waits for a Pod with room.
      Scheduled: Has a Pod, which has not taken it yet.
      Running: A task runs, or a function is being prepared and registered.
      Ready: The function takes calls.
      Succeeded: The task exited with code 0.
      Failed: The last attempt failed.
      Timeout: The lifetime or the idle time ran out.
      Cancelled: A user ended it.
    terminal: [Succeeded, Failed, Timeout, Cancelled]
    sets:
      holdingCapacity: [Scheduled, Running, Ready]
    actors:
      scheduler: Gives each pending Run a Pod.
      owner: The runtimed of the assigned Pod.
      recovery: Acts for an owner that is fenced off.
    ownLoops:
      scheduler: warmrun.control.runs.scheduler.Scheduler
      owner: warmrun.runtimed.owner.Owner
      recovery: warmrun.control.runs.recovery.BehindFence
    # Every move sets these conditions, unless it says otherwise.
    conditions: {Ready: false}
    transitions:
      - event: Withdrawn
        doc: The Run was cancelled before it had a Pod.
        by: scheduler
        from: [Pending]
        to: Cancelled
        priority: 30
        reason: Cancelled
        stamps: [completionTime]
        conditions: {Completed: false}
      - event: Assigned
        doc: A ready Pod has room.
        by: scheduler
        from: [Pending]
        to: Scheduled
        priority: 20
        reason: Assigned
        sets: [assignedPod, assignedPodUID]
        clears: [retryTime]
        conditions: {Scheduled: true}
      - event: Unschedulable
        doc: No Pod can take the Run yet.
        by: scheduler
        from: [Pending]
        to: Pending
        priority: 10
        warning: true
        conditions: {Scheduled: false}
      - event: Cancelled
        doc: The Run was cancelled, and its Pod has let go of it.
        by: owner
        from: [Scheduled, Running, Ready]
        to: Cancelled
        priority: 120
        reason: Cancelled
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Declined
        doc: The Pod is full or draining.
        by: owner
        from: [Scheduled]
        to: Pending
        priority: 110
        reason: Declined
        clears: [assignedPod, assignedPodUID]
        conditions: {Scheduled: false}
      - event: Claimed
        doc: The Pod takes the Run.
        by: owner
        from: [Scheduled]
        to: Running
        priority: 100
        reason: Claimed
        sets: [attempt]
        stamps: [startTime]
        conditions: {Running: true}
      - event: Succeeded
        doc: The task exited with code 0.
        by: owner
        from: [Running]
        to: Succeeded
        priority: 90
        reason: RunCompleted
        sets: [exitCode, outputs]
        stamps: [completionTime]
        conditions: {Running: {status: false, reason: Completed}, Completed: true}
      - event: Expired
        doc: The lifetime or the idle time ran out.
        by: owner
        from: [Running, Ready]
        to: Timeout
        priority: 80
        warning: true
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Registered
        doc: The Runtime Server has loaded the handler.
        by: owner
        from: [Running]
        to: Ready
        priority: 70
        reason: FunctionRegistered
        sets: ["endpoint?", "toolsJson?", "isolation?", "concurrency?", "observedGeneration?"]
        conditions: {Ready: true}
      - event: BackedOff
        doc: The attempt failed, and the retry policy allows another.
        by: owner
        from: [Running, Ready]
        to: Running
        priority: 60
        warning: true
        sets: [attempt, retryTime]
        conditions: {Running: false}
      - event: Failed
        doc: The last attempt failed.
        by: owner
        from: [Running, Ready]
        to: Failed
        priority: 50
        warning: true
        sets: ["exitCode?"]
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Retried
        doc: The wait before the next attempt is over.
        by: owner
        from: [Running]
        to: Running
        priority: 40
        reason: Retrying
        clears: [retryTime]
        conditions: {Running: true}
      - event: RegistrationLost
        doc: A restart lost the registration. Making it again spends no attempt.
        by: owner
        from: [Ready]
        to: Running
        priority: 30
        reason: Reregistering
      - event: Reconfigured
        doc: The Runtime Server has applied or refused an edit of `pool`.
        by: owner
        from: [Ready]
        to: Ready
        priority: 20
        reason: FunctionRegistered
        sets: [observedGeneration, "poolError?", "concurrency?"]
        conditions: {Ready: true}
      - event: ReloadFailed
        doc: A Run that has been Ready could not be loaded again. Trying again spends no attempt.
        by: owner
        from: [Running]
        to: Running
        priority: 15
        warning: true
      - event: Progressed
        doc: A slow step has begun, such as installing dependencies.
        by: owner
        from: [Running]
        to: Running
        priority: 10
        reason: Preparing
      - event: Abandoned
        doc: The Run was cancelled, and its Pod is lost.
        by: recovery
        from: [Scheduled, Running, Ready]
        to: Cancelled
        priority: 30
        reason: Cancelled
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}
      - event: Requeued
        doc: The Pod is lost, and the Run had not begun or may be tried again.
        by: recovery
        from: [Scheduled, Running, Ready]
        to: Pending
        priority: 20
        warning: true
        sets: [attempt, "retryTime?"]
        clears: [assignedPod, assignedPodUID, startTime]
        conditions: {Scheduled: false, Running: false}
      - event: Lost
        doc: The Pod is lost, and no attempt is left.
        by: recovery
        from: [Running, Ready]
        to: Failed
        priority: 10
        warning: true
        stamps: [completionTime]
        conditions: {Running: false, Completed: false}

  Call:
    doc: The life of a spawned call.
    initial: Queued
    phases:
      Queued: Waits for its start time, or for a Run with room.
      Running: Belongs to a Run.
      Succeeded: The handler returned.
      Failed: The handler failed, or refused the input.
      Unknown: It may have run, but it timed out, or its worker, server or Pod was lost.
      Cancelled: It was cancelled, or its Function was deleted.
      Expired: No Run took it in time.
    terminal: [Succeeded, Failed, Unknown, Cancelled, Expired]
    actors:
      caller: Whoever may cancel the call.
      dispatcher: The dispatcher that holds the Function's lease.
    transitions:
      - {event: Withdrawn, by: caller, from: [Queued], to: Cancelled,
        doc: It was cancelled while it waited.}
      - {event: Claimed, by: dispatcher, from: [Queued], to: Running, doc: A Run has room for it.}
      - {event: Expired, by: dispatcher, from: [Queued], to: Expired, doc: It has waited too long.}
      - {event: Refused, by: dispatcher, from: [Running], to: Queued,
        doc: "It provably did not run, which spends no attempt."}
      - {event: Retried, by: dispatcher, from: [Running], to: Queued,
        doc: "It did not succeed, and the Function's `attempts` allows another."}
      - {event: Succeeded, by: dispatcher, from: [Running], to: Succeeded,
        doc: The handler returned.}
      - {event: Failed, by: dispatcher, from: [Running], to: Failed,
        doc: "Its last attempt failed, or no Run would ever take its input."}
      - {event: Lost, by: dispatcher, from: [Running], to: Unknown,
        doc: Nobody knows how its last attempt ended.}
      - {event: Stopped, by: dispatcher, from: [Queued, Running], to: Cancelled,
        doc: "It was cancelled while it ran, or its Function was deleted."}

  Worker:
    doc: The life of a worker process.
    initial: Pending
    phases:
      Pending: Forked, and importing the handler.
      Idle: Ready, with no call.
      Running: Has at least one call.
      Retiring: Finishes its calls, and takes no new one.
      Terminating: Has been told to stop.
      Stopped: Exited when told to.
      Failed: Could not start, or died unasked.
    terminal: [Stopped, Failed]
    actors:
      pool: The pool that forked it.
    transitions:
      - {event: Loaded, by: pool, from: [Pending], to: Idle, doc: The handler is imported.}
      - {event: Dispatched, by: pool, from: [Idle, Running], to: Running, doc: It was given a call.}
      - {event: Emptied, by: pool, from: [Running], to: Idle, doc: Its last call ended.}
      - {event: Retired, by: pool, from: [Running], to: Retiring,
        doc: It is to go once its calls end.}
      - {event: Dismissed, by: pool, from: [Pending, Idle, Running, Retiring], to: Terminating,
        doc: It is to go now.}
      - {event: Exited, by: pool, from: [Terminating], to: Stopped, doc: Its process is gone.}
      - {event: Crashed, by: pool, from: [Pending, Idle, Running, Retiring], to: Failed,
        doc: Its process died unasked.}

errors:
  InvalidRequest: {status: 400, grpc: INVALID_ARGUMENT, executed: "no",
    doc: "The body, a header or a parameter is malformed."}
  Unauthenticated: {status: 401, grpc: UNAUTHENTICATED, executed: "no",
    doc: "The bearer token is missing, wrong or expired."}
  Forbidden: {status: 403, grpc: PERMISSION_DENIED, executed: "no",
    doc: The caller may not do this.}
  NotFound: {status: 404, grpc: NOT_FOUND, executed: "no", doc: There is no such object or route.}
  UnknownTool: {status: 404, grpc: INVALID_ARGUMENT, executed: "no", everyReplica: true,
    doc: The handler has no tool of that name.}
  MethodNotAllowed: {status: 405, grpc: UNIMPLEMENTED, executed: "no",
    doc: The route does not take this method.}
  RequestTimeout: {status: 408, grpc: DEADLINE_EXCEEDED, executed: "no",
    doc: The request arrived too slowly.}
  AlreadyExists: {status: 409, grpc: ALREADY_EXISTS, executed: "no", doc: The name is taken.}
  Conflict: {status: 409, grpc: FAILED_PRECONDITION, executed: "no",
    doc: The object has changed since it was read.}
  WatchExpired: {status: 410, grpc: OUT_OF_RANGE, executed: "no",
    doc: The watch began too far back. List again.}
  RequestTooLarge: {status: 413, grpc: INVALID_ARGUMENT, executed: "no",
    doc: The body is over its limit.}
  UnsupportedMediaType: {status: 415, grpc: INVALID_ARGUMENT, executed: "no",
    doc: The body is not JSON.}
  InvalidInput: {status: 422, grpc: INVALID_ARGUMENT, executed: "no", everyReplica: true,
    doc: The input does not match the tool's parameters.}
  IdempotencyKeyReused: {status: 422, grpc: INVALID_ARGUMENT, executed: "no",
    doc: The `Idempotency-Key` names a call with another input.}
  NotReplayable: {status: 409, grpc: FAILED_PRECONDITION, executed: "no",
    doc: "The call has not ended, or its input was not kept."}
  CallExpired: {status: 504, grpc: DEADLINE_EXCEEDED, executed: "no",
    doc: No Run took a spawned call in time. Only its record holds this.}
  DatabaseUnavailable: {status: 503, grpc: UNAVAILABLE, executed: "no", retryAfter: 1,
    doc: The database of call records cannot be used. Nothing was written.}
  DatabaseFull: {status: 507, grpc: RESOURCE_EXHAUSTED, executed: "no",
    doc: The disk of that database is full. Nothing was written.}
  Busy: {status: 429, grpc: RESOURCE_EXHAUSTED, executed: "no", retryAfter: 1,
    doc: "The Run or the server is at its limit, and has no queue."}
  QueueFull: {status: 429, grpc: RESOURCE_EXHAUSTED, executed: "no", retryAfter: 1,
    doc: The Run's queue is full.}
  HeadersTooLarge: {status: 431, grpc: INVALID_ARGUMENT, executed: "no",
    doc: The request line and headers are over their limit.}
  Unsupported: {status: 501, grpc: UNIMPLEMENTED, executed: "no",
    doc: The call needs a feature that the Run's Pod lacks.}
  NotReady: {status: 503, grpc: FAILED_PRECONDITION, executed: "no",
    doc: "The Run is starting, draining or over."}
  OwnerUnreachable: {status: 503, grpc: UNAVAILABLE, executed: "no",
    doc: The Pod that holds the Run cannot be reached.}
  QueueTimeout: {status: 503, grpc: UNAVAILABLE, executed: "no", doc: No worker came free in time.}
  StartupFailed: {status: 503, grpc: UNAVAILABLE, executed: "no",
    doc: No worker could load the handler.}
  AuthorizationUnavailable: {status: 503, grpc: UNAVAILABLE, executed: "no",
    doc: The caller's rights could not be checked.}
  StoreUnavailable: {status: 503, grpc: UNAVAILABLE, executed: unknown,
    doc: Objects cannot be read or written. A write may have been applied.}
  HandlerError: {status: 500, grpc: INTERNAL, executed: "yes", handler: true,
    doc: "The handler raised, or exited with a code other than 0."}
  InputInterrupted: {status: 400, grpc: ABORTED, executed: "yes",
    doc: A streamed input broke off after the handler had begun to read it.}
  InvalidOutput: {status: 500, grpc: RESOURCE_EXHAUSTED, executed: "yes", handler: true,
    doc: "The output is too large, or has no JSON form."}
  Internal: {status: 500, grpc: INTERNAL, executed: unknown, doc: A fault in warmrun itself.}
  WorkerCrashed: {status: 502, grpc: INTERNAL, executed: unknown, handler: true,
    doc: The worker died during the call.}
  ConnectionLost: {status: 502, grpc: UNAVAILABLE, executed: unknown,
    doc: A connection broke after the call was sent.}
  Cancelled: {status: 502, grpc: CANCELLED, executed: unknown, doc: The Run ended during the call.}
  ExecutionTimeout: {status: 504, grpc: DEADLINE_EXCEEDED, executed: unknown, handler: true,
    doc: The call ran out of time.}
  Unreachable: {status: 503, grpc: UNAVAILABLE, executed: "no",
    doc: A client could not connect. No server sends this.}
  ExecutableRefused: {status: 403, grpc: UNKNOWN, executed: "no",
    doc: An older evaluator does not know the executable.}
  ResourceListTooLarge: {status: 413, grpc: RESOURCE_EXHAUSTED, executed: "no",
    doc: The ResourceList is over its limit.}
  FunctionFailed: {status: 500, grpc: INTERNAL, executed: "yes", handler: true,
    doc: "The KRM function exited with a code other than 0, or wrote no ResourceList."}
  ImagePullFailed: {status: 502, grpc: UNKNOWN, executed: "no", handler: true,
    doc: The KRM function's image cannot be read from its registry.}
  LaunchFailed: {status: 503, grpc: UNKNOWN, executed: "no", handler: true,
    doc: The KRM function's Pod or executable could not start.}
  EvaluatorUnreachable: {status: 503, grpc: UNAVAILABLE, executed: "no",
    doc: The evaluator or the function's Pod cannot be reached.}

http:
  groups:
    invoke: Calls to Functions and Runs.
    calls: Spawned calls, and call records.
    tools: The tools of Functions.
    web: The web apps of Functions.
    mcp: Tools, over the Model Context Protocol.
    objects: Objects of every kind.
    releases: "The history of Functions, rollbacks and promotions."
    observe: Logs and metrics.
    values: Secrets and ConfigMaps.
    probes: Health, and the contract.
    krm: KRM functions.

  parameters:
    namespace: {in: path, type: Label, doc: The namespace.}
    name: {in: path, type: Name, doc: The object's name.}
    runtime: {in: path, type: LabelValue, doc: The Run's Runtime.}
    uid: {in: path, type: Name, doc: The Run's UID.}
    invocationId: {in: header, wire: X-Kruntime-Invocation-ID, type: InvocationId,
      doc: "Names the call in replies and logs. Made if absent, and always echoed."}
    timeout: {in: header, wire: X-Kruntime-Timeout, type: number, minimum: 0.001, maximum: 86400,
      doc: "Seconds that the call may run, in place of the pool's `executionTimeout`."}
    priority: {in: header, wire: X-Kruntime-Priority, type: int32,
      doc: Higher leaves the queue sooner. 0 if absent.}
    traceparent: {in: header, type: string,
      doc: A W3C trace context for the handler. A malformed one is ignored.}
    depth: {in: header, wire: X-Kruntime-Depth, type: int32, minimum: 0, maximum: $nestedCallDepth,
      doc: "How many functions' calls led to this one. `context.invoke` sets it."}
    timeLeft: {in: header, wire: X-Kruntime-Time-Left, type: number, minimum: 0.001,
      doc: "Seconds until the caller's own deadline. They can shorten the timeout, and never extend
        it."}
    collect: {in: query, type: boolean,
      doc: "Answer with a generator's items as one list in `output`, in place of a stream."}
    tool: {in: query, type: ToolName, doc: The tool to call. It may be absent if there is only one.}
    streamInput: {in: query, type: string, pattern: '^(items|bytes)$',
      doc: "Hand the body to the handler as it arrives: `items` for one JSON value on each line, or
      `bytes`."}
    labelSelector: {in: query, type: string, maxLength: 1024,
      doc: "Only objects with these labels, such as `team=a,tier!=test`."}
    watch: {in: query, type: boolean, resumable: true, doc: Stream changes in place of a list.}
    resourceVersion: {in: query, type: string, maxLength: 20, pattern: '^[0-9]+$',
      doc: "Watch from here. If absent, the watch starts with every object as `ADDED`."}
    timeoutSeconds: {in: query, type: int32, minimum: 1, maximum: 3600,
      doc: End the watch after this long.}
    limit: {in: query, type: int32, minimum: 1,
      doc: "List at most this many. If more may follow, the reply has `metadata.continue`."}
    continueToken: {in: query, wire: continue, type: string, maxLength: 2048,
      doc: "List the next page: the `metadata.continue` of the page before."}
    omitSource: {in: query, type: boolean,
      doc: "Leave out each object's `spec.source`, and kubectl's copy of it in an annotation."}
    follow: {in: query, type: boolean, resumable: true, doc: Go on as lines are printed.}
    invocationFilter: {in: query, wire: invocationId, type: InvocationId,
      doc: Only the lines of this call.}
    tail: {in: query, type: int32, minimum: 0, doc: Start with at most this many of the last lines.}
    callId: {in: path, type: CallId, doc: The record's ID.}
    idempotencyKey: {in: header, wire: Idempotency-Key, type: string,
      maxLength: $idempotencyKeyBytes, pattern: '^[!-~]([ -~]*[!-~])?$',
      doc: "Names the call. The same key and input give the same call, while its record is kept."}
    startTime: {in: header, wire: X-Kruntime-Start-Time, type: string, maxLength: 40,
      pattern:
        '^[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}(\.[0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2})$',
      doc: "The call starts no earlier than this time, in RFC 3339 form."}
    wait: {in: query, type: number, minimum: 0, maximum: $callWaitSeconds,
      doc: "Wait up to this many seconds for the call to end, and then answer as it stands."}
    withInput: {in: query, type: boolean, doc: Include the call's input.}
    phase: {in: query, type: string, maxLength: 128,
      pattern:
        '^(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired)(,(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired))*$',
      doc: "Only calls in these phases, with commas between."}
    toRevision: {in: query, wire: to, type: LabelValue,
      doc: "A revision, or the start of one. If absent: the last other one that served."}
    metricsNamespace: {in: query, wire: namespace, type: Label,
      doc: The namespace. `default` if absent.}

  headers:
    invocationId: {wire: X-Kruntime-Invocation-ID, type: InvocationId, doc: The ID of the call.}

  # Named lists, which a route's `errors` may use beside single codes.
  errorSets:
    request: [InvalidRequest, Unauthenticated, Forbidden, NotFound, MethodNotAllowed,
      RequestTimeout, HeadersTooLarge, Busy, AuthorizationUnavailable, Internal]
    body: [RequestTooLarge, UnsupportedMediaType]
    records: [NotReady, Unsupported, DatabaseUnavailable]
    recordWrites: [DatabaseFull, StoreUnavailable]
    call: [UnknownTool, InvalidInput, QueueFull, Unsupported, NotReady, OwnerUnreachable,
      QueueTimeout, StartupFailed,
      HandlerError,
      InputInterrupted, InvalidOutput, WorkerCrashed, ConnectionLost, Cancelled, ExecutionTimeout]

  # Each kind gets these, or those that it `serves`.
  kindRoutes:
    create:
      name: create<Kind>
      doc: Creates a <Kind>.
      group: objects
      method: POST
      path: /v1/namespaces/{namespace}/<plural>
      body: {type: <Kind>, maxBytes: $objectBodyBytes}
      status: 201
      reply: <Kind>
      errors: [request, body, AlreadyExists, StoreUnavailable]
    list:
      name: list<Kinds>
      doc: Lists <Kinds>.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/<plural>
      parameters: [labelSelector]
      reply: <Kind>List
      errors: [request, StoreUnavailable]
    watch:
      name: list<Kinds>
      doc: Lists or watches <Kinds>.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/<plural>
      parameters: [labelSelector, watch, resourceVersion, timeoutSeconds, limit, continueToken,
        omitSource]
      reply: <Kind>List
      stream: <Kind>Event
      errors: [request, WatchExpired, StoreUnavailable]
    get:
      name: get<Kind>
      doc: Reads a <Kind>.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/<plural>/{name}
      reply: <Kind>
      errors: [request, StoreUnavailable]
    patch:
      name: patch<Kind>
      doc: Changes a <Kind> with a JSON merge patch.
      group: objects
      method: PATCH
      path: /v1/namespaces/{namespace}/<plural>/{name}
      body: {type: object, maxBytes: $objectBodyBytes}
      reply: <Kind>
      errors: [request, body, Conflict, StoreUnavailable]
    delete:
      name: delete<Kind>
      doc: Deletes a <Kind>.
      group: objects
      method: DELETE
      path: /v1/namespaces/{namespace}/<plural>/{name}
      status: 204
      errors: [request, StoreUnavailable]

  routes:
    invokeFunction:
      doc: Calls a Function's least busy Run. Needs `create` on `functions/invoke`.
      group: invoke
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}:invoke
      parameters: [invocationId, timeout, priority, traceparent, tool, collect, streamInput, depth,
        timeLeft]
      body: {type: any, maxBytes: $requestBodyBytes, required: false}
      reply: InvokeResult
      stream: StreamEvent
      headers: [invocationId]
      errors: [request, body, call]
    invokeRun:
      doc: Calls one Run, and never another. Needs `get` on that Run.
      group: invoke
      method: POST
      path: /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke
      aliases: ["/v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke"]
      parameters: [invocationId, timeout, priority, traceparent, tool, collect, streamInput, depth,
        timeLeft]
      body: {type: any, maxBytes: $requestBodyBytes, required: false}
      reply: InvokeResult
      stream: StreamEvent
      headers: [invocationId]
      errors: [request, body, call]
    spawnFunction:
      doc: Queues a call, and answers once it is on disk. Needs `create` on `functions/invoke`.
      group: calls
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}:spawn
      parameters: [invocationId, timeout, priority, traceparent, tool, idempotencyKey, startTime,
        depth]
      body: {type: any, maxBytes: $requestBodyBytes, required: false}
      status: 202
      reply: CallRecord
      headers: [invocationId]
      errors: [request, body, records, recordWrites, IdempotencyKeyReused, QueueFull]
    listCalls:
      doc: Lists the caller's own call records, or everyone's with `get` on `functions/calls`.
      group: calls
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}/calls
      parameters: [phase, limit, continueToken]
      reply: CallRecordList
      errors: [request, records]
    getCall:
      doc: Reads a call's record. Another's needs `get` on `functions/calls`.
      group: calls
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}/calls/{callId}
      parameters: [wait, withInput]
      reply: CallRecord
      errors: [request, records]
    cancelCall:
      doc: Cancels a call, unless it has ended. Another's needs `update` on `functions/calls`.
      group: calls
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:cancel
      reply: CallRecord
      errors: [request, records, recordWrites]
    replayCall:
      doc: Spawns a new call with the input of one that has ended. Needs the rights to read that one
        and to call the Function.
      group: calls
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:replay
      parameters: [idempotencyKey]
      status: 202
      reply: CallRecord
      errors: [request, records, recordWrites, NotReplayable, IdempotencyKeyReused, QueueFull]
    callWebApp:
      doc: Passes the request to a Function's web app, less its `Authorization`. Needs `create` on
        `functions/invoke`.
      group: web
      method: ANY
      protocol: the app
      path: /v1/namespaces/{namespace}/functions/{name}/web
      parameters: [invocationId, timeout, priority, traceparent]
      body: {type: any, maxBytes: $streamedInputBytes, required: false}
      headers: [invocationId]
      errors: [request, RequestTooLarge, call]
    listFunctionTools:
      doc: Lists a Function's tools, and wakes no worker. Needs the right to call the Function.
      group: tools
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}/tools
      reply: ToolList
      errors: [request, NotReady]
    listTools:
      doc: Lists the tools of every Function that the caller may call, as `FUNCTION_TOOL`.
      group: tools
      method: GET
      path: /v1/namespaces/{namespace}/tools
      reply: ToolList
      errors: [request, NotReady]
    serveMcp:
      doc: Lists and calls the tools of every Function that the caller may call.
      group: mcp
      method: POST
      path: /v1/namespaces/{namespace}/mcp
      protocol: MCP
      parameters: [timeout, traceparent]
      body: {type: any, maxBytes: $mcpBodyBytes, required: false}
      errors: [request, RequestTooLarge]
    readHistory:
      doc: Lists a Function's kept revisions, what each changed, and which serve. Needs `list` on
        Revisions.
      group: releases
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}/history
      reply: History
      errors: [request, StoreUnavailable]
    rollBackFunction:
      doc: Restores the fields and the `pool` of a kept revision, and ends any canary. It does not
        wait for the rollout.
      group: releases
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}:rollback
      parameters: [toRevision]
      reply: Function
      errors: [request, Conflict, StoreUnavailable]
    promoteFunction:
      doc: Gives every call to a Function's canary, unless that was withdrawn. With no canary it
        changes nothing. It does not wait for the rollout.
      group: releases
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}:promote
      reply: Function
      errors: [request, Conflict, StoreUnavailable]
    readRunLogs:
      doc: Reads what a Run printed. Needs `get` on that Run.
      group: observe
      method: GET
      path: /v1/namespaces/{namespace}/runs/{name}/logs
      parameters: [follow, invocationFilter, tail]
      stream: LogLine
      errors: [request, OwnerUnreachable, StoreUnavailable]
    readFunctionLogs:
      doc: Reads what a Function's Runs printed. Needs `get` on those Runs.
      group: observe
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}/logs
      parameters: [follow, invocationFilter, tail]
      stream: LogLine
      errors: [request, OwnerUnreachable, StoreUnavailable]
    putSecret:
      doc: Stores a Secret that Runs may read. No route reads it back.
      group: values
      method: PUT
      path: /v1/namespaces/{namespace}/secrets/{name}
      body: {type: Values, maxBytes: $requestBodyBytes,
        example: {runtimes: [python], values: {GREETING: hello}}}
      reply: StoredValues
      errors: [request, body, Conflict, StoreUnavailable]
    deleteSecret:
      doc: Deletes a Secret.
      group: values
      method: DELETE
      path: /v1/namespaces/{namespace}/secrets/{name}
      status: 204
      errors: [request, StoreUnavailable]
    putConfigMap:
      doc: Stores a ConfigMap that Runs may read.
      group: values
      method: PUT
      path: /v1/namespaces/{namespace}/configmaps/{name}
      body: {type: Values, maxBytes: $requestBodyBytes,
        example: {runtimes: [python], values: {GREETING: hello}}}
      reply: StoredValues
      errors: [request, body, Conflict, StoreUnavailable]
    deleteConfigMap:
      doc: Deletes a ConfigMap.
      group: values
      method: DELETE
      path: /v1/namespaces/{namespace}/configmaps/{name}
      status: 204
      errors: [request, StoreUnavailable]
    readRuntimeMetrics:
      doc: Reads the metrics of every pool in a namespace. Needs `list` on Runs there.
      group: observe
      method: GET
      path: /api/runtime/metrics
      parameters: [metricsNamespace]
      reply: RuntimeMetrics
      errors: [request]
    readPrometheusMetrics:
      doc: Reads this gateway's metrics, in Prometheus' text form. Needs `list` on Runs in all
        namespaces.
      group: observe
      method: GET
      path: /metrics
      reply: string
      errors: [request]
    checkHealth:
      doc: Answers while the gateway is alive.
      group: probes
      method: GET
      path: /healthz
      public: true
      reply: Health
    checkReadiness:
      doc: Answers 200 once the gateway knows its routes, until it starts to stop.
      group: probes
      method: GET
      path: /readyz
      public: true
      reply: Health
      errors: [NotReady]
    readOpenApi:
      doc: This contract, as OpenAPI.
      group: probes
      method: GET
      path: /openapi.json
      public: true
      reply: object
    evaluate:
      doc: Runs a KRM function on a ResourceList. Needs `create` on `functions/evaluate`.
      group: krm
      method: POST
      path: /v1/namespaces/{namespace}/krm:evaluate
      parameters: [timeout]
      body:
        type: EvaluationRequest
        maxBytes: $evaluationBodyBytes
        example:
          image: set-namespace:v0.4
          resourceList: |
            apiVersion: config.kubernetes.io/v1
            kind: ResourceList
            items: [{apiVersion: v1, kind: Service, metadata: {name: web}}]
            functionConfig: {apiVersion: v1, kind: ConfigMap, data: {namespace: prod}}
      reply: EvaluationResult
      errors: [request, body, ResourceListTooLarge, QueueFull, QueueTimeout, StartupFailed,
        EvaluatorUnreachable, ExecutableRefused, ImagePullFailed, LaunchFailed, FunctionFailed,
        InvalidOutput, ConnectionLost, ExecutionTimeout]

# A field is "NUMBER NAME TYPE", and a string where it has no type. A method X takes XRequest and
# returns XResponse, unless it names other messages.
grpc:
  executor.v1:
    doc: What a Runtime Server offers. The names and numbers are those of kruntimes.
    enums:
      ExecutionState: [UNSPECIFIED, PENDING, RUNNING, SUCCEEDED, FAILED]
      FunctionRegistrationState: [UNSPECIFIED, REGISTERING, READY, DRAINING, FAILED]
    messages:
      FunctionRegistration: [1 run_uid, 2 registration_id]
    services:
      Runtime:
        doc: Runs tasks.
        methods:
          Execute:
            doc: Starts a task and returns at once.
            request: [1 id, 2 args repeated string, 3 env map, 4 timeout_seconds int64,
              5 working_dir, 6 entrypoint, 7 handler]
            response: [1 id]
          Status:
            doc: Reports a task's state and output.
            request: [1 id]
            response: [1 id, 2 state ExecutionState, 3 exit_code int32, 4 stdout, 5 stderr,
              6 error_message]
          List:
            doc: Reports every task that has not been forgotten.
            request: []
            response: [1 entries repeated StatusResponse]
          Cancel:
            doc: Stops a task and forgets it.
            request: [1 id]
            response: []
          Forget:
            doc: Forgets a task that has ended.
            request: [1 id]
            response: []
          Health:
            doc: Says whether the server can take work.
            request: []
            response: [1 healthy bool, 2 message]
      FunctionRuntime:
        doc: Keeps functions warm.
        methods:
          RegisterFunction:
            doc: Loads a handler. The same attempt and digest give the same ID; a higher attempt
              replaces it.
            request: [1 run_uid, 2 registration_attempt int32, 3 working_dir, 4 handler, 5 env map,
              6 idle_timeout_seconds int64, 7 registration_digest]
            response: [1 registration FunctionRegistration, 2 state FunctionRegistrationState]
          FunctionStatus:
            doc: Reports a registration's state and last activity.
            request: [1 registration FunctionRegistration]
            response: [1 registration FunctionRegistration, 2 state FunctionRegistrationState,
              3 in_flight int32, 4 last_activity_unix_nano int64, 5 fatal_error]
          InvokeFunction:
            doc: Makes one call.
            request: [1 registration FunctionRegistration, 2 invocation_id, 3 input bytes,
              4 content_type, 5 timeout_millis int64]
            response: [1 registration FunctionRegistration, 2 invocation_id, 3 output bytes,
              4 content_type, 5 outputs map]
          UnregisterFunction:
            doc: Drains and releases a registration. An unknown Run is no error.
            request: [1 registration FunctionRegistration, 2 cancel_in_flight bool,
              3 drain_timeout_millis int64]
            response: [1 registration FunctionRegistration]

  warmrun.v1:
    doc: Internal. What warmrun's own servers offer each other. A failure's Problem travels in the
      trailer `warmrun-problem-bin`.
    messages:
      Nothing: []
      Target: [1 namespace, 2 runtime, 3 name, 4 uid, 5 attempt int32, 6 pod_uid]
      Identity: [1 username, 2 uid, 3 groups repeated string]
      # And the fields of `worker.envelope`.
      Call: [1 target Target, 3 body bytes, 7 function, 8 token, 9 caller Identity,
        10 registration_id, 11 proxied bool, 12 streamed bool, 31 span]
      Result: [1 output bytes, 2 content_type, 3 outputs map, 4 logs, 5 status int32,
        6 headers repeated string]
      Frame: [1 call_id uint64, 2 call Call in kind, 3 cancel bool in kind, 4 credit uint32 in kind,
        5 reply Result in kind, 6 streaming bool in kind, 7 item Result in kind,
        8 end Result in kind, 9 problem_json bytes in kind, 10 chunk bytes in kind,
        11 attempt AttemptRequest in kind, 12 report AttemptReport in kind]
      AttemptRequest: [1 action, 2 call Call, 3 attempt_ids repeated string, 4 boot_id,
        5 epoch uint64, 6 sender]
      AttemptReport: [1 boot_id, 2 epoch uint64, 3 room uint32, 4 reply Result,
        5 problem_json bytes]
      Batch: [1 frames repeated Frame, 2 closing bool, 3 features repeated string]
      Json: [1 json bytes]
      Workload: [1 run_uid, 2 working_dir, 3 env map, 4 namespace, 5 run_name,
        6 secret_variables repeated string]
      Registration: [1 run_uid, 2 id, 3 tools_json, 10 concurrency int32]
      Step: [1 progress, 2 registration Registration]
      TaskId: [1 run_uid]
      Tally: [1 revision, 2 failures uint64, 3 seconds double, 4 buckets repeated uint64]
      FunctionReport: [1 namespace, 2 name, 3 demand double, 4 tallies repeated Tally]
    worker:
      features:
        tools: Calls that name one of a module's tools.
        spawnedCalls: Calls that go on without their sender, and whose results are kept.
        revisions: Runs whose source is in a Revision.
        streamedBody: Calls whose body is a stream.
        updateInPlace: "A Function's new revision, beside the old one on a Pod that is full."
        isolation: Runs that are kept apart from all else.
        memoryLimit: Runs whose memory is limited.
        preload: Workers that are forked from a process that has imported the handler.
        sharedCache: A cache folder that Functions share.
        web: Calls that hold an HTTP request, and replies with a status and headers.
      forms:
        event: {needs: [], doc: "JSON, which is the handler's event."}
        tool: {needs: [tools], doc: "A JSON object, which holds a tool's arguments by name."}
        items: {needs: [streamedBody], doc: "A stream of JSON values, one on each line."}
        bytes: {needs: [streamedBody], doc: A stream of raw bytes.}
        http: {needs: [web], doc: The exact bytes of an HTTP request's body.}
      envelope:
        invocation_id: {number: 2, needs: [], doc: Names the call in replies and logs.}
        timeout: {number: 4, wire: timeout_seconds, type: double, needs: [],
                  doc: The seconds that it may run. 0 stands for the pool's `executionTimeout`.}
        priority: {number: 5, type: int32, needs: [], doc: Higher leaves the queue sooner.}
        traceparent: {number: 6, needs: [], doc: The caller's W3C trace context.}
        form: {number: 13, type: form, needs: [], doc: How to read the body.}
        tool: {number: 14, needs: [tools], doc: The tool to call.}
        depth: {number: 30, type: int32, needs: [],
                doc: How many functions' calls led to this one.}
        time_left: {number: 32, type: double, needs: [],
                    doc: "The seconds until its caller's own deadline, or 0 if there is none."}
        method: {number: 20, needs: [web], doc: An HTTP request's method.}
        target: {number: 21, wire: http_target, needs: [web],
          doc: "Its path and query, as they were sent."}
        root_path: {number: 22, needs: [web], doc: The start of that path that leads to the app.}
        headers: {number: 23, type: repeated string, needs: [web],
          doc: "Its headers, each as `name: value`, with the bytes read as Latin-1."}
        scheme: {number: 24, needs: [web], doc: "`http` or `https`, as its caller sees it."}
        client: {number: 25, needs: [web], doc: Its caller's address.}
        public: {number: 26, type: bool, needs: [web],
          doc: "It came through the public listener, and has no token."}
      runFields:
        mode.function.interface: {needs: [web]}
        sourceRevision: {needs: [revisions], toWorker: false}
        mode.function.isolation: {needs: [isolation]}
        mode.function.preload: {needs: [preload]}
        mode.function.sharedCache: {needs: [sharedCache]}
        resources.limits.memory: {needs: [memoryLimit]}
      frames:
        launch: "To the worker, first. Head: a `Launch`."
        call: "To the worker. Head: a `CallHead`. Body: the call's, unless it is streamed."
        cancel: To the worker. The caller has left, or the call is out of time.
        taken: "To the worker. Head: [items, bytes] that the stream's reader has taken."
        answer: "To the worker. Head: {question} and one of {value, bytes, error,
          problem}. Body: a Function's output."
        chunk: "To the worker. Body: the next part of a streamed body. An empty one ends it."
        ping: To an idle worker, from the health check.
        loaded: "To the server. Head: {async}, and any of {batches, onlyBatches}. Body: its tools,
          if it has any."
        loadFailed: "To the server. Body: the reason."
        result: "To the server. Head: any of {bytes, outputs, outputsFile, status,
          headers}. Body: the output."
        item: "To the server. Head: any of {bytes, status, headers}. Body: one item of a stream."
        end: "To the server, after the last item. Head: any of {outputs, outputsFile}."
        failed: "To the server. Head: {code, detail, errorType, traceback}."
        stdout: "To the server. Body: what a call printed."
        stderr: "To the server. Body: what a call printed."
        question: "To the server. Head: {question, capability, name},
          and for a Function any of {tool, timeout, spawn, key}. Body: a file's content,
            or an event."
        credit: "To the server. Head: how many more bytes of a streamed body it may send."
        pong: To the server. It answers a ping.
        withdraw: "To the server. Head: {question}, whose answer is no longer wanted."
        batch: To the worker. Its number says how many of the next calls run as one batch.
    services:
      Calls:
        doc: Carries calls to runtimed and to a Runtime Server.
        methods:
          Exchange:
            doc: Carries many calls at once. The server speaks first, with its features, and each
              side sends an empty
              batch as a sign of life. After `closing`,
              the client starts no call and leaves when its last one ends.
            streams: both
            request: Batch
            response: Batch
      Observations:
        doc: Reads logs and metrics from runtimed, or from a Runtime Server, which ignores the
          token.
        methods:
          ReadLogs:
            doc: Sends each LogLine of a Run.
            streams: response
            request: [1 target Target, 2 token, 3 follow bool, 4 invocation_id optional string,
              5 tail optional int32]
            response: Json
          ReadMetrics:
            doc: Sends the RuntimeMetrics.
            request: [1 namespace, 2 token]
            response: Json
      Traffic:
        doc: What the leading controller offers to gateways and dispatchers.
        methods:
          Report:
            doc: Takes one sender's demand, and the calls that have ended since its last report.
            request: [1 sender, 2 is_gateway bool, 3 functions repeated FunctionReport]
            response: Nothing
          ReadTraffic:
            doc: Sends a namespace's FunctionTraffic, as an array.
            request: [1 namespace]
            response: Json
      Relay:
        doc: What runtimed offers to the built-in Runtime Server, if the Runtime grants `invoke`.
        methods:
          CallFunction:
            doc: Calls a Function of the Pod's namespace, under the Pod's ServiceAccount.
            request: [1 function, 2 body bytes, 3 tool, 4 timeout double, 5 traceparent,
              6 depth int32, 7 time_left double, 8 spawn bool, 9 key]
            response: [1 reply Result, 2 problem_json bytes]
      Workloads:
        doc: What the built-in Runtime Server offers beyond `executor.v1`.
        methods:
          Register:
            doc: Loads a handler, and reports each slow step. The last step holds the registration.
            streams: response
            request: [1 workload Workload, 2 attempt int32, 3 digest, 4 handler,
              5 idle_timeout_seconds int64, 6 function_name, 7 pool_json bytes,
                8 options_json bytes, 9 revision]
            response: Step
          Prepare:
            doc: Installs what a handler needs, and runs none of it. It reports each slow step.
            streams: response
            request: RegisterRequest
            response: Step
          Configure:
            doc: Changes a registration's pool.
            request: [1 registration Registration, 2 pool_json bytes]
            response: Nothing
          Reconfigure:
            doc: As `Configure`, and answers with the registration as it then is.
            request: ConfigureRequest
            response: Registration
          Unregister:
            doc: Drains and releases a registration. An empty ID stands for whichever the Run has.
            request: [1 registration Registration, 2 drain_seconds double]
            response: Nothing
          StartTask:
            doc: Starts a task, and reports each slow step.
            streams: response
            request: [1 workload Workload, 2 entrypoint, 3 args repeated string, 4 handler,
              5 timeout_seconds int64]
            response: Step
          AwaitTask:
            doc: Waits for a task to end.
            request: TaskId
            response: [1 exit_code int32, 2 error]
          DiscardTask:
            doc: Stops a task if it runs, and forgets it. An unknown one is no error.
            request: TaskId
            response: Nothing
          AwaitDisturbance:
            doc: Waits until a registration may have failed.
            request: Nothing
            response: Nothing

  evaluator:
    doc: Evaluates KRM functions. The names and numbers are those of Porch.
    services:
      FunctionEvaluator:
        doc: What Porch calls a Function Runner.
        methods:
          EvaluateFunction:
            doc: Runs one function on one ResourceList.
            request: [1 resource_list bytes, 2 image, 3 Tag, 4 exec_path]
            response: [1 resource_list bytes, 2 log bytes]

# Each group becomes a class in warmrun_api.settings, filled from the environment.
settings:
  Local:
    doc: "`krt dev`."
    fields:
      logLevel: {env: KRT_LOG_LEVEL, type: string, pattern: '^(debug|info|warning|error)$',
        default: warning, doc: "`debug`, `info`, `warning` or `error`."}

  Pool:
    doc: A Runtime Server's defaults for `spec.pool`, and its own bounds.
    fields:
      minWorkers: {env: POOL_SERVICE_MIN_PODS, type: int32, minimum: 0, default: 0,
        doc: Workers that stay warm.}
      maxWorkers: {env: POOL_SERVICE_MAX_PODS, type: int32, minimum: 1, default: 5,
        doc: The most workers of one Run.}
      executionTimeoutMs: {env: POOL_SERVICE_POD_TIMEOUT, type: int32, minimum: 1, default: 120000,
        doc: How long a call may run.}
      maxConcurrentRequestsPerWorker: {env: POOL_SERVICE_MAX_CONCURRENT_REQUESTS_PER_POD,
        type: int32, minimum: 1, default: 10,
        doc: Calls at once in one worker of an `async` handler.}
      idleTimeoutMs: {env: POOL_SERVICE_IDLE_TIMEOUT, type: int32, minimum: 1, default: 60000,
        doc: How long a worker above the minimum may stay idle.}
      maxRequestsPerWorker: {env: POOL_SERVICE_MAX_REQUESTS_PER_POD, type: int32, minimum: 0,
        default: 100, doc: Calls after which a worker is replaced. 0 means never.}
      maxQueueSize: {env: POOL_SERVICE_MAX_QUEUE_SIZE, type: int32, minimum: 0, default: 500,
        doc: Calls that may wait for one Run's workers.}
      queueTimeoutMs: {env: POOL_SERVICE_QUEUE_TIMEOUT, type: int32, minimum: 1, default: 60000,
        doc: How long a call may wait for a worker.}
      readyTimeoutMs: {env: POOL_SERVICE_READY_TIMEOUT, type: int32, minimum: 1, default: 10000,
        doc: How long a worker may take to import the handler.}
      startupRetryBaseDelayMs: {env: POOL_SERVICE_STARTUP_RETRY_BASE_DELAY, type: int32, minimum: 1,
        default: 1000, doc: The first wait after a start timed out or the breaker opened.}
      startupRetryMaxDelayMs: {env: POOL_SERVICE_STARTUP_RETRY_MAX_DELAY, type: int32, minimum: 1,
        default: 10000, doc: That wait doubles up to this.}
      maxTotalWorkers: {env: POOL_MAX_TOTAL_PODS, type: int32, minimum: 1, default: 100,
        doc: The most workers of all Runs together.}
      healthCheckIntervalMs: {env: POOL_HEALTH_CHECK_INTERVAL, type: int32, minimum: 1,
        default: 30000, doc: The time between two checks for unhealthy pools.}
  Host:
    doc: What a Runtime Server gives to the code that it runs.
    fields:
      capabilities: {env: KRT_HOST_CAPABILITIES, list: HostCapability, default: [],
        doc: "The calls that handlers may make through `context.host`, with commas between."}
      uploadLocation: {env: KRT_UPLOAD_LOCATION, type: string, default: "",
        doc: The folder or fsspec URL that takes uploads. `uploads` in the server's data folder if
        empty.}
      uploadBaseUrl: {env: KRT_UPLOAD_BASE_URL, type: string, default: "",
        doc: "Where others read that location, if not at its own URL."}
      uploadTtlSeconds: {env: KRT_UPLOAD_TTL_SECONDS, type: int32, minimum: 0, default: 0,
        doc: How long an upload is kept. For ever if 0.}
      credentialsDir: {env: KRT_CREDENTIALS_DIR, type: string, default: "",
        doc: A folder with one file for each named credential. `credentials` in the server's data
        folder if empty.}
      python: {env: KRT_PYTHON, type: string, default: "",
        doc: "The interpreter of Runs, 3.11 or later. The server's own if empty."}
      sharedCacheMib: {env: KRT_SHARED_CACHE_MIB, type: int32, minimum: 1, default: 20480,
        doc: The size at which a namespace's shared cache gives way to an empty one.}
      passEnv: {env: KRT_PASS_ENV, list: string, default: [],
        doc: "More of the server's environment variables that Runs see, with commas between."}
      isolatedMemoryBytes: {env: KRT_ISOLATED_MEMORY_BYTES, type: int64, minimum: 67108864,
        default: 4294967296, doc: The memory of an isolated Run's worker and all that it starts.}
      isolatedProcesses: {env: KRT_ISOLATED_PROCESSES, type: int32, minimum: 16, default: 1024,
        doc: Their processes and threads.}
      isolatedDiskBytes: {env: KRT_ISOLATED_DISK_BYTES, type: int64, minimum: 1048576,
        default: 10737418240, doc: Their files.}

  Pod:
    doc: The Pod that a program runs in. The chart and the controller set these.
    fields:
      name: {env: POD_NAME, type: string, required: true, doc: The Pod's name.}
      namespace: {env: POD_NAMESPACE, type: string, required: true, doc: The Pod's namespace.}
      uid: {env: POD_UID, type: string, required: true, doc: The Pod's UID.}
  Controller:
    doc: What the controller installs. The chart sets these from its values.
    fields:
      namespaces: {env: KRT_NAMESPACES, list: string, doc: The namespaces whose Runtimes get Pods.}
      runtimes: {env: KRT_RUNTIMES, type: string, default: "{}",
        doc: "The Runtimes that each of them gets, as JSON: specs by name."}
      daemonContainer: {env: KRT_DAEMON_CONTAINER, type: string, default: "{}",
        doc: "The image, resources and environment of runtimed, as JSON."}
      pullSecrets: {env: KRT_PULL_SECRETS, list: string,
        doc: The image pull Secrets of every Runtime Pod.}
      gatewayUrl: {env: KRT_GATEWAY_URL, type: string, default: "",
        doc: The gateway's URL. Empty if there is no gateway.}
      gatewayHosts: {env: KRT_GATEWAY_HOSTS, list: string,
        doc: The names in the gateway's HTTPS certificate.}
      servingSecret: {env: KRT_SERVING_SECRET, type: string, default: "",
        doc: The Secret with an HTTPS certificate that somebody else issues.}
      certificateLifetime: {env: KRT_CERTIFICATE_LIFETIME, type: Duration,
        default: &certificateLifetime 720h, doc: How long the certificates that it issues last.}
      networkPolicies: {env: KRT_NETWORK_POLICIES, type: boolean, default: true,
        doc: Whether each Runtime gets a NetworkPolicy.}
      fixedUser: {env: KRT_FIXED_USER, type: boolean, default: true,
        doc: Whether Runtime Pods name their user and groups.}
  RuntimePod:
    doc: What the two containers of a Runtime Pod serve. The controller sets these from the Runtime.
    fields:
      runtime: {env: KRT_RUNTIME, type: string, required: true, doc: The Runtime's name.}
      builtin: {env: KRT_BUILTIN, type: Language,
        doc: "The language of the built-in Runtime Server. Unset for a custom one."}
      exportLogs: {env: KRT_EXPORT_LOGS, type: boolean, default: true,
        doc: Whether what Runs print also goes to stdout.}
      serverPort: {env: KRT_SERVER_PORT, type: int32, doc: Where a custom Runtime Server listens.}
      singleUse: {env: KRT_SINGLE_USE, type: boolean, doc: Whether the Pod is for one isolated Run.}
      gatewayUrl: {env: KRT_GATEWAY_URL, type: string, default: "",
        doc: The start of each Run's endpoint.}

  Evaluator:
    doc: The evaluator of KRM functions. Each setting is also a flag, such as `--pod-ttl`.
    fields:
      host: {env: EVALUATOR_HOST, type: string, default: 127.0.0.1,
        doc: The address that it listens on.}
      port: {env: EVALUATOR_PORT, type: int32, minimum: 0, maximum: 65535,
        default: &evaluatorPort 9445, doc: Its gRPC port. 0 picks a free one.}
      functions: {env: EVALUATOR_FUNCTIONS, type: string, default: "",
        doc: "A folder with executables, and perhaps with FunctionConfigs in files."}
      disableRuntimes: {env: EVALUATOR_DISABLE_RUNTIMES, list: EvaluatorKind,
        doc: The evaluators to leave out of the chain.}
      executablesOnly: {env: EVALUATOR_EXECUTABLES_ONLY, type: boolean, default: false,
        doc: "Be the separate service for executables, which runs `exec_path` and nothing else."}
      runnerAddress: {env: EVALUATOR_RUNNER_ADDRESS, type: string, default: "",
        doc: "The `host:port` of such a service. If empty, executables run in the evaluator."}
      defaultImagePrefix: {env: EVALUATOR_DEFAULT_IMAGE_PREFIX, type: string,
        default: &defaultImagePrefix ghcr.io/kptdev/krm-functions-catalog,
        doc: Where a bare image name points.}
      allowedImagePrefixes: {env: EVALUATOR_ALLOWED_IMAGE_PREFIXES, list: string,
        doc: "If there are any, all other images are refused."}
      timeout: {env: EVALUATOR_TIMEOUT, type: Duration, default: &evaluationTimeout 5m,
        doc: "How long an evaluation may take, a Pod's start included."}
      builtinWorkers: {env: EVALUATOR_BUILTIN_WORKERS, type: int32, minimum: 1,
        default: &builtinWorkers 4, doc: The calls of each built-in that run at once.}
      podNamespace: {env: EVALUATOR_POD_NAMESPACE, type: string, default: "",
        doc: "Where FunctionConfigs and function Pods are. If empty, it needs no cluster."}
      writeStatus: {env: EVALUATOR_WRITE_STATUS, type: boolean, default: false,
        doc: Whether to write the status of FunctionConfigs. Not where Porch does.}
      fixedUser: {env: EVALUATOR_FIXED_USER, type: boolean, default: true,
        doc: Whether function Pods name their user and group.}
      wrapperServerImage: {env: WRAPPER_SERVER_IMAGE, type: string, default: "",
        doc: "warmrun's image, from which Pods copy the wrapper. If empty, there are no Pods."}
      podTtl: {env: EVALUATOR_POD_TTL, type: Duration, default: &podTtl 30m,
        doc: How long a Pod may stay idle.}
      scanInterval: {env: EVALUATOR_SCAN_INTERVAL, type: Duration, default: &scanInterval 1m,
        doc: The time between two searches for idle Pods.}
      podStartTimeout: {env: EVALUATOR_POD_START_TIMEOUT, type: Duration,
        default: &podStartTimeout 1m, doc: How long a Pod may take to start.}
      maxWaitlistLength: {env: EVALUATOR_MAX_WAITLIST_LENGTH, type: int32, minimum: 1,
        default: &maxWaitlistLength 2,
        doc: The calls in each of an image's Pods at which another starts.}
      maxParallelPodsPerFunction: {env: EVALUATOR_MAX_PARALLEL_PODS_PER_FUNCTION, type: int32,
        minimum: 1, default: &maxParallelPods 1, doc: The most Pods of one image.}
      maxPods: {env: EVALUATOR_MAX_PODS, type: int32, minimum: 1, default: &maxFunctionPods 100,
        doc: The most Pods of all images together.}
      warmUpPodCache: {env: EVALUATOR_WARM_UP_POD_CACHE, type: boolean, default: true,
        doc: Whether to start a Pod for each `podExecutor` that lists a tag.}
      podResources: {env: EVALUATOR_POD_RESOURCES, type: string, default: "{}",
        doc: "The resources of a function's container, as JSON."}
      pullSecrets: {env: EVALUATOR_PULL_SECRETS, list: string,
        doc: Image pull Secrets in the Pods' namespace.}
      registryMirrors: {env: EVALUATOR_REGISTRY_MIRRORS, list: string,
        doc: "Where to read a registry, as `REGISTRY=URL`, if not at its own name over HTTPS."}
      registryCa: {env: EVALUATOR_REGISTRY_CA, type: string, default: "",
        doc: "More certificates to trust for registries, as PEM."}
  Gateway:
    doc: The gateway's server, in `krt dev` and on a cluster.
    fields:
      fastPath: {env: KRT_FAST_PATH, type: boolean, default: true,
        doc: Whether requests skip Starlette's middleware. It saves CPU time and changes no reply.}
      mcpHosts: {env: KRT_MCP_HOSTS, list: string, default: [],
        doc: "The names that an MCP request's `Host` and `Origin` may have, beside loopback's."}

  Calls:
    doc: Spawned calls and call records, in `krt dev`, the gateway and the dispatcher.
    fields:
      databaseUrl: {env: KRT_CALLS_DATABASE_URL, type: string, default: "",
        doc: "A PostgreSQL URL. If empty, `krt dev` uses `calls.db` in its state folder."}
      maxQueued: {env: KRT_CALLS_MAX_QUEUED, type: int32, minimum: 1, default: 100000,
        doc: The calls of one Function that have not ended. More are refused.}
      maxQueuedBytes: {env: KRT_CALLS_MAX_QUEUED_BYTES, type: int64, minimum: 1,
        default: 1073741824, doc: The inputs of those calls.}
      expiry: {env: KRT_CALLS_EXPIRY, type: Duration, default: 24h,
        doc: "How long a call may wait for a Run, from its start time."}
      maxKept: {env: KRT_CALLS_MAX_KEPT, type: int32, minimum: 1, default: 1000000,
        doc: The records of one Function's ended calls. The oldest go first.}
      maxKeptBytes: {env: KRT_CALLS_MAX_KEPT_BYTES, type: int64, minimum: 1, default: 2147483648,
        doc: "The inputs, outputs and errors in those records."}
      retention: {env: KRT_CALLS_RETENTION, type: Duration, default: 168h,
        doc: How long a record is kept once its call has ended.}

  Public:
    doc: The public listener on a cluster. The chart sets these, for the gateway and the controller.
    fields:
      namespaces: {env: KRT_PUBLIC_NAMESPACES, list: string,
        doc: "The namespaces whose Functions it may serve. With none, it is off."}
      url: {env: KRT_PUBLIC_URL, type: string, default: "", doc: Where callers reach it.}
      hosts: {env: KRT_PUBLIC_HOSTS, list: string,
        doc: "The apps with a host of their own, each as `HOST=NAMESPACE/NAME`."}

  GatewayEvaluator:
    doc: Where the gateway sends KRM functions. The chart sets it.
    fields:
      address: {env: EVALUATOR_ADDRESS, type: string, default: "",
        doc: The evaluator's `host:port`. Empty if there is none.}

# A metric's name is `warmrun_` and its key in snake case. A `perPool` is a field of ServiceMetrics,
# and a `total` one of RuntimeMetrics: both are read from the pools when metrics are collected.
metrics:
  invocations: {kind: counter, labels: [namespace, function, code],
    doc: "Authorized calls that a gateway has answered. `code` is `OK` or an error's name."}
  invocationDurationSeconds: {kind: histogram, labels: [namespace, function], buckets: [0.0005,
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120],
    doc: "How long those calls took, to the end of the reply."}
  invocationsInFlight: {kind: gauge, labels: [namespace, function],
    doc: Calls that a gateway has taken and not yet answered.}
  spawnedTries: {kind: counter, labels: [namespace, function, code],
    doc: "Tries of spawned calls that a dispatcher has settled. `code` is `OK` or an error's name."}
  spawnedCallsActive: {kind: gauge, labels: [namespace, function],
    doc: "Spawned calls that are queued or running, from the dispatcher that holds the Function."}
  callsWaiting: {kind: gauge, labels: [namespace, function],
    doc: Calls to a Function that scales which wait in a gateway for a Run with room.}
  functionDemand: {kind: gauge, labels: [namespace, function],
    doc: "The calls at once that are asked of a Function that scales, averaged over time."}
  functionWantedReplicas: {kind: gauge, labels: [namespace, function],
    doc: The Runs that it should have.}
  functionReadyReplicas: {kind: gauge, labels: [namespace, function],
    doc: Its Runs that take calls.}
  functionStalled: {kind: gauge, labels: [namespace, function, reason],
    doc: "1 for each Function whose update has failed, with the reason of its `Stalled` condition."}
  functionSaturation: {kind: gauge, labels: [namespace, function],
    doc: Its demand as a share of what `maxReplicas` Runs can do at once.}
  functionScalings: {kind: counter, labels: [namespace, function, reason],
    doc: "Changes of its wanted replicas, by the reason in its status."}
  runtimePods: {kind: gauge, labels: [namespace, runtime, state],
    doc: "A Runtime's Pods that are `wanted`, `ready`, `outdated` and `emptying`."}
  runtimeCapacity: {kind: gauge, labels: [namespace, runtime, resource, state],
    doc: "Its capacity that is `used` and `free`, and that which Runs are `waiting` for."}
  runtimeScalings: {kind: counter, labels: [namespace, runtime, reason],
    doc: "Changes of its wanted Pods, by the reason of their Event."}
  runtimeStopped: {kind: gauge, labels: [namespace, runtime, reason],
    doc: "1 while a condition has the reason `RollStopped`, `ScalingStopped` or `AtMaximum`."}
  failedTrafficReports: {kind: counter,
    doc: Reports of a gateway or a dispatcher that reached no controller.}
  httpErrors: {kind: counter, labels: [code],
    doc: "Requests to any route that a gateway answered with an error, refused callers included."}
  httpConnections: {kind: gauge, doc: A gateway's open connections.}
  droppedFailureRecords: {kind: counter, labels: [reason],
    doc: "Failed ordinary calls that left no record, because of their `rate` or the `database`."}
  droppedLogLines: {kind: counter, labels: [destination],
    doc: "Lines of Runs that did not reach a container's `stdout`, or the `disk` of `krt dev`."}
  poolWorkers: {kind: gauge, perPool: workers.total, doc: Workers that have started.}
  poolRunningWorkers: {kind: gauge, perPool: workers.running, doc: Workers with at least one call.}
  poolBusyWorkers: {kind: gauge, perPool: workers.busy, doc: Workers that can take no further call.}
  poolIdleWorkers: {kind: gauge, perPool: workers.idle, doc: Workers with no call.}
  poolPendingWorkers: {kind: gauge, perPool: workers.pending, doc: Workers that are starting.}
  poolUnresponsiveWorkers: {kind: gauge, perPool: workers.unresponsive,
    doc: Idle workers that have not answered a ping.}
  poolMinWorkers: {kind: gauge, perPool: minWorkers, doc: The `minWorkers` in force.}
  poolMaxWorkers: {kind: gauge, perPool: maxWorkers, doc: The `maxWorkers` in force.}
  poolQueueLength: {kind: gauge, perPool: queueLength, doc: Calls that wait for a worker.}
  poolResponseMeanSeconds: {kind: gauge, perPool: responseTime.avg, scale: 0.001,
    doc: The mean time of recent calls.}
  poolResponseP50Seconds: {kind: gauge, perPool: responseTime.p50, scale: 0.001,
    doc: The median time of recent calls.}
  poolResponseP95Seconds: {kind: gauge, perPool: responseTime.p95, scale: 0.001,
    doc: The 95th percentile of recent calls.}
  poolResponseP99Seconds: {kind: gauge, perPool: responseTime.p99, scale: 0.001,
    doc: The 99th percentile of recent calls.}
  poolRequestsPerSecond: {kind: gauge, perPool: rps, doc: The rate of recent calls.}
  poolErrorRatio: {kind: gauge, perPool: errorRate, doc: The share of recent calls that failed.}
  poolRequests: {kind: counter, perPool: totalRequests, doc: Calls since registration.}
  poolWorkerCrashes: {kind: counter, perPool: crashCount, doc: Workers that died unasked.}
  poolMemoryBytes: {kind: gauge, perPool: memoryBytes,
    doc: "The memory of a Run's processes, with shared pages counted once."}
  poolMemoryLimitBytes: {kind: gauge, perPool: memoryLimitBytes,
    doc: "A Run's memory limit, or 0 if it has none."}
  poolMemoryKills: {kind: counter, perPool: memoryKills,
    doc: Workers that were killed because their Run passed its memory limit.}
  poolFailures: {kind: counter, perPool: failures, labels: [code],
    doc: Calls that failed in the pool.}
  poolWorkerStarts: {kind: counter, perPool: startups, labels: [outcome],
    doc: "Starts of workers: `ready`, `error` or `timeout`."}
  poolDurationSeconds: {kind: histogram, perPool: duration, doc: How long calls took in the pool.}
  serverServices: {kind: gauge, total: totalServices,
    doc: The Runs that a Runtime Server has registered.}
  serverWorkers: {kind: gauge, total: totalWorkers, doc: The workers of those Runs.}
  serverRequests: {kind: gauge, total: totalRequests,
    doc: The calls of those Runs. It falls when a Run goes.}
  evaluations: {kind: counter, labels: [evaluator, code],
    doc: "KRM evaluations. `code` is `OK` or an error's name, and `evaluator` is empty if none gave
    an output."}
  evaluationDurationSeconds: {kind: histogram, labels: [evaluator], buckets: [0.001, 0.005, 0.025,
    0.1, 0.5, 2.5, 10, 60], doc: How long they took.}

components:
  controller:
    doc: Schedules and recovers Runs, and reconciles Functions and Runtimes. One replica leads at a
      time.
    settings: [Pod, Controller, Public]
    ports:
      status: &statusPort {number: 9090, doc: "Probes and Prometheus metrics, over plain HTTP."}
      reports: {number: 9096,
        doc: "Traffic reports from gateways and dispatchers, over mTLS. Only the leader listens."}
  gateway:
    doc: Serves the HTTPS API, and passes each call to the Pod that holds its Run.
    settings: [Pod, Public]
    ports:
      https: {number: 8443, doc: The API. Its Service offers it on 443.}
      public: {number: 8080,
        doc: "Public web apps, over plain HTTP. Closed unless `public.namespaces` names any."}
      status: *statusPort
  dispatcher:
    doc: Hands spawned calls to Runtime Pods, and records how they end. Each Function has one
      replica
      at a time.
    settings: [Pod, Calls]
    ports:
      status: *statusPort
  runtimed:
    doc: The sidecar of a Runtime Pod. It owns the Pod's Runs, and authorizes each call.
    settings: [Pod, RuntimePod, Host]
    ports:
      grpc: {number: 9093,
        doc: "Logs, metrics and calls from the gateway and from peers, over mTLS."}
      calls: {number: 9094,
        doc: "The call stream of `grpc`, on a plain mTLS socket, which is faster."}
      status: *statusPort
  server:
    doc: The built-in Runtime Server, which runs the users' code.
    settings: [Pod, RuntimePod, Pool, Host]
    ports:
      status: {number: 9095, doc: "Probes and Prometheus metrics, over plain HTTP."}
  evaluator:
    doc: Evaluates KRM functions, for Porch and for the gateway.
    settings: [Evaluator]
    ports:
      grpc: {number: *evaluatorPort,
        doc: "Porch's `FunctionEvaluator` and gRPC health, in plaintext."}
      status: {number: 9090, doc: "Probes and Prometheus metrics, over plain HTTP."}
  wrapper:
    doc: Runs the entrypoint of a KRM function's image, in that image.
    ports:
      grpc: {number: 9446, doc: "Calls from the evaluator, in plaintext."}

chart:
  doc: Warm Python and Bash functions over HTTPS
  version: 0.1.0
  kubeVersion: ">=1.30.0-0"
  roles:
    controllerCluster:
      doc: The controller, in every namespace, so that it can free a Run whose namespace is going.
      kinds: reconciled
      rights:
        - {group: kruntimes.io, resources: [runs], verbs: [create, patch, delete]}
        - {group: kruntimes.io, resources: [revisions], verbs: [create, delete]}
        - {resources: [pods], verbs: [get, list, watch]}
        - {group: discovery.k8s.io, resources: [endpointslices], verbs: [list]}
        - {resources: [events], verbs: [create]}
    controllerHome:
      doc: The controller, in the chart's namespace.
      rights:
        - {group: coordination.k8s.io, resources: [leases], verbs: [create]}
        - {group: coordination.k8s.io, resources: [leases], verbs: [get, patch],
          only: [controllerName]}
        - {resources: [secrets], verbs: [create]}
        - {resources: [secrets], verbs: [get, patch], only: [authoritySecret, gatewayIdentitySecret,
          dispatcherIdentitySecret, gatewayServingSecret]}
    controllerServed:
      doc: The controller, in each served namespace. Kubernetes lets it grant only rights that it
        has. Some clusters let it change the owners only of what it may delete.
      includes: [runtimed]
      rights:
        - {group: kruntimes.io, resources: [runtimes], verbs: [create, patch, delete]}
        - {group: apps, resources: [deployments], verbs: [get, list, watch, create, patch, delete]}
        - {resources: [services, serviceaccounts], verbs: [get, create, patch, delete]}
        - {group: rbac.authorization.k8s.io, resources: [roles, rolebindings], verbs: [get, create,
          patch, delete]}
        - {group: policy, resources: [poddisruptionbudgets], verbs: [get, create, patch, delete]}
        - {group: networking.k8s.io, resources: [networkpolicies], verbs: [get, create, patch,
          delete]}
        - {resources: [pods], verbs: [create, patch, delete]}
        - {resources: [secrets], verbs: [get, list, watch, create, patch, delete]}
        - {resources: [configmaps], verbs: [get, list, watch]}
        - {resources: [configmaps], verbs: [patch], only: [connectionConfigMap]}
    gateway:
      doc: The gateway, in every namespace. All else that it does, it does with the caller's token.
      rights:
        - {group: kruntimes.io, resources: [runs, functions], verbs: [list, watch]}
        - {group: discovery.k8s.io, resources: [endpointslices], verbs: [list, watch]}
    dispatcher:
      doc: The dispatcher, in every namespace.
      includes: [gateway]
      rights:
        - {group: kruntimes.io, resources: [schedules], verbs: [list, watch]}
        - {group: kruntimes.io, resources: [schedules/status], verbs: [patch]}
        - {group: kruntimes.io, resources: [functions], verbs: [get]}
    runtimed:
      doc: runtimed, in its namespace. It may also `get` each Secret and ConfigMap that is labelled
        for its Runtime.
      rights:
        - {group: kruntimes.io, resources: [runs], verbs: [get, list, watch, patch]}
        - {group: kruntimes.io, resources: [functions], verbs: [list]}
        - {group: kruntimes.io, resources: [runtimes], verbs: [get]}
        - {group: kruntimes.io, resources: [revisions], verbs: [get]}
        - {group: kruntimes.io, resources: [runs/status, functions/status], verbs: [patch]}
        - {resources: [configmaps], verbs: [get], only: [connectionConfigMap]}
        - {resources: [pods], verbs: [get, list, watch]}
        - {resources: [pods/status], verbs: [patch]}
        - {resources: [namespaces], verbs: [get]}
        - {resources: [events], verbs: [create]}
    caller:
      doc: Whoever is bound to the caller Role of a served namespace.
      rights:
        - {group: kruntimes.io, resources: [functions/invoke], verbs: [create]}
        - {group: kruntimes.io, resources: [runs, functions], verbs: [get]}
        - {resources: [configmaps], verbs: [get], only: [connectionConfigMap]}
    callerToken:
      doc: Whoever is bound to the Role `warmrun-caller-token` of a served namespace.
      rights:
        - {resources: [serviceaccounts/token], verbs: [create], only: [callerRole]}
    deployer:
      doc: Whoever is bound to the deployer Role of a served namespace.
      includes: [caller]
      kinds: served
      rights:
        - {group: kruntimes.io, resources: [functions/evaluate], verbs: [create]}
        - {group: kruntimes.io, resources: [functions/calls], verbs: [get, update]}
        - {resources: [secrets, configmaps], verbs: [get, create, patch, delete]}
        - {resources: [serviceaccounts/token], verbs: [create], only: [deployerRole]}
        - {resources: [events], verbs: [list, watch]}
    editor:
      doc: Whoever has Kubernetes' own `edit` or `admin` role. `view` gets nothing, since `get` on a
        Run allows calling it.
      kinds: all
      rights:
        - {group: kruntimes.io, resources: [functions/invoke, functions/evaluate], verbs: [create]}
        - {group: kruntimes.io, resources: [functions/calls], verbs: [get, update]}
    portForward:
      doc: Whoever is bound to the Role `warmrun-port-forward` in the chart's namespace, for `krt
        --context`.
      rights:
        - {resources: [services], verbs: [get], only: [gatewayService]}
        - {resources: [pods], verbs: [list]}
        - {resources: [pods/portforward], verbs: [get, create]}
    evaluator:
      doc: The evaluator, in the namespace of function Pods. It may also `get` the pull Secrets that
        values name.
      rights:
        - {group: config.porch.kpt.dev, resources: [functionconfigs], verbs: [list, watch]}
        - {resources: [pods], verbs: [get, list, watch, create, delete]}
        - {resources: [services], verbs: [get, create]}
        - {resources: [events], verbs: [list, watch]}
        - {group: rbac.authorization.k8s.io, resources: [roles], verbs: [get],
          only: [evaluatorService]}
    evaluatorStatus:
      doc: The evaluator, in the same namespace, unless Porch is installed.
      rights:
        - {group: config.porch.kpt.dev, resources: [functionconfigs/status], verbs: [patch]}
  alerts:
    WarmrunCallsFailing:
      doc: Over 5% of a Function's calls fail for a cause other than its handler or its load.
      when: >-
        sum by (namespace, function) (rate(warmrun_invocations_total
        {code=~"Internal|ConnectionLost|OwnerUnreachable|NotReady|StartupFailed"}[5m]))
        / sum by (namespace, function) (rate(warmrun_invocations_total[5m])) > 0.05
      lasting: 5m
    WarmrunFunctionSaturated:
      doc: A Function turns calls away. Raise its `maxWorkers` or its `replicas`.
      when: sum by (namespace,
        function) (rate(warmrun_invocations_total{code=~"Busy|QueueFull|QueueTimeout"}[5m])) > 0
      lasting: 10m
    WarmrunFunctionAtMaxReplicas:
      doc: A Function is asked for more than its `maxReplicas` can do, so its calls wait.
      when: max by (namespace, function) (warmrun_function_saturation) > 1
      lasting: 15m
    WarmrunUpdateStalled:
      doc: A Function's new revision cannot start, or its canary was withdrawn. `krt history` says
        why.
      when: max by (namespace, function, reason) (warmrun_function_stalled) > 0
      lasting: 5m
    WarmrunReplicasMissing:
      doc: A Function that scales has fewer Runs than it wants. Its `Updated` condition says why.
      when: >-
        max by (namespace, function) (warmrun_function_ready_replicas)
        < max by (namespace, function) (warmrun_function_wanted_replicas)
      lasting: 10m
    WarmrunTrafficReportsFailing:
      doc: Reports do not reach the controller, so Functions do not wake or scale, and canaries
        are not judged.
      when: sum(rate(warmrun_failed_traffic_reports_total[2m])) > 0
      lasting: 5m
    WarmrunRollStopped:
      doc: A Runtime cannot replace or remove a Pod, since a Run there has no working successor.
        Its conditions say why.
      when: >-
        max by (namespace, runtime, reason)
        (warmrun_runtime_stopped{reason=~"RollStopped|ScalingStopped"}) == 1
      lasting: 10m
    WarmrunRuntimeAtMaxReplicas:
      doc: A Runtime needs more Pods than its `maxReplicas`.
      when: max by (namespace, runtime) (warmrun_runtime_stopped{reason="AtMaximum"}) == 1
      lasting: 10m
    WarmrunMemoryLimitReached:
      doc: A Function loses workers because it passes its memory limit.
      when: sum by (namespace, function) (increase(warmrun_pool_memory_kills_total[15m])) > 0
      lasting: 1m
    WarmrunMemoryNearLimit:
      doc: A Function uses over 90% of its memory limit.
      when: >-
        max by (namespace, function)
        (warmrun_pool_memory_bytes / (warmrun_pool_memory_limit_bytes > 0)) > 0.9
      lasting: 15m
    WarmrunWorkersCrashing:
      doc: A Function's workers keep dying.
      when: sum by (namespace, function) (increase(warmrun_pool_worker_crashes_total[10m])) > 5
      lasting: 5m
    WarmrunAuthorizationUnavailable:
      doc: Callers are refused because Kubernetes does not review their rights.
      when: sum(rate(warmrun_http_errors_total{code="AuthorizationUnavailable"}[5m])) > 0
      lasting: 5m
  values:
    image:
      doc: The one image of every server.
      fields:
        repository: {type: string, minLength: 1, default: warmrun, doc: Where you pushed it.}
        tag: {type: ImageTag, default: "", doc: The chart's version if empty.}
        pullPolicy: {type: PullPolicy, default: IfNotPresent, doc: When nodes pull it.}
        pullSecrets: {list: Name, default: [],
          doc: Secrets that exist in the chart's namespace and in each served one.}
    namespaces: {list: Label, default: [default],
      doc: "The served namespaces, which must exist. Each gets the Runtimes below, caller and
      deployer Roles, and a ConfigMap with the gateway's URL and CA."}
    env: {list: object, default: [],
      doc: "Environment variables for every server, such as `OTEL_EXPORTER_OTLP_ENDPOINT`."}
    fixedUser: {type: boolean, default: true,
      doc: "Whether Runtime Pods and function Pods name their user and groups. Set it to false where
      the cluster assigns them, as OpenShift does."}
    crds:
      doc: The CustomResourceDefinitions. Helm upgrades them, and never deletes them.
      fields:
        install: {type: boolean, default: true, doc: Whether the chart installs them.}
    controller:
      doc: The controller.
      fields:
        enabled: {type: boolean, default: true,
          doc: "If false, nothing for Runs, Functions and Runtimes is installed, the gateway
          included."}
        replicas: {type: int32, minimum: 1, default: 2, doc: "One leads, and the others stand by."}
        resources: &serverResources {type: object, default: {requests: {cpu: 100m, memory: 192Mi},
          limits: {memory: 1Gi}}, doc: The container's resources.}
        nodeSelector: &nodeSelector {map: string, default: {},
          doc: The nodes that its Pods may use.}
        tolerations: &tolerations {list: object, default: [],
          doc: The taints that its Pods tolerate.}
        affinity: &affinity {type: object, default: {},
          doc: "Its Pods' affinity. They spread over nodes without any."}
        priorityClassName: &priorityClassName {type: string, default: "",
          doc: The PriorityClass of its Pods.}
    gateway:
      doc: The gateway.
      fields:
        enabled: {type: boolean, default: true,
          doc: "If false, tasks still run, but no function can be called."}
        replicas: {type: int32, minimum: 1, default: 2,
          doc: Each is one process and uses at most one core.}
        allowedNamespaces: {list: Label, default: [],
          doc: "The namespaces whose Pods may connect, beside the served ones and the chart's."}
        mcpHosts: {list: string, default: [],
          doc: "The names that an MCP request's `Host` and `Origin` may have, beside the Service's
            and loopback's."}
        resources: *serverResources
        nodeSelector: *nodeSelector
        tolerations: *tolerations
        affinity: *affinity
        priorityClassName: *priorityClassName
    calls:
      doc: Spawned calls and call records. Their limits are settings, which go in `env`.
      fields:
        database:
          doc: The PostgreSQL database that holds them.
          fields:
            secret: {type: string, default: "",
              doc: "A Secret in the chart's namespace with its URL. If empty, spawns are refused."}
            key: {type: ValueKey, default: uri, doc: The key of the URL in that Secret.}
    dispatcher:
      doc: The dispatcher, which is installed if `calls.database.secret` is set.
      fields:
        replicas: {type: int32, minimum: 1, default: 2, doc: They share out the Functions.}
        resources: *serverResources
        nodeSelector: *nodeSelector
        tolerations: *tolerations
        affinity: *affinity
        priorityClassName: *priorityClassName
    public:
      doc: The gateway's public listener, which serves web apps to callers with no token.
      fields:
        namespaces: {list: Label, default: [],
          doc: "The namespaces whose Functions may be public. With none, the listener is off."}
        url: {type: string, pattern: '^(https?://[a-z0-9.-]+(:[0-9]+)?/?)?$', default: "",
          doc: "Where callers reach it, such as `https://apps.example.com`. Its Service if empty."}
        hosts: {map: string, default: {},
          doc: "Apps with a host of their own, such as `shop.example.com: default/shop`."}
        allowedNamespaces: {list: Label, default: [],
          doc: "The namespaces whose Pods may connect, such as your ingress controller's. If there
            are none, anyone may."}
        ingress:
          doc: An Ingress for the host of `url`, and for `hosts`.
          fields:
            enabled: {type: boolean, default: false, doc: Whether to make it.}
            className: {type: string, default: "", doc: Its class. The cluster's default if empty.}
            annotations: {map: string, default: {}, doc: Its annotations.}
            tlsSecret: {type: string, default: "",
              doc: A Secret in the chart's namespace with a certificate for those hosts.}
        httpRoute:
          doc: An HTTPRoute of the Gateway API, for the same hosts.
          fields:
            enabled: {type: boolean, default: false, doc: Whether to make it.}
            parentRefs: {list: object, default: [], doc: The Gateways that it attaches to.}
    tls:
      doc: Certificates. The gateway's comes from warmrun's own CA, unless `existingSecret` or
        `certManager` is set.
      fields:
        certificateLifetime: {type: Duration, default: *certificateLifetime,
          doc: How long the certificates of warmrun's CA last. They are renewed when a third is
          left.}
        existingSecret: {type: string, default: "",
          doc: "A Secret in the chart's namespace with `tls.crt`, `tls.key` and, for a private
          issuer, `ca.crt`."}
        certManager:
          doc: A cert-manager Certificate for the gateway.
          fields:
            enabled: {type: boolean, default: false, doc: Whether to ask for one.}
            issuerRef: {map: string, default: {},
              doc: "The `name`, `kind` and `group` of its issuer."}
    runtimed:
      doc: The sidecar of every Runtime Pod.
      fields:
        resources: *serverResources
    runtimes:
      doc: The built-in Runtimes of each served namespace. The controller makes them, and they go
        with the chart.
      fields:
        python:
          doc: The Runtime `python`.
          fields: &runtimeValues
            enabled: {type: boolean, default: true, doc: Whether to make it.}
            replicas: {type: int32, minimum: 0, default: 1,
              doc: "Its Pods in each namespace. With null, upgrades leave that to an HPA or KEDA."}
            scaling: {type: object, default: {},
              doc: "Its `spec.scaling`, such as `{minReplicas: 0}`. If empty, `replicas` holds."}
            runs: {type: int32, minimum: 1, default: 100, doc: The Runs that each Pod holds.}
            isolation: {type: object, default: {},
              doc: "Its single-use Pods, for isolated sandboxes: `warmPods` and `maxPods`."}
            memory: {type: string, default: "", pattern: '^([0-9]+(k|M|G|T|Ki|Mi|Gi|Ti))?$',
              doc: "The memory that each Pod offers to Runs. If empty, the limit in `resources`
                less `serverMemoryBytes`."}
            image: {type: string, default: "",
              doc: An image built on warmrun's. warmrun's own if empty.}
            hostCapabilities: {list: HostCapability, default: [],
              doc: What handlers may ask of the host.}
            exportLogs: {type: boolean, default: true,
              doc: Whether what Runs print also goes to the container's stdout.}
            env: {list: object, default: [],
              doc: "The Runtime Server's environment, such as the `POOL_*` settings."}
            resources: {type: object, default: {requests: {cpu: 250m, memory: 256Mi},
              limits: {cpu: "2", memory: 2Gi}},
              doc: The resources of the Runtime Server and its workers.}
            nodeSelector: *nodeSelector
            tolerations: *tolerations
            affinity: *affinity
            priorityClassName: *priorityClassName
        bash:
          doc: The Runtime `bash`.
          fields: *runtimeValues
    networkPolicy:
      doc: NetworkPolicies for what enters warmrun's Pods.
      fields:
        enabled: {type: boolean, default: true, doc: Whether to make them.}
    monitoring:
      doc: Objects for the Prometheus Operator and Grafana.
      fields:
        podMonitor: {type: boolean, default: false,
          doc: Whether to make a PodMonitor for every server.}
        alerts: {type: boolean, default: false,
          doc: Whether to make a PrometheusRule with the alerts.}
        labels: {map: string, default: {}, doc: The labels by which your Prometheus selects both.}
        dashboard: {type: boolean, default: false,
          doc: "Whether to make a ConfigMap with a Grafana dashboard, labelled for Grafana's
          sidecar."}
    evaluator:
      doc: The evaluator of KRM functions. With `controller.enabled` false, it is installed alone.
      fields:
        enabled: {type: boolean, default: false, doc: Whether to install it.}
        besidePorch: {type: boolean, default: false,
          doc: "Whether Porch owns the FunctionConfig CRD and those objects' status. Then neither is
          touched. `helm install` finds that out by itself, but `helm template` cannot."}
        allowedNamespaces: {list: Label, default: [],
          doc: "The namespaces whose Pods may use the plaintext gRPC port, which asks for no
          token."}
        allowedImagePrefixes: {list: string, default: [],
          doc: "If there are any, all other images are refused."}
        defaultImagePrefix: {type: string, minLength: 1, default: *defaultImagePrefix,
          doc: Where a bare image name points.}
        disableRuntimes: {list: EvaluatorKind, default: [],
          doc: The evaluators to leave out of the chain.}
        functions: {type: string, default: "",
          doc: "The folder with executables, in an image that you built on warmrun's."}
        runnerAddress: {type: string, default: "",
          doc: "The `host:port` of a separate service that runs the executables."}
        timeout: {type: Duration, default: *evaluationTimeout,
          doc: How long an evaluation may take.}
        builtinWorkers: {type: int32, minimum: 1, default: *builtinWorkers,
          doc: The calls of each built-in that run at once.}
        podNamespace: {type: string, default: "",
          doc: "Where FunctionConfigs and function Pods are. It must exist. The chart's namespace if
          empty."}
        podTtl: {type: Duration, default: *podTtl, doc: How long a function's Pod may stay idle.}
        scanInterval: {type: Duration, default: *scanInterval,
          doc: The time between two searches for idle Pods.}
        podStartTimeout: {type: Duration, default: *podStartTimeout,
          doc: How long a function's Pod may take to start.}
        maxWaitlistLength: {type: int32, minimum: 1, default: *maxWaitlistLength,
          doc: The calls in each of an image's Pods at which another starts.}
        maxParallelPodsPerFunction: {type: int32, minimum: 1, default: *maxParallelPods,
          doc: The most Pods of one image.}
        maxPods: {type: int32, minimum: 1, default: *maxFunctionPods, doc: The most function Pods.}
        warmUpPodCache: {type: boolean, default: true,
          doc: Whether to start a Pod for each `podExecutor` that lists a tag.}
        podResources: {type: object, default: {requests: {cpu: 50m, memory: 128Mi},
          limits: {memory: 1Gi}}, doc: The resources of a function's container.}
        pullSecrets: {list: Name, default: [],
          doc: "Image pull Secrets in `podNamespace`, beside `image.pullSecrets`."}
        registryMirrors: {map: string, default: {},
          doc: "For a registry, the URL at which the evaluator reads it, if not at its own name over
          HTTPS."}
        registryCa: {type: string, default: "",
          doc: "More certificates to trust for registries, as PEM."}
        replicas: {type: int32, minimum: 1, default: 1,
          doc: "They share the function Pods, but each counts only its own calls."}
        resources: {type: object, default: {requests: {cpu: 100m, memory: 256Mi},
          limits: {memory: 4Gi}}, doc: The resources of the evaluator and its workers.}
        nodeSelector: *nodeSelector
        tolerations: *tolerations
        affinity: *affinity
        priorityClassName: *priorityClassName
