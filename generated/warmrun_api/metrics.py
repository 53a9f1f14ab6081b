# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The metrics that warmrun's servers expose."""

from collections.abc import Callable

from warmrun_api.core.metrics import Metric as Metric
from warmrun_api.models import Histogram, RuntimeMetrics, ServiceMetrics

Measurement = float | dict[str, int] | Histogram


INVOCATIONS = Metric(
    "warmrun_invocations_total",
    "counter",
    "Authorized calls that a gateway has answered. `code` is `OK` or an error's name.",
    ["namespace", "function", "code"],
)
INVOCATION_DURATION_SECONDS = Metric(
    "warmrun_invocation_duration_seconds",
    "histogram",
    "How long those calls took, to the end of the reply.",
    ["namespace", "function"],
    (
        0.0005,
        0.001,
        0.0025,
        0.005,
        0.01,
        0.025,
        0.05,
        0.1,
        0.25,
        0.5,
        1.0,
        2.5,
        5.0,
        10.0,
        30.0,
        120.0,
    ),
)
INVOCATIONS_IN_FLIGHT = Metric(
    "warmrun_invocations_in_flight",
    "gauge",
    "Calls that a gateway has taken and not yet answered.",
    ["namespace", "function"],
)
SPAWNED_TRIES = Metric(
    "warmrun_spawned_tries_total",
    "counter",
    "Tries of spawned calls that a dispatcher has settled. `code` is `OK` or an error's name.",
    ["namespace", "function", "code"],
)
SPAWNED_CALLS_ACTIVE = Metric(
    "warmrun_spawned_calls_active",
    "gauge",
    "Spawned calls that are queued or running, from the dispatcher that holds the Function.",
    ["namespace", "function"],
)
CALLS_WAITING = Metric(
    "warmrun_calls_waiting",
    "gauge",
    "Calls to a Function that scales which wait in a gateway for a Run with room.",
    ["namespace", "function"],
)
FUNCTION_DEMAND = Metric(
    "warmrun_function_demand",
    "gauge",
    "The calls at once that are asked of a Function that scales, averaged over time.",
    ["namespace", "function"],
)
FUNCTION_WANTED_REPLICAS = Metric(
    "warmrun_function_wanted_replicas",
    "gauge",
    "The Runs that it should have.",
    ["namespace", "function"],
)
FUNCTION_READY_REPLICAS = Metric(
    "warmrun_function_ready_replicas",
    "gauge",
    "Its Runs that take calls.",
    ["namespace", "function"],
)
FUNCTION_STALLED = Metric(
    "warmrun_function_stalled",
    "gauge",
    "1 for each Function whose update has failed, with the reason of its `Stalled` condition.",
    ["namespace", "function", "reason"],
)
FUNCTION_SATURATION = Metric(
    "warmrun_function_saturation",
    "gauge",
    "Its demand as a share of what `maxReplicas` Runs can do at once.",
    ["namespace", "function"],
)
FUNCTION_SCALINGS = Metric(
    "warmrun_function_scalings_total",
    "counter",
    "Changes of its wanted replicas, by the reason in its status.",
    ["namespace", "function", "reason"],
)
RUNTIME_PODS = Metric(
    "warmrun_runtime_pods",
    "gauge",
    "A Runtime's Pods that are `wanted`, `ready`, `outdated` and `emptying`.",
    ["namespace", "runtime", "state"],
)
RUNTIME_CAPACITY = Metric(
    "warmrun_runtime_capacity",
    "gauge",
    "Its capacity that is `used` and `free`, and that which Runs are `waiting` for.",
    ["namespace", "runtime", "resource", "state"],
)
RUNTIME_SCALINGS = Metric(
    "warmrun_runtime_scalings_total",
    "counter",
    "Changes of its wanted Pods, by the reason of their Event.",
    ["namespace", "runtime", "reason"],
)
RUNTIME_STOPPED = Metric(
    "warmrun_runtime_stopped",
    "gauge",
    "1 while a condition has the reason `RollStopped`, `ScalingStopped` or `AtMaximum`.",
    ["namespace", "runtime", "reason"],
)
FAILED_TRAFFIC_REPORTS = Metric(
    "warmrun_failed_traffic_reports_total",
    "counter",
    "Reports of a gateway or a dispatcher that reached no controller.",
    [],
)
HTTP_ERRORS = Metric(
    "warmrun_http_errors_total",
    "counter",
    "Requests to any route that a gateway answered with an error, refused callers included.",
    ["code"],
)
HTTP_CONNECTIONS = Metric("warmrun_http_connections", "gauge", "A gateway's open connections.", [])
DROPPED_FAILURE_RECORDS = Metric(
    "warmrun_dropped_failure_records_total",
    "counter",
    "Failed ordinary calls that left no record, because of their `rate` or the `database`.",
    ["reason"],
)
DROPPED_LOG_LINES = Metric(
    "warmrun_dropped_log_lines_total",
    "counter",
    "Lines of Runs that did not reach a container's `stdout`, or the `disk` of `krt dev`.",
    ["destination"],
)
POOL_WORKERS = Metric(
    "warmrun_pool_workers",
    "gauge",
    "Workers that have started.",
    ["namespace", "function", "run", "revision"],
)
POOL_RUNNING_WORKERS = Metric(
    "warmrun_pool_running_workers",
    "gauge",
    "Workers with at least one call.",
    ["namespace", "function", "run", "revision"],
)
POOL_BUSY_WORKERS = Metric(
    "warmrun_pool_busy_workers",
    "gauge",
    "Workers that can take no further call.",
    ["namespace", "function", "run", "revision"],
)
POOL_IDLE_WORKERS = Metric(
    "warmrun_pool_idle_workers",
    "gauge",
    "Workers with no call.",
    ["namespace", "function", "run", "revision"],
)
POOL_PENDING_WORKERS = Metric(
    "warmrun_pool_pending_workers",
    "gauge",
    "Workers that are starting.",
    ["namespace", "function", "run", "revision"],
)
POOL_UNRESPONSIVE_WORKERS = Metric(
    "warmrun_pool_unresponsive_workers",
    "gauge",
    "Idle workers that have not answered a ping.",
    ["namespace", "function", "run", "revision"],
)
POOL_MIN_WORKERS = Metric(
    "warmrun_pool_min_workers",
    "gauge",
    "The `minWorkers` in force.",
    ["namespace", "function", "run", "revision"],
)
POOL_MAX_WORKERS = Metric(
    "warmrun_pool_max_workers",
    "gauge",
    "The `maxWorkers` in force.",
    ["namespace", "function", "run", "revision"],
)
POOL_QUEUE_LENGTH = Metric(
    "warmrun_pool_queue_length",
    "gauge",
    "Calls that wait for a worker.",
    ["namespace", "function", "run", "revision"],
)
POOL_RESPONSE_MEAN_SECONDS = Metric(
    "warmrun_pool_response_mean_seconds",
    "gauge",
    "The mean time of recent calls.",
    ["namespace", "function", "run", "revision"],
)
POOL_RESPONSE_P50_SECONDS = Metric(
    "warmrun_pool_response_p50_seconds",
    "gauge",
    "The median time of recent calls.",
    ["namespace", "function", "run", "revision"],
)
POOL_RESPONSE_P95_SECONDS = Metric(
    "warmrun_pool_response_p95_seconds",
    "gauge",
    "The 95th percentile of recent calls.",
    ["namespace", "function", "run", "revision"],
)
POOL_RESPONSE_P99_SECONDS = Metric(
    "warmrun_pool_response_p99_seconds",
    "gauge",
    "The 99th percentile of recent calls.",
    ["namespace", "function", "run", "revision"],
)
POOL_REQUESTS_PER_SECOND = Metric(
    "warmrun_pool_requests_per_second",
    "gauge",
    "The rate of recent calls.",
    ["namespace", "function", "run", "revision"],
)
POOL_ERROR_RATIO = Metric(
    "warmrun_pool_error_ratio",
    "gauge",
    "The share of recent calls that failed.",
    ["namespace", "function", "run", "revision"],
)
POOL_REQUESTS = Metric(
    "warmrun_pool_requests_total",
    "counter",
    "Calls since registration.",
    ["namespace", "function", "run", "revision"],
)
POOL_WORKER_CRASHES = Metric(
    "warmrun_pool_worker_crashes_total",
    "counter",
    "Workers that died unasked.",
    ["namespace", "function", "run", "revision"],
)
POOL_MEMORY_BYTES = Metric(
    "warmrun_pool_memory_bytes",
    "gauge",
    "The memory of a Run's processes, with shared pages counted once.",
    ["namespace", "function", "run", "revision"],
)
POOL_MEMORY_LIMIT_BYTES = Metric(
    "warmrun_pool_memory_limit_bytes",
    "gauge",
    "A Run's memory limit, or 0 if it has none.",
    ["namespace", "function", "run", "revision"],
)
POOL_MEMORY_KILLS = Metric(
    "warmrun_pool_memory_kills_total",
    "counter",
    "Workers that were killed because their Run passed its memory limit.",
    ["namespace", "function", "run", "revision"],
)
POOL_FAILURES = Metric(
    "warmrun_pool_failures_total",
    "counter",
    "Calls that failed in the pool.",
    ["namespace", "function", "run", "revision", "code"],
)
POOL_WORKER_STARTS = Metric(
    "warmrun_pool_worker_starts_total",
    "counter",
    "Starts of workers: `ready`, `error` or `timeout`.",
    ["namespace", "function", "run", "revision", "outcome"],
)
POOL_DURATION_SECONDS = Metric(
    "warmrun_pool_duration_seconds",
    "histogram",
    "How long calls took in the pool.",
    ["namespace", "function", "run", "revision"],
)
SERVER_SERVICES = Metric(
    "warmrun_server_services",
    "gauge",
    "The Runs that a Runtime Server has registered.",
    ["namespace"],
)
SERVER_WORKERS = Metric(
    "warmrun_server_workers", "gauge", "The workers of those Runs.", ["namespace"]
)
SERVER_REQUESTS = Metric(
    "warmrun_server_requests",
    "gauge",
    "The calls of those Runs. It falls when a Run goes.",
    ["namespace"],
)
EVALUATIONS = Metric(
    "warmrun_evaluations_total",
    "counter",
    "KRM evaluations. `code` is `OK` or an error's name, and `evaluator` is empty if none gave an output.",
    ["evaluator", "code"],
)
EVALUATION_DURATION_SECONDS = Metric(
    "warmrun_evaluation_duration_seconds",
    "histogram",
    "How long they took.",
    ["evaluator"],
    (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0, 60.0),
)

