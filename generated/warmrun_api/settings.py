# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Settings, as programs read them from their environment."""

from dataclasses import MISSING, dataclass

from warmrun_api import models
from warmrun_api.core.settings import SettingError as SettingError
from warmrun_api.core.settings import Settings as Settings
from warmrun_api.core.settings import from_variable as _from


@dataclass(frozen=True, kw_only=True)
class LocalSettings(Settings):
    """`krt dev`."""

    log_level: str = _from("KRT_LOG_LEVEL", "warning", pattern="^(debug|info|warning|error)$")
    """`debug`, `info`, `warning` or `error`."""


@dataclass(frozen=True, kw_only=True)
class PoolSettings(Settings):
    """A Runtime Server's defaults for `spec.pool`, and its own bounds."""

    min_workers: int = _from("POOL_SERVICE_MIN_PODS", 0, ge=0)
    """Workers that stay warm."""
    max_workers: int = _from("POOL_SERVICE_MAX_PODS", 5, ge=1)
    """The most workers of one Run."""
    execution_timeout_ms: int = _from("POOL_SERVICE_POD_TIMEOUT", 120000, ge=1)
    """How long a call may run."""
    max_concurrent_requests_per_worker: int = _from(
        "POOL_SERVICE_MAX_CONCURRENT_REQUESTS_PER_POD", 10, ge=1
    )
    """Calls at once in one worker of an `async` handler."""
    idle_timeout_ms: int = _from("POOL_SERVICE_IDLE_TIMEOUT", 60000, ge=1)
    """How long a worker above the minimum may stay idle."""
    max_requests_per_worker: int = _from("POOL_SERVICE_MAX_REQUESTS_PER_POD", 100, ge=0)
    """Calls after which a worker is replaced. 0 means never."""
    max_queue_size: int = _from("POOL_SERVICE_MAX_QUEUE_SIZE", 500, ge=0)
    """Calls that may wait for one Run's workers."""
    queue_timeout_ms: int = _from("POOL_SERVICE_QUEUE_TIMEOUT", 60000, ge=1)
    """How long a call may wait for a worker."""
    ready_timeout_ms: int = _from("POOL_SERVICE_READY_TIMEOUT", 10000, ge=1)
    """How long a worker may take to import the handler."""
    startup_retry_base_delay_ms: int = _from("POOL_SERVICE_STARTUP_RETRY_BASE_DELAY", 1000, ge=1)
    """The first wait after a start timed out or the breaker opened."""
    startup_retry_max_delay_ms: int = _from("POOL_SERVICE_STARTUP_RETRY_MAX_DELAY", 10000, ge=1)
    """That wait doubles up to this."""
    max_total_workers: int = _from("POOL_MAX_TOTAL_PODS", 100, ge=1)
    """The most workers of all Runs together."""
    health_check_interval_ms: int = _from("POOL_HEALTH_CHECK_INTERVAL", 30000, ge=1)
    """The time between two checks for unhealthy pools."""


@dataclass(frozen=True, kw_only=True)
class HostSettings(Settings):
    """What a Runtime Server gives to the code that it runs."""

    capabilities: tuple[models.HostCapability, ...] = _from("KRT_HOST_CAPABILITIES", ())
    """The calls that handlers may make through `context.host`, with commas between."""
    upload_location: str = _from("KRT_UPLOAD_LOCATION", "")
    """The folder or fsspec URL that takes uploads. `uploads` in the server's data folder if
    empty.
    """
    upload_base_url: str = _from("KRT_UPLOAD_BASE_URL", "")
    """Where others read that location, if not at its own URL."""
    upload_ttl_seconds: int = _from("KRT_UPLOAD_TTL_SECONDS", 0, ge=0)
    """How long an upload is kept. For ever if 0."""
    credentials_dir: str = _from("KRT_CREDENTIALS_DIR", "")
    """A folder with one file for each named credential. `credentials` in the server's data
    folder if empty.
    """
    python: str = _from("KRT_PYTHON", "")
    """The interpreter of Runs, 3.11 or later. The server's own if empty."""
    shared_cache_mib: int = _from("KRT_SHARED_CACHE_MIB", 20480, ge=1)
    """The size at which a namespace's shared cache gives way to an empty one."""
    pass_env: tuple[str, ...] = _from("KRT_PASS_ENV", ())
    """More of the server's environment variables that Runs see, with commas between."""
    isolated_memory_bytes: int = _from("KRT_ISOLATED_MEMORY_BYTES", 4294967296, ge=67108864)
    """The memory of an isolated Run's worker and all that it starts."""
    isolated_processes: int = _from("KRT_ISOLATED_PROCESSES", 1024, ge=16)
    """Their processes and threads."""
    isolated_disk_bytes: int = _from("KRT_ISOLATED_DISK_BYTES", 10737418240, ge=1048576)
    """Their files."""


