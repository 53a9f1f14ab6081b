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
  ServiceMetrics:
    doc: The figures of one Run's pool.
    fields:
      runUid: {type: string, required: true, doc: The Run's UID.}
      run: {type: string, required: true, doc: The Run's name.}
      function: {type: string, doc: The Function that it serves.}
      workers: {type: WorkerCounts, required: true, doc: Its workers.}
      queueLength: {type: int32, required: true, doc: Calls that wait for a worker.}
      responseTime: {type: ResponseTime, required: true, doc: How long recent calls took.}
      rps: {type: number, required: true, doc: Recent calls per second.}
      errorRate: {type: number, required: true, doc: "The share of recent calls that failed, from 0 to 1."}
      crashCount: {type: int64, required: true, doc: Workers that died unasked.}
      totalRequests: {type: int64, required: true, doc: Calls since registration.}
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