POOL_METRICS: list[tuple[Metric, Callable[[ServiceMetrics], Measurement]]] = [
    (POOL_WORKERS, lambda pool: pool.workers.total),
    (POOL_RUNNING_WORKERS, lambda pool: pool.workers.running),
    (POOL_BUSY_WORKERS, lambda pool: pool.workers.busy),
    (POOL_IDLE_WORKERS, lambda pool: pool.workers.idle),
    (POOL_PENDING_WORKERS, lambda pool: pool.workers.pending),
    (POOL_UNRESPONSIVE_WORKERS, lambda pool: pool.workers.unresponsive),
    (POOL_MIN_WORKERS, lambda pool: pool.min_workers),
    (POOL_MAX_WORKERS, lambda pool: pool.max_workers),
    (POOL_QUEUE_LENGTH, lambda pool: pool.queue_length),
    (POOL_RESPONSE_MEAN_SECONDS, lambda pool: pool.response_time.avg * 0.001),
    (POOL_RESPONSE_P50_SECONDS, lambda pool: pool.response_time.p50 * 0.001),
    (POOL_RESPONSE_P95_SECONDS, lambda pool: pool.response_time.p95 * 0.001),
    (POOL_RESPONSE_P99_SECONDS, lambda pool: pool.response_time.p99 * 0.001),
    (POOL_REQUESTS_PER_SECOND, lambda pool: pool.rps),
    (POOL_ERROR_RATIO, lambda pool: pool.error_rate),
    (POOL_REQUESTS, lambda pool: pool.total_requests),
    (POOL_WORKER_CRASHES, lambda pool: pool.crash_count),
    (POOL_MEMORY_BYTES, lambda pool: pool.memory_bytes),
    (POOL_MEMORY_LIMIT_BYTES, lambda pool: pool.memory_limit_bytes),
    (POOL_MEMORY_KILLS, lambda pool: pool.memory_kills),
    (POOL_FAILURES, lambda pool: pool.failures),
    (POOL_WORKER_STARTS, lambda pool: pool.startups),
    (POOL_DURATION_SECONDS, lambda pool: pool.duration),
]

POOL_TOTALS: list[tuple[Metric, Callable[[RuntimeMetrics], Measurement]]] = [
    (SERVER_SERVICES, lambda pools: pools.total_services),
    (SERVER_WORKERS, lambda pools: pools.total_workers),
    (SERVER_REQUESTS, lambda pools: pools.total_requests),
]