@dataclass(frozen=True, kw_only=True)
class PodSettings(Settings):
    """The Pod that a program runs in. The chart and the controller set these."""

    name: str = _from("POD_NAME", MISSING)
    """The Pod's name."""
    namespace: str = _from("POD_NAMESPACE", MISSING)
    """The Pod's namespace."""
    uid: str = _from("POD_UID", MISSING)
    """The Pod's UID."""


@dataclass(frozen=True, kw_only=True)
class ControllerSettings(Settings):
    """What the controller installs. The chart sets these from its values."""

    namespaces: tuple[str, ...] = _from("KRT_NAMESPACES", ())
    """The namespaces whose Runtimes get Pods."""
    runtimes: str = _from("KRT_RUNTIMES", "{}")
    """The Runtimes that each of them gets, as JSON: specs by name."""
    daemon_container: str = _from("KRT_DAEMON_CONTAINER", "{}")
    """The image, resources and environment of runtimed, as JSON."""
    pull_secrets: tuple[str, ...] = _from("KRT_PULL_SECRETS", ())
    """The image pull Secrets of every Runtime Pod."""
    gateway_url: str = _from("KRT_GATEWAY_URL", "")
    """The gateway's URL. Empty if there is no gateway."""
    gateway_hosts: tuple[str, ...] = _from("KRT_GATEWAY_HOSTS", ())
    """The names in the gateway's HTTPS certificate."""
    serving_secret: str = _from("KRT_SERVING_SECRET", "")
    """The Secret with an HTTPS certificate that somebody else issues."""
    certificate_lifetime: str = _from(
        "KRT_CERTIFICATE_LIFETIME",
        "720h",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """How long the certificates that it issues last."""
    network_policies: bool = _from("KRT_NETWORK_POLICIES", True)
    """Whether each Runtime gets a NetworkPolicy."""
    fixed_user: bool = _from("KRT_FIXED_USER", True)
    """Whether Runtime Pods name their user and groups."""


@dataclass(frozen=True, kw_only=True)
class RuntimePodSettings(Settings):
    """What the two containers of a Runtime Pod serve. The controller sets these from the
    Runtime.
    """

    runtime: str = _from("KRT_RUNTIME", MISSING)
    """The Runtime's name."""
    builtin: models.Language | None = _from("KRT_BUILTIN", None)
    """The language of the built-in Runtime Server. Unset for a custom one."""
    export_logs: bool = _from("KRT_EXPORT_LOGS", True)
    """Whether what Runs print also goes to stdout."""
    server_port: int | None = _from("KRT_SERVER_PORT", None)
    """Where a custom Runtime Server listens."""
    single_use: bool | None = _from("KRT_SINGLE_USE", None)
    """Whether the Pod is for one isolated Run."""
    gateway_url: str = _from("KRT_GATEWAY_URL", "")
    """The start of each Run's endpoint."""


@dataclass(frozen=True, kw_only=True)
class EvaluatorSettings(Settings):
    """The evaluator of KRM functions. Each setting is also a flag, such as `--pod-ttl`."""

    host: str = _from("EVALUATOR_HOST", "127.0.0.1")
    """The address that it listens on."""
    port: int = _from("EVALUATOR_PORT", 9445, ge=0, le=65535)
    """Its gRPC port. 0 picks a free one."""
    functions: str = _from("EVALUATOR_FUNCTIONS", "")
    """A folder with executables, and perhaps with FunctionConfigs in files."""
    disable_runtimes: tuple[models.EvaluatorKind, ...] = _from("EVALUATOR_DISABLE_RUNTIMES", ())
    """The evaluators to leave out of the chain."""
    executables_only: bool = _from("EVALUATOR_EXECUTABLES_ONLY", False)
    """Be the separate service for executables, which runs `exec_path` and nothing else."""
    runner_address: str = _from("EVALUATOR_RUNNER_ADDRESS", "")
    """The `host:port` of such a service. If empty, executables run in the evaluator."""
    default_image_prefix: str = _from(
        "EVALUATOR_DEFAULT_IMAGE_PREFIX", "ghcr.io/kptdev/krm-functions-catalog"
    )
    """Where a bare image name points."""
    allowed_image_prefixes: tuple[str, ...] = _from("EVALUATOR_ALLOWED_IMAGE_PREFIXES", ())
    """If there are any, all other images are refused."""
    timeout: str = _from(
        "EVALUATOR_TIMEOUT",
        "5m",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """How long an evaluation may take, a Pod's start included."""
    builtin_workers: int = _from("EVALUATOR_BUILTIN_WORKERS", 4, ge=1)
    """The calls of each built-in that run at once."""
    pod_namespace: str = _from("EVALUATOR_POD_NAMESPACE", "")
    """Where FunctionConfigs and function Pods are. If empty, it needs no cluster."""
    write_status: bool = _from("EVALUATOR_WRITE_STATUS", False)
    """Whether to write the status of FunctionConfigs. Not where Porch does."""
    fixed_user: bool = _from("EVALUATOR_FIXED_USER", True)
    """Whether function Pods name their user and group."""
    wrapper_server_image: str = _from("WRAPPER_SERVER_IMAGE", "")
    """warmrun's image, from which Pods copy the wrapper. If empty, there are no Pods."""
    pod_ttl: str = _from(
        "EVALUATOR_POD_TTL",
        "30m",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """How long a Pod may stay idle."""
    scan_interval: str = _from(
        "EVALUATOR_SCAN_INTERVAL",
        "1m",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """The time between two searches for idle Pods."""
    pod_start_timeout: str = _from(
        "EVALUATOR_POD_START_TIMEOUT",
        "1m",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """How long a Pod may take to start."""
    max_waitlist_length: int = _from("EVALUATOR_MAX_WAITLIST_LENGTH", 2, ge=1)
    """The calls in each of an image's Pods at which another starts."""
    max_parallel_pods_per_function: int = _from("EVALUATOR_MAX_PARALLEL_PODS_PER_FUNCTION", 1, ge=1)
    """The most Pods of one image."""
    max_pods: int = _from("EVALUATOR_MAX_PODS", 100, ge=1)
    """The most Pods of all images together."""
    warm_up_pod_cache: bool = _from("EVALUATOR_WARM_UP_POD_CACHE", True)
    """Whether to start a Pod for each `podExecutor` that lists a tag."""
    pod_resources: str = _from("EVALUATOR_POD_RESOURCES", "{}")
    """The resources of a function's container, as JSON."""
    pull_secrets: tuple[str, ...] = _from("EVALUATOR_PULL_SECRETS", ())
    """Image pull Secrets in the Pods' namespace."""
    registry_mirrors: tuple[str, ...] = _from("EVALUATOR_REGISTRY_MIRRORS", ())
    """Where to read a registry, as `REGISTRY=URL`, if not at its own name over HTTPS."""
    registry_ca: str = _from("EVALUATOR_REGISTRY_CA", "")
    """More certificates to trust for registries, as PEM."""


@dataclass(frozen=True, kw_only=True)
class GatewaySettings(Settings):
    """The gateway's server, in `krt dev` and on a cluster."""

    fast_path: bool = _from("KRT_FAST_PATH", True)
    """Whether requests skip Starlette's middleware. It saves CPU time and changes no reply."""
    mcp_hosts: tuple[str, ...] = _from("KRT_MCP_HOSTS", ())
    """The names that an MCP request's `Host` and `Origin` may have, beside loopback's."""


@dataclass(frozen=True, kw_only=True)
class CallsSettings(Settings):
    """Spawned calls and call records, in `krt dev`, the gateway and the dispatcher."""

    database_url: str = _from("KRT_CALLS_DATABASE_URL", "")
    """A PostgreSQL URL. If empty, `krt dev` uses `calls.db` in its state folder."""
    max_queued: int = _from("KRT_CALLS_MAX_QUEUED", 100000, ge=1)
    """The calls of one Function that have not ended. More are refused."""
    max_queued_bytes: int = _from("KRT_CALLS_MAX_QUEUED_BYTES", 1073741824, ge=1)
    """The inputs of those calls."""
    expiry: str = _from(
        "KRT_CALLS_EXPIRY",
        "24h",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """How long a call may wait for a Run, from its start time."""
    max_kept: int = _from("KRT_CALLS_MAX_KEPT", 1000000, ge=1)
    """The records of one Function's ended calls. The oldest go first."""
    max_kept_bytes: int = _from("KRT_CALLS_MAX_KEPT_BYTES", 2147483648, ge=1)
    """The inputs, outputs and errors in those records."""
    retention: str = _from(
        "KRT_CALLS_RETENTION",
        "168h",
        max_length=32,
        pattern="^([0-9]{1,9}(\\.[0-9]+)?(ns|us|ms|s|m|h))+$",
        rejects="^[^1-9]*$",
    )
    """How long a record is kept once its call has ended."""


@dataclass(frozen=True, kw_only=True)
class PublicSettings(Settings):
    """The public listener on a cluster. The chart sets these, for the gateway and the
    controller.
    """

    namespaces: tuple[str, ...] = _from("KRT_PUBLIC_NAMESPACES", ())
    """The namespaces whose Functions it may serve. With none, it is off."""
    url: str = _from("KRT_PUBLIC_URL", "")
    """Where callers reach it."""
    hosts: tuple[str, ...] = _from("KRT_PUBLIC_HOSTS", ())
    """The apps with a host of their own, each as `HOST=NAMESPACE/NAME`."""


@dataclass(frozen=True, kw_only=True)
class GatewayEvaluatorSettings(Settings):
    """Where the gateway sends KRM functions. The chart sets it."""

    address: str = _from("EVALUATOR_ADDRESS", "")
    """The evaluator's `host:port`. Empty if there is none."""
