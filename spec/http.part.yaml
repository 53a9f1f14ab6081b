limits:
  headerBytes: {value: 32768, doc: The request line and headers of a request.}
  headerSeconds: {value: 10, doc: "A TLS handshake, and then the arrival of a request's headers."}
  bodySeconds: {value: 30, doc: The arrival of a request's body.}
  jsonDepth: {value: 128, doc: The nesting of arrays and objects in a request's body.}
  keepAliveSeconds: {value: 620, doc: How long an idle connection stays open. It outlasts the idle limits of common clients and proxies.}
  stalledReaderSeconds: {value: 30, doc: How long a caller may leave a reply or a stream unread.}
  openConnections: {value: 4096, doc: The connections of one gateway.}
  pipelinedRequests: {value: 128, doc: Requests that wait behind another on one connection.}
  gatewaySlots: {value: 2048, doc: "The slots of one gateway for calls in flight. No Function or Run holds more than it leaves free."}
  gatewaySlotBytes: {value: 131072, doc: A call takes one more slot for each time that this fits in its input.}
  holdSeconds: {value: 30, doc: How long a call by name waits for a Run that takes it.}
  peerConnectSeconds: {value: 5, doc: Connecting to runtimed or to a Runtime Server.}
  peerSilenceSeconds: {value: 15, doc: How long one of warmrun's servers may be silent before the calls that it was sent count as lost.}
  unaryCallSeconds: {value: 300, doc: The longest timeout of an `InvokeFunction` of `executor.v1`.}

scalars:
  InvocationId:
    doc: printable ASCII with no space, at most $invocationIdBytes bytes
    type: string
    maxLength: $invocationIdBytes
    pattern: '^[!-~]+$'
    example: order-1234

enums:
  Executed:
    doc: Whether the handler ran. Only after `no` is it safe to send a call again.
    values: {"no": It provably did not run., "yes": It ran., unknown: It may have run.}
  WatchEventType:
    doc: What happened to a watched object.
    values: {ADDED: It was created., MODIFIED: It changed., DELETED: It is gone., BOOKMARK: "Nothing, but the watch is alive and has come this far."}

types:
  InvokeResult:
    doc: What a call returned.
    fields:
      invocationId: {type: InvocationId, required: true, doc: The ID of the call.}
      output: {type: any, required: true, doc: What the handler returned.}
      contentType: {type: string, doc: "`application/octet-stream` if `output` is base64 of bytes."}
      outputs: {map: string, assumed: {}, doc: What the call wrote to its outputs file.}
      logs: {type: string, assumed: "", doc: The tail of what the call printed.}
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
      contentType: {type: string, doc: "In an item: `application/octet-stream` if `output` is base64 of bytes."}
      invocationId: {type: InvocationId, doc: "At the end: the ID of the call."}
      outputs: {map: string, assumed: {}, doc: "At the end: what the call wrote to its outputs file."}
      logs: {type: string, assumed: "", doc: "At the end: the tail of what the call printed."}
      error: {type: Problem, doc: "In an error: the cause."}
  LogLine:
    doc: One line that a Run printed.
    fields:
      time: {type: Time, required: true, doc: When the server read it.}
      run: {type: string, required: true, doc: The Run's name.}
      stream: {type: string, required: true, doc: "`stdout`, `stderr`, or `system` for what warmrun says about the Run."}
      message: {type: string, required: true, doc: "The line, without its end."}
      invocationId: {type: string, doc: The call that printed it.}
  ListMeta:
    doc: Where a list stands in the store's history.
    fields:
      resourceVersion: {type: string, required: true, doc: A watch from here misses nothing.}
  RunList:
    doc: The Runs of a namespace.
    fields:
      metadata: {type: ListMeta, required: true, doc: Where to watch from.}
      items: {list: Run, required: true, doc: The Runs.}
  FunctionList:
    doc: The Functions of a namespace.
    fields:
      metadata: {type: ListMeta, required: true, doc: Where to watch from.}
      items: {list: Function, required: true, doc: The Functions.}
  RuntimeList:
    doc: The Runtimes of a namespace.
    fields:
      metadata: {type: ListMeta, required: true, doc: Where to watch from.}
      items: {list: Runtime, required: true, doc: The Runtimes.}
  RunEvent:
    doc: One change to a Run.
    fields:
      type: {type: WatchEventType, required: true, doc: What happened.}
      object: {type: Run, doc: The Run after the change.}
      resourceVersion: {type: string, required: true, doc: Where to resume.}
  FunctionEvent:
    doc: One change to a Function.
    fields:
      type: {type: WatchEventType, required: true, doc: What happened.}
      object: {type: Function, doc: The Function after the change.}
      resourceVersion: {type: string, required: true, doc: Where to resume.}
  Values:
    doc: The content of a Secret or ConfigMap. It replaces what was there.
    fields:
      runtimes: {list: LabelValue, required: true, maxItems: 32, doc: The Runtimes whose Runs may read it.}
      values: {map: string, required: true, maxItems: $envVars, maxLength: $envValueChars, doc: The values by key.}
  StoredValues:
    doc: A Secret or ConfigMap, without its values.
    fields:
      name: {type: Name, required: true, doc: Its name.}
      version: {type: string, required: true, doc: Changes only when the content does.}
  Health:
    doc: The answer of a probe.
    fields:
      status: {type: string, required: true, doc: Always `ok`.}

http:
  parameters:
    namespace: {in: path, type: Label, doc: The namespace.}
    name: {in: path, type: Name, doc: The object's name.}
    runtime: {in: path, type: LabelValue, doc: The Run's Runtime.}
    uid: {in: path, type: Name, doc: The Run's UID.}
    invocationId: {in: header, wire: X-Kruntime-Invocation-ID, type: InvocationId, doc: "Names the call in replies and logs. Made if absent, and always echoed."}
    timeout: {in: header, wire: X-Kruntime-Timeout, type: number, minimum: 0.001, maximum: 86400, doc: "Seconds that the call may run, in place of the pool's `executionTimeout`."}
    priority: {in: header, wire: X-Kruntime-Priority, type: int32, doc: Higher leaves the queue sooner. 0 if absent.}
    traceparent: {in: header, type: string, doc: A W3C trace context for the handler. A malformed one is ignored.}
    labelSelector: {in: query, type: string, maxLength: 1024, doc: "Only objects with these labels, such as `team=a,tier!=test`."}
    watch: {in: query, type: boolean, doc: Stream changes in place of a list.}
    resourceVersion: {in: query, type: string, maxLength: 20, pattern: '^[0-9]+$', doc: "Watch from here. If absent, the watch starts with every object as `ADDED`."}
    timeoutSeconds: {in: query, type: int32, minimum: 1, maximum: 3600, doc: End the watch after this long.}
    follow: {in: query, type: boolean, doc: Go on as lines are printed.}
    invocationFilter: {in: query, wire: invocationId, type: InvocationId, doc: Only the lines of this call.}
    tail: {in: query, type: int32, minimum: 0, doc: Start with at most this many of the last lines.}
    metricsNamespace: {in: query, wire: namespace, type: Label, doc: The namespace. `default` if absent.}

  # Named lists, which a route's `errors` may use beside single codes.
  errorSets:
    request: [InvalidRequest, Unauthenticated, Forbidden, NotFound, MethodNotAllowed, RequestTimeout, HeadersTooLarge, Busy, AuthorizationUnavailable, Internal]
    body: [RequestTooLarge, UnsupportedMediaType]
    call: [QueueFull, NotReady, OwnerUnreachable, QueueTimeout, StartupFailed, HandlerError, InvalidOutput, WorkerCrashed, ConnectionLost, Cancelled, ExecutionTimeout]

  # `reply` is a JSON body. `stream` is NDJSON with one value of that type on each line.
  routes:
    invokeFunction:
      doc: Calls a Function's least busy Run. Needs `create` on `functions/invoke`.
      group: invoke
      method: POST
      path: /v1/namespaces/{namespace}/functions/{name}:invoke
      parameters: [invocationId, timeout, priority, traceparent]
      body: {type: any, maxBytes: $requestBodyBytes, required: false}
      reply: InvokeResult
      stream: StreamEvent
      errors: [request, body, call]
    invokeRun:
      doc: Calls one Run, and never another. Needs `get` on that Run.
      group: invoke
      method: POST
      path: /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke
      aliases: ["/v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke"]
      parameters: [invocationId, timeout, priority, traceparent]
      body: {type: any, maxBytes: $requestBodyBytes, required: false}
      reply: InvokeResult
      stream: StreamEvent
      errors: [request, body, call]
    createRun:
      doc: Creates a Run.
      group: objects
      method: POST
      path: /v1/namespaces/{namespace}/runs
      body: {type: Run, maxBytes: $objectBodyBytes}
      status: 201
      reply: Run
      errors: [request, body, AlreadyExists, StoreUnavailable]
    listRuns:
      doc: Lists or watches Runs.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/runs
      parameters: [labelSelector, watch, resourceVersion, timeoutSeconds]
      reply: RunList
      stream: RunEvent
      errors: [request, WatchExpired, StoreUnavailable]
    getRun:
      doc: Reads a Run.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/runs/{name}
      reply: Run
      errors: [request, StoreUnavailable]
    patchRun:
      doc: Changes a Run with a JSON merge patch.
      group: objects
      method: PATCH
      path: /v1/namespaces/{namespace}/runs/{name}
      body: {type: object, maxBytes: $objectBodyBytes}
      reply: Run
      errors: [request, body, Conflict, StoreUnavailable]
    deleteRun:
      doc: Deletes a Run. It stays visible until its Pod has let go of it.
      group: objects
      method: DELETE
      path: /v1/namespaces/{namespace}/runs/{name}
      status: 204
      errors: [request, StoreUnavailable]
    readRunLogs:
      doc: Reads what a Run printed. Needs `get` on that Run.
      group: observe
      method: GET
      path: /v1/namespaces/{namespace}/runs/{name}/logs
      parameters: [follow, invocationFilter, tail]
      stream: LogLine
      errors: [request, OwnerUnreachable, StoreUnavailable]
    createFunction:
      doc: Creates a Function.
      group: objects
      method: POST
      path: /v1/namespaces/{namespace}/functions
      body: {type: Function, maxBytes: $objectBodyBytes}
      status: 201
      reply: Function
      errors: [request, body, AlreadyExists, StoreUnavailable]
    listFunctions:
      doc: Lists or watches Functions.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/functions
      parameters: [labelSelector, watch, resourceVersion, timeoutSeconds]
      reply: FunctionList
      stream: FunctionEvent
      errors: [request, WatchExpired, StoreUnavailable]
    getFunction:
      doc: Reads a Function.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}
      reply: Function
      errors: [request, StoreUnavailable]
    patchFunction:
      doc: Changes a Function with a JSON merge patch.
      group: objects
      method: PATCH
      path: /v1/namespaces/{namespace}/functions/{name}
      body: {type: object, maxBytes: $objectBodyBytes}
      reply: Function
      errors: [request, body, Conflict, StoreUnavailable]
    deleteFunction:
      doc: Deletes a Function, and then its Runs.
      group: objects
      method: DELETE
      path: /v1/namespaces/{namespace}/functions/{name}
      status: 204
      errors: [request, StoreUnavailable]
    readFunctionLogs:
      doc: Reads what a Function's Runs printed. Needs `get` on those Runs.
      group: observe
      method: GET
      path: /v1/namespaces/{namespace}/functions/{name}/logs
      parameters: [follow, invocationFilter, tail]
      stream: LogLine
      errors: [request, OwnerUnreachable, StoreUnavailable]
    listRuntimes:
      doc: Lists Runtimes.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/runtimes
      parameters: [labelSelector]
      reply: RuntimeList
      errors: [request, StoreUnavailable]
    getRuntime:
      doc: Reads a Runtime.
      group: objects
      method: GET
      path: /v1/namespaces/{namespace}/runtimes/{name}
      reply: Runtime
      errors: [request, StoreUnavailable]
    putSecret:
      doc: Stores a Secret that Runs may read. No route reads it back.
      group: values
      method: PUT
      path: /v1/namespaces/{namespace}/secrets/{name}
      body: {type: Values, maxBytes: $requestBodyBytes}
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
      body: {type: Values, maxBytes: $requestBodyBytes}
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
      doc: Reads the figures of every pool in a namespace. Needs `list` on Runs there.
      group: observe
      method: GET
      path: /api/runtime/metrics
      parameters: [metricsNamespace]
      reply: RuntimeMetrics
      errors: [request]
    readPrometheusMetrics:
      doc: Reads this gateway's metrics, in Prometheus' text form. Needs `list` on Runs in all namespaces.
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

# A metric's name is `warmrun_` and its key in snake case. A `figure` is a field of ServiceMetrics,
# and a `total` one of RuntimeMetrics: both are read from the pools when metrics are collected.
metrics:
  invocations: {kind: counter, labels: [namespace, function, code], doc: "Authorized calls that a gateway has answered. `code` is `OK` or an error's name."}
  invocationDurationSeconds: {kind: histogram, labels: [namespace, function], buckets: [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120], doc: "How long those calls took, to the end of the reply."}
  invocationsInFlight: {kind: gauge, labels: [namespace, function], doc: Calls that a gateway has taken and not yet answered.}
  httpErrors: {kind: counter, labels: [code], doc: "Requests to any route that a gateway answered with an error, refused callers included."}
  httpConnections: {kind: gauge, doc: A gateway's open connections.}
  poolWorkers: {kind: gauge, figure: workers.total, doc: Workers that have started.}
  poolRunningWorkers: {kind: gauge, figure: workers.running, doc: Workers with at least one call.}
  poolBusyWorkers: {kind: gauge, figure: workers.busy, doc: Workers that can take no further call.}
  poolIdleWorkers: {kind: gauge, figure: workers.idle, doc: Workers with no call.}
  poolPendingWorkers: {kind: gauge, figure: workers.pending, doc: Workers that are starting.}
  poolMinWorkers: {kind: gauge, figure: minWorkers, doc: The `minWorkers` in force.}
  poolMaxWorkers: {kind: gauge, figure: maxWorkers, doc: The `maxWorkers` in force.}
  poolQueueLength: {kind: gauge, figure: queueLength, doc: Calls that wait for a worker.}
  poolResponseMeanSeconds: {kind: gauge, figure: responseTime.avg, scale: 0.001, doc: The mean time of recent calls.}
  poolResponseP50Seconds: {kind: gauge, figure: responseTime.p50, scale: 0.001, doc: The median time of recent calls.}
  poolResponseP95Seconds: {kind: gauge, figure: responseTime.p95, scale: 0.001, doc: The 95th percentile of recent calls.}
  poolResponseP99Seconds: {kind: gauge, figure: responseTime.p99, scale: 0.001, doc: The 99th percentile of recent calls.}
  poolRequestsPerSecond: {kind: gauge, figure: rps, doc: The rate of recent calls.}
  poolErrorRatio: {kind: gauge, figure: errorRate, doc: The share of recent calls that failed.}
  poolRequests: {kind: counter, figure: totalRequests, doc: Calls since registration.}
  poolWorkerCrashes: {kind: counter, figure: crashCount, doc: Workers that died unasked.}
  poolFailures: {kind: counter, figure: failures, labels: [code], doc: Calls that failed in the pool.}
  poolWorkerStarts: {kind: counter, figure: startups, labels: [outcome], doc: "Starts of workers: `ready`, `error` or `timeout`."}
  poolDurationSeconds: {kind: histogram, figure: duration, doc: How long calls took in the pool.}
  serverServices: {kind: gauge, total: totalServices, doc: The Runs that a Runtime Server has registered.}
  serverWorkers: {kind: gauge, total: totalWorkers, doc: The workers of those Runs.}
  serverRequests: {kind: gauge, total: totalRequests, doc: The calls of those Runs. It falls when a Run goes.}

grpc:
  warmrun.v1:
    doc: Internal. What warmrun's own servers offer each other. A failure's Problem travels in the trailer `warmrun-problem-bin`.
    messages:
      Nothing: []
      Target: [1 namespace, 2 runtime, 3 name, 4 uid, 5 attempt int32, 6 pod_uid]
      Identity: [1 username, 2 uid, 3 groups repeated string]
      Call: [1 target Target, 2 invocation_id, 3 body bytes, 4 timeout_seconds double, 5 priority int32, 6 traceparent, 7 function, 8 token, 9 caller Identity, 10 registration_id, 11 proxied bool]
      Result: [1 output bytes, 2 content_type, 3 outputs map, 4 logs]
      Frame: [1 call_id uint64, 2 call Call in kind, 3 cancel bool in kind, 4 credit uint32 in kind, 5 reply Result in kind, 6 streaming bool in kind, 7 item Result in kind, 8 end Result in kind, 9 problem_json bytes in kind]
      Batch: [1 frames repeated Frame, 2 closing bool]
      Json: [1 json bytes]
      Workload: [1 run_uid, 2 working_dir, 3 env map, 4 namespace, 5 run_name]
      Registration: [1 run_uid, 2 id]
      Step: [1 progress, 2 registration Registration]
      TaskId: [1 run_uid]
    services:
      Calls:
        doc: Carries calls to runtimed and to a Runtime Server.
        methods:
          Exchange:
            doc: Carries many calls at once. The server speaks first, and each side sends an empty batch as a sign of life. After `closing`, the client starts no call and leaves when its last one ends.
            streams: both
            request: Batch
            response: Batch
      Observations:
        doc: Reads logs and figures from runtimed, or from a Runtime Server, which ignores the token.
        methods:
          ReadLogs:
            doc: Sends each LogLine of a Run.
            streams: response
            request: [1 target Target, 2 token, 3 follow bool, 4 invocation_id optional string, 5 tail optional int32]
            response: Json
          ReadMetrics:
            doc: Sends the RuntimeMetrics.
            request: [1 namespace, 2 token]
            response: Json
      Workloads:
        doc: What the built-in Runtime Server offers beyond `executor.v1`.
        methods:
          Register:
            doc: Loads a handler, and reports each slow step. The last step holds the registration.
            streams: response
            request: [1 workload Workload, 2 attempt int32, 3 digest, 4 handler, 5 idle_timeout_seconds int64, 6 function_name, 7 pool_json bytes]
            response: Step
          Configure:
            doc: Changes a registration's pool.
            request: [1 registration Registration, 2 pool_json bytes]
            response: Nothing
          Unregister:
            doc: Drains and releases a registration. An empty ID stands for whichever the Run has.
            request: [1 registration Registration, 2 drain_seconds double]
            response: Nothing
          StartTask:
            doc: Starts a task, and reports each slow step.
            streams: response
            request: [1 workload Workload, 2 entrypoint, 3 args repeated string, 4 handler, 5 timeout_seconds int64]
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
