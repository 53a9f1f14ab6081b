limits:
  outputsFileBytes: {value: 1048576, doc: "An outputs file, with its comments and repeated keys."}
  callSeconds: {value: 30, doc: "A call to a Run with no `spec.pool`, or the import of its handler."}
  startupErrors: {value: 3, doc: Failed starts in a row after which a pool's breaker opens.}
  stopGraceSeconds: {value: 2, doc: How long a worker or a task may take to stop before it is killed.}
  runQueueBytes: {value: 67108864, doc: The input of all calls that wait for one Run's workers.}
  serverQueueBytes: {value: 268435456, doc: The input of all calls that wait in one Runtime Server.}
  generatorLeadItems: {value: 16, doc: The items that a generator may run ahead of its Runtime Server's reader.}
  generatorLeadBytes: {value: 262144, doc: The unread items at which a generator waits.}
  generatorStallSeconds: {value: 60, doc: How long a generator waits for a reader that takes nothing.}
  uploadBytes: {value: 16777216, doc: A file given to `context.host.upload_file`.}
  errorTextChars: {value: 8192, doc: "The message, or the traceback, of a handler's exception."}
  callLogBytes: {value: 4096, doc: The tail of what a call printed that comes with its reply.}
  logLineBytes: {value: 16384, doc: One line of a Run's logs. The rest is cut.}
  runLogBytes: {value: 4194304, doc: The logs kept for one Run. The oldest lines go first.}
  serverLogBytes: {value: 67108864, doc: The logs kept by one Runtime Server. Those of ended Runs go first.}
  endedLogSeconds: {value: 3600, doc: How long the logs of an ended Run are kept.}
  taskStreamBytes: {value: 1048576, doc: "A task's stdout, or its stderr, in a reply of `Runtime/Status`."}
  registrationDigestBytes: {value: 128, doc: The digest of a registration.}
  installSeconds: {value: 900, doc: Installing a Run's dependencies.}
  unusedEnvironments: {value: 16, doc: Cached Python environments that no Run uses. The oldest go first.}

types:
  WorkerCounts:
    doc: A pool's workers, by state.
    fields:
      total: {type: int32, required: true, doc: Workers that have started.}
      running: {type: int32, required: true, doc: Workers with at least one call.}
      busy: {type: int32, required: true, doc: Workers that can take no further call.}
      idle: {type: int32, required: true, doc: Workers with no call.}
      pending: {type: int32, required: true, doc: Workers that are starting.}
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
      counts: {list: int64, required: true, doc: "The calls in each bucket, and last those above every bound. Not cumulative."}
      sum: {type: number, required: true, doc: The time of all those calls.}
  ServiceMetrics:
    doc: The figures of one Run's pool.
    fields:
      runUid: {type: string, required: true, doc: The Run's UID.}
      namespace: {type: string, required: true, doc: The Run's namespace.}
      run: {type: string, required: true, doc: The Run's name.}
      function: {type: string, doc: The Function that it serves.}
      workers: {type: WorkerCounts, required: true, doc: Its workers.}
      queueLength: {type: int32, required: true, doc: Calls that wait for a worker.}
      responseTime: {type: ResponseTime, required: true, doc: How long recent calls took.}
      rps: {type: number, required: true, doc: Recent calls per second.}
      errorRate: {type: number, required: true, doc: "The share of recent calls that failed, from 0 to 1."}
      crashCount: {type: int64, required: true, doc: Workers that died unasked.}
      totalRequests: {type: int64, required: true, doc: Calls since registration.}
      failures: {map: int64, required: true, doc: "Failed calls since registration, by error code."}
      startups: {map: int64, required: true, doc: "Starts of workers since registration, by outcome: `ready`, `error` or `timeout`."}
      duration: {type: Histogram, required: true, doc: How long the calls that have ended took.}
      minWorkers: {type: int32, required: true, doc: The setting in force.}
      maxWorkers: {type: int32, required: true, doc: The setting in force.}
  RuntimeMetrics:
    doc: The figures of a set of pools.
    fields:
      totalServices: {type: int32, required: true, doc: Registered Runs.}
      totalWorkers: {type: int32, required: true, doc: Their workers.}
      totalRequests: {type: int64, required: true, doc: Their calls.}
      services: {list: ServiceMetrics, required: true, doc: One entry for each Run.}

machines:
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
      - {event: Retired, by: pool, from: [Running], to: Retiring, doc: It is to go once its calls end.}
      - {event: Dismissed, by: pool, from: [Pending, Idle, Running, Retiring], to: Terminating, doc: It is to go now.}
      - {event: Exited, by: pool, from: [Terminating], to: Stopped, doc: Its process is gone.}
      - {event: Crashed, by: pool, from: [Pending, Idle, Running, Retiring], to: Failed, doc: Its process died unasked.}

# Each group becomes a class in warmrun_api.settings, filled from the environment.
settings:
  Pool:
    doc: A Runtime Server's defaults for `spec.pool`, and its own bounds.
    fields:
      minWorkers: {env: POOL_SERVICE_MIN_PODS, type: int32, minimum: 0, default: 0, doc: Workers that stay warm.}
      maxWorkers: {env: POOL_SERVICE_MAX_PODS, type: int32, minimum: 1, default: 5, doc: The most workers of one Run.}
      executionTimeoutMs: {env: POOL_SERVICE_POD_TIMEOUT, type: int32, minimum: 1, default: 120000, doc: How long a call may run.}
      maxConcurrentRequestsPerWorker: {env: POOL_SERVICE_MAX_CONCURRENT_REQUESTS_PER_POD, type: int32, minimum: 1, default: 10, doc: Calls at once in one worker of an `async` handler.}
      idleTimeoutMs: {env: POOL_SERVICE_IDLE_TIMEOUT, type: int32, minimum: 1, default: 60000, doc: How long a worker above the minimum may stay idle.}
      maxRequestsPerWorker: {env: POOL_SERVICE_MAX_REQUESTS_PER_POD, type: int32, minimum: 0, default: 100, doc: Calls after which a worker is replaced. 0 means never.}
      maxQueueSize: {env: POOL_SERVICE_MAX_QUEUE_SIZE, type: int32, minimum: 0, default: 500, doc: Calls that may wait for one Run's workers.}
      queueTimeoutMs: {env: POOL_SERVICE_QUEUE_TIMEOUT, type: int32, minimum: 1, default: 60000, doc: How long a call may wait for a worker.}
      readyTimeoutMs: {env: POOL_SERVICE_READY_TIMEOUT, type: int32, minimum: 1, default: 10000, doc: How long a worker may take to import the handler.}
      startupRetryBaseDelayMs: {env: POOL_SERVICE_STARTUP_RETRY_BASE_DELAY, type: int32, minimum: 1, default: 1000, doc: The first wait after a start timed out or the breaker opened.}
      startupRetryMaxDelayMs: {env: POOL_SERVICE_STARTUP_RETRY_MAX_DELAY, type: int32, minimum: 1, default: 10000, doc: That wait doubles up to this.}
      maxTotalWorkers: {env: POOL_MAX_TOTAL_PODS, type: int32, minimum: 1, default: 100, doc: The most workers of all Runs together.}
      healthCheckIntervalMs: {env: POOL_HEALTH_CHECK_INTERVAL, type: int32, minimum: 1, default: 30000, doc: The time between two checks for unhealthy pools.}
  Host:
    doc: What a Runtime Server gives to the code that it runs.
    fields:
      capabilities: {env: KRT_HOST_CAPABILITIES, list: HostCapability, default: [], doc: "The calls that handlers may make through `context.host`, with commas between."}
      uploadLocation: {env: KRT_UPLOAD_LOCATION, type: string, default: "", doc: The folder or fsspec URL that takes uploads. `uploads` in the server's data folder if empty.}
      uploadBaseUrl: {env: KRT_UPLOAD_BASE_URL, type: string, default: "", doc: "Where others read that location, if not at its own URL."}
      credentialsDir: {env: KRT_CREDENTIALS_DIR, type: string, default: "", doc: A folder with one file for each named credential. `credentials` in the server's data folder if empty.}
      python: {env: KRT_PYTHON, type: string, default: "", doc: "The interpreter of Runs, 3.11 or later. The server's own if empty."}
      passEnv: {env: KRT_PASS_ENV, list: string, default: [], doc: "More of the server's environment variables that Runs see, with commas between."}
