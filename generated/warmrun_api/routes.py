# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The gateway's routes. It serves these and no others."""

import re

from warmrun_api.core.routes import Body as Body
from warmrun_api.core.routes import Header as Header
from warmrun_api.core.routes import Parameter as Parameter
from warmrun_api.core.routes import Route as Route

NAMESPACE = Parameter(
    "namespace",
    "namespace",
    "path",
    str,
    "at most 63 lowercase letters, digits and dashes, with a letter or digit at each end",
    max_length=63,
    pattern=re.compile("^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"),
)
NAME = Parameter(
    "name",
    "name",
    "path",
    str,
    "lowercase letters, digits, dashes and dots, with a letter or digit at each end",
    max_length=253,
    pattern=re.compile("^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"),
)
RUNTIME = Parameter(
    "runtime",
    "runtime",
    "path",
    str,
    "at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end",
    max_length=63,
    pattern=re.compile("^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$"),
)
UID = Parameter(
    "uid",
    "uid",
    "path",
    str,
    "lowercase letters, digits, dashes and dots, with a letter or digit at each end",
    max_length=253,
    pattern=re.compile("^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$"),
)
INVOCATION_ID = Parameter(
    "invocation_id",
    "X-Kruntime-Invocation-ID",
    "header",
    str,
    "printable ASCII with no space, at most 128 bytes",
    max_length=128,
    pattern=re.compile("^[!-~]+$"),
)
TIMEOUT = Parameter(
    "timeout",
    "X-Kruntime-Timeout",
    "header",
    float,
    "a number from 0.001 to 86400",
    minimum=0.001,
    maximum=86400,
)
PRIORITY = Parameter(
    "priority",
    "X-Kruntime-Priority",
    "header",
    int,
    "a whole number from -2147483648 to 2147483647",
    minimum=-2147483648,
    maximum=2147483647,
)
TRACEPARENT = Parameter("traceparent", "traceparent", "header", str, "text")
DEPTH = Parameter(
    "depth", "X-Kruntime-Depth", "header", int, "a whole number from 0 to 16", minimum=0, maximum=16
)
TIME_LEFT = Parameter(
    "time_left", "X-Kruntime-Time-Left", "header", float, "a number from 0.001", minimum=0.001
)
COLLECT = Parameter("collect", "collect", "query", bool, "true or false")
TOOL = Parameter(
    "tool",
    "tool",
    "query",
    str,
    "at most 128 letters, digits, dashes and underscores",
    max_length=128,
    pattern=re.compile("^[A-Za-z0-9_-]{1,128}$"),
)
STREAM_INPUT = Parameter(
    "stream_input",
    "streamInput",
    "query",
    str,
    "text that matches ^(items|bytes)$",
    pattern=re.compile("^(items|bytes)$"),
)
LABEL_SELECTOR = Parameter(
    "label_selector",
    "labelSelector",
    "query",
    str,
    "text of at most 1024 characters",
    max_length=1024,
)
WATCH = Parameter("watch", "watch", "query", bool, "true or false", resumable=True)
RESOURCE_VERSION = Parameter(
    "resource_version",
    "resourceVersion",
    "query",
    str,
    "text of at most 20 characters that matches ^[0-9]+$",
    max_length=20,
    pattern=re.compile("^[0-9]+$"),
)
TIMEOUT_SECONDS = Parameter(
    "timeout_seconds",
    "timeoutSeconds",
    "query",
    int,
    "a whole number from 1 to 3600",
    minimum=1,
    maximum=3600,
)
LIMIT = Parameter(
    "limit",
    "limit",
    "query",
    int,
    "a whole number from 1 to 2147483647",
    minimum=1,
    maximum=2147483647,
)
CONTINUE_TOKEN = Parameter(
    "continue_token", "continue", "query", str, "text of at most 2048 characters", max_length=2048
)
OMIT_SOURCE = Parameter("omit_source", "omitSource", "query", bool, "true or false")
FOLLOW = Parameter("follow", "follow", "query", bool, "true or false", resumable=True)
INVOCATION_FILTER = Parameter(
    "invocation_filter",
    "invocationId",
    "query",
    str,
    "printable ASCII with no space, at most 128 bytes",
    max_length=128,
    pattern=re.compile("^[!-~]+$"),
)
TAIL = Parameter(
    "tail",
    "tail",
    "query",
    int,
    "a whole number from 0 to 2147483647",
    minimum=0,
    maximum=2147483647,
)
CALL_ID = Parameter(
    "call_id",
    "callId",
    "path",
    str,
    "the ID of a call record, which is `call-` and 28 hexadecimal digits",
    max_length=33,
    pattern=re.compile("^call-[0-9a-f]{28}$"),
)
IDEMPOTENCY_KEY = Parameter(
    "idempotency_key",
    "Idempotency-Key",
    "header",
    str,
    "text of at most 255 characters that matches ^[!-~]([ -~]*[!-~])?$",
    max_length=255,
    pattern=re.compile("^[!-~]([ -~]*[!-~])?$"),
)
START_TIME = Parameter(
    "start_time",
    "X-Kruntime-Start-Time",
    "header",
    str,
    "text of at most 40 characters that matches ^[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}(\\.[0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2})$",
    max_length=40,
    pattern=re.compile(
        "^[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}(\\.[0-9]+)?(Z|[-+][0-9]{2}:[0-9]{2})$"
    ),
)
WAIT = Parameter("wait", "wait", "query", float, "a number from 0 to 300", minimum=0, maximum=300)
WITH_INPUT = Parameter("with_input", "withInput", "query", bool, "true or false")
PHASE = Parameter(
    "phase",
    "phase",
    "query",
    str,
    "text of at most 128 characters that matches ^(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired)(,(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired))*$",
    max_length=128,
    pattern=re.compile(
        "^(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired)(,(Queued|Running|Succeeded|Failed|Unknown|Cancelled|Expired))*$"
    ),
)
TO_REVISION = Parameter(
    "to_revision",
    "to",
    "query",
    str,
    "at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end",
    max_length=63,
    pattern=re.compile("^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$"),
)
METRICS_NAMESPACE = Parameter(
    "metrics_namespace",
    "namespace",
    "query",
    str,
    "at most 63 lowercase letters, digits and dashes, with a letter or digit at each end",
    max_length=63,
    pattern=re.compile("^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"),
)

INVOCATION_ID_HEADER = Header("invocation_id", "X-Kruntime-Invocation-ID")

INVOKE_FUNCTION = Route(
    group="invoke",
    handler="invoke_function",
    method="POST",
    path="/v1/namespaces/{namespace}/functions/{name}:invoke",
    parameters=[
        NAMESPACE,
        NAME,
        INVOCATION_ID,
        TIMEOUT,
        PRIORITY,
        TRACEPARENT,
        TOOL,
        COLLECT,
        STREAM_INPUT,
        DEPTH,
        TIME_LEFT,
    ],
    status=200,
    body=Body("any", "bytes", 1048576),
    headers=(INVOCATION_ID_HEADER,),
)
INVOKE_RUN = Route(
    group="invoke",
    handler="invoke_run",
    method="POST",
    path="/v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke",
    aliases=("/v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke",),
    parameters=[
        NAMESPACE,
        RUNTIME,
        UID,
        INVOCATION_ID,
        TIMEOUT,
        PRIORITY,
        TRACEPARENT,
        TOOL,
        COLLECT,
        STREAM_INPUT,
        DEPTH,
        TIME_LEFT,
    ],
    status=200,
    body=Body("any", "bytes", 1048576),
    headers=(INVOCATION_ID_HEADER,),
)
SPAWN_FUNCTION = Route(
    group="calls",
    handler="spawn_function",
    method="POST",
    path="/v1/namespaces/{namespace}/functions/{name}:spawn",
    parameters=[
        NAMESPACE,
        NAME,
        INVOCATION_ID,
        TIMEOUT,
        PRIORITY,
        TRACEPARENT,
        TOOL,
        IDEMPOTENCY_KEY,
        START_TIME,
        DEPTH,
    ],
    status=202,
    body=Body("any", "bytes", 1048576),
    headers=(INVOCATION_ID_HEADER,),
)
LIST_CALLS = Route(
    group="calls",
    handler="list_calls",
    method="GET",
    path="/v1/namespaces/{namespace}/functions/{name}/calls",
    parameters=[NAMESPACE, NAME, PHASE, LIMIT, CONTINUE_TOKEN],
    status=200,
)
GET_CALL = Route(
    group="calls",
    handler="get_call",
    method="GET",
    path="/v1/namespaces/{namespace}/functions/{name}/calls/{callId}",
    parameters=[NAMESPACE, NAME, CALL_ID, WAIT, WITH_INPUT],
    status=200,
)
CANCEL_CALL = Route(
    group="calls",
    handler="cancel_call",
    method="POST",
    path="/v1/namespaces/{namespace}/functions/{name}/calls/{callId}:cancel",
    parameters=[NAMESPACE, NAME, CALL_ID],
    status=200,
)
REPLAY_CALL = Route(
    group="calls",
    handler="replay_call",
    method="POST",
    path="/v1/namespaces/{namespace}/functions/{name}/calls/{callId}:replay",
    parameters=[NAMESPACE, NAME, CALL_ID, IDEMPOTENCY_KEY],
    status=202,
)
CALL_WEB_APP = Route(
    group="web",
    handler="call_web_app",
    method="ANY",
    path="/v1/namespaces/{namespace}/functions/{name}/web",
    parameters=[NAMESPACE, NAME, INVOCATION_ID, TIMEOUT, PRIORITY, TRACEPARENT],
    status=200,
    body=Body("any", "bytes", 17179869184),
    headers=(INVOCATION_ID_HEADER,),
)
LIST_FUNCTION_TOOLS = Route(
    group="tools",
    handler="list_function_tools",
    method="GET",
    path="/v1/namespaces/{namespace}/functions/{name}/tools",
    parameters=[NAMESPACE, NAME],
    status=200,
)
LIST_TOOLS = Route(
    group="tools",
    handler="list_tools",
    method="GET",
    path="/v1/namespaces/{namespace}/tools",
    parameters=[NAMESPACE],
    status=200,
)
SERVE_MCP = Route(
    group="mcp",
    handler="serve_mcp",
    method="POST",
    path="/v1/namespaces/{namespace}/mcp",
    parameters=[NAMESPACE, TIMEOUT, TRACEPARENT],
    status=200,
    body=Body("any", "bytes", 1114112),
)
READ_HISTORY = Route(
    group="releases",
    handler="read_history",
    method="GET",
    path="/v1/namespaces/{namespace}/functions/{name}/history",
    parameters=[NAMESPACE, NAME],
    status=200,
)
ROLL_BACK_FUNCTION = Route(
    group="releases",
    handler="roll_back_function",
    method="POST",
    path="/v1/namespaces/{namespace}/functions/{name}:rollback",
    parameters=[NAMESPACE, NAME, TO_REVISION],
    status=200,
)
PROMOTE_FUNCTION = Route(
    group="releases",
    handler="promote_function",
    method="POST",
    path="/v1/namespaces/{namespace}/functions/{name}:promote",
    parameters=[NAMESPACE, NAME],
    status=200,
)
READ_RUN_LOGS = Route(
    group="observe",
    handler="read_run_logs",
    method="GET",
    path="/v1/namespaces/{namespace}/runs/{name}/logs",
    parameters=[NAMESPACE, NAME, FOLLOW, INVOCATION_FILTER, TAIL],
    status=200,
)
READ_FUNCTION_LOGS = Route(
    group="observe",
    handler="read_function_logs",
    method="GET",
    path="/v1/namespaces/{namespace}/functions/{name}/logs",
    parameters=[NAMESPACE, NAME, FOLLOW, INVOCATION_FILTER, TAIL],
    status=200,
)
PUT_SECRET = Route(
    group="values",
    handler="put_secret",
    method="PUT",
    path="/v1/namespaces/{namespace}/secrets/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
    body=Body("Values", "model", 1048576),
)
DELETE_SECRET = Route(
    group="values",
    handler="delete_secret",
    method="DELETE",
    path="/v1/namespaces/{namespace}/secrets/{name}",
    parameters=[NAMESPACE, NAME],
    status=204,
)
PUT_CONFIG_MAP = Route(
    group="values",
    handler="put_config_map",
    method="PUT",
    path="/v1/namespaces/{namespace}/configmaps/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
    body=Body("Values", "model", 1048576),
)
DELETE_CONFIG_MAP = Route(
    group="values",
    handler="delete_config_map",
    method="DELETE",
    path="/v1/namespaces/{namespace}/configmaps/{name}",
    parameters=[NAMESPACE, NAME],
    status=204,
)
READ_RUNTIME_METRICS = Route(
    group="observe",
    handler="read_runtime_metrics",
    method="GET",
    path="/api/runtime/metrics",
    parameters=[METRICS_NAMESPACE],
    status=200,
)
READ_PROMETHEUS_METRICS = Route(
    group="observe",
    handler="read_prometheus_metrics",
    method="GET",
    path="/metrics",
    parameters=[],
    status=200,
)
CHECK_HEALTH = Route(
    group="probes",
    handler="check_health",
    method="GET",
    path="/healthz",
    parameters=[],
    status=200,
    public=True,
)
CHECK_READINESS = Route(
    group="probes",
    handler="check_readiness",
    method="GET",
    path="/readyz",
    parameters=[],
    status=200,
    public=True,
)
READ_OPEN_API = Route(
    group="probes",
    handler="read_open_api",
    method="GET",
    path="/openapi.json",
    parameters=[],
    status=200,
    public=True,
)
EVALUATE = Route(
    group="krm",
    handler="evaluate",
    method="POST",
    path="/v1/namespaces/{namespace}/krm:evaluate",
    parameters=[NAMESPACE, TIMEOUT],
    status=200,
    body=Body("EvaluationRequest", "model", 13631488),
)
CREATE_RUN = Route(
    group="objects",
    handler="create_run",
    method="POST",
    path="/v1/namespaces/{namespace}/runs",
    parameters=[NAMESPACE],
    status=201,
    body=Body("Run", "document", 1441792),
)
LIST_RUNS = Route(
    group="objects",
    handler="list_runs",
    method="GET",
    path="/v1/namespaces/{namespace}/runs",
    parameters=[
        NAMESPACE,
        LABEL_SELECTOR,
        WATCH,
        RESOURCE_VERSION,
        TIMEOUT_SECONDS,
        LIMIT,
        CONTINUE_TOKEN,
        OMIT_SOURCE,
    ],
    status=200,
)
GET_RUN = Route(
    group="objects",
    handler="get_run",
    method="GET",
    path="/v1/namespaces/{namespace}/runs/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
)
PATCH_RUN = Route(
    group="objects",
    handler="patch_run",
    method="PATCH",
    path="/v1/namespaces/{namespace}/runs/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
    body=Body("object", "document", 1441792),
)
DELETE_RUN = Route(
    group="objects",
    handler="delete_run",
    method="DELETE",
    path="/v1/namespaces/{namespace}/runs/{name}",
    parameters=[NAMESPACE, NAME],
    status=204,
)
CREATE_FUNCTION = Route(
    group="objects",
    handler="create_function",
    method="POST",
    path="/v1/namespaces/{namespace}/functions",
    parameters=[NAMESPACE],
    status=201,
    body=Body("Function", "document", 1441792),
)
LIST_FUNCTIONS = Route(
    group="objects",
    handler="list_functions",
    method="GET",
    path="/v1/namespaces/{namespace}/functions",
    parameters=[
        NAMESPACE,
        LABEL_SELECTOR,
        WATCH,
        RESOURCE_VERSION,
        TIMEOUT_SECONDS,
        LIMIT,
        CONTINUE_TOKEN,
        OMIT_SOURCE,
    ],
    status=200,
)
GET_FUNCTION = Route(
    group="objects",
    handler="get_function",
    method="GET",
    path="/v1/namespaces/{namespace}/functions/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
)
PATCH_FUNCTION = Route(
    group="objects",
    handler="patch_function",
    method="PATCH",
    path="/v1/namespaces/{namespace}/functions/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
    body=Body("object", "document", 1441792),
)
DELETE_FUNCTION = Route(
    group="objects",
    handler="delete_function",
    method="DELETE",
    path="/v1/namespaces/{namespace}/functions/{name}",
    parameters=[NAMESPACE, NAME],
    status=204,
)
LIST_REVISIONS = Route(
    group="objects",
    handler="list_revisions",
    method="GET",
    path="/v1/namespaces/{namespace}/revisions",
    parameters=[
        NAMESPACE,
        LABEL_SELECTOR,
        WATCH,
        RESOURCE_VERSION,
        TIMEOUT_SECONDS,
        LIMIT,
        CONTINUE_TOKEN,
        OMIT_SOURCE,
    ],
    status=200,
)
GET_REVISION = Route(
    group="objects",
    handler="get_revision",
    method="GET",
    path="/v1/namespaces/{namespace}/revisions/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
)
LIST_RUNTIMES = Route(
    group="objects",
    handler="list_runtimes",
    method="GET",
    path="/v1/namespaces/{namespace}/runtimes",
    parameters=[NAMESPACE, LABEL_SELECTOR],
    status=200,
)
GET_RUNTIME = Route(
    group="objects",
    handler="get_runtime",
    method="GET",
    path="/v1/namespaces/{namespace}/runtimes/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
)
CREATE_SCHEDULE = Route(
    group="objects",
    handler="create_schedule",
    method="POST",
    path="/v1/namespaces/{namespace}/schedules",
    parameters=[NAMESPACE],
    status=201,
    body=Body("Schedule", "document", 1441792),
)
LIST_SCHEDULES = Route(
    group="objects",
    handler="list_schedules",
    method="GET",
    path="/v1/namespaces/{namespace}/schedules",
    parameters=[
        NAMESPACE,
        LABEL_SELECTOR,
        WATCH,
        RESOURCE_VERSION,
        TIMEOUT_SECONDS,
        LIMIT,
        CONTINUE_TOKEN,
        OMIT_SOURCE,
    ],
    status=200,
)
GET_SCHEDULE = Route(
    group="objects",
    handler="get_schedule",
    method="GET",
    path="/v1/namespaces/{namespace}/schedules/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
)
PATCH_SCHEDULE = Route(
    group="objects",
    handler="patch_schedule",
    method="PATCH",
    path="/v1/namespaces/{namespace}/schedules/{name}",
    parameters=[NAMESPACE, NAME],
    status=200,
    body=Body("object", "document", 1441792),
)
DELETE_SCHEDULE = Route(
    group="objects",
    handler="delete_schedule",
    method="DELETE",
    path="/v1/namespaces/{namespace}/schedules/{name}",
    parameters=[NAMESPACE, NAME],
    status=204,
)

ROUTES = [
    INVOKE_FUNCTION,
    INVOKE_RUN,
    SPAWN_FUNCTION,
    LIST_CALLS,
    GET_CALL,
    CANCEL_CALL,
    REPLAY_CALL,
    CALL_WEB_APP,
    LIST_FUNCTION_TOOLS,
    LIST_TOOLS,
    SERVE_MCP,
    READ_HISTORY,
    ROLL_BACK_FUNCTION,
    PROMOTE_FUNCTION,
    READ_RUN_LOGS,
    READ_FUNCTION_LOGS,
    PUT_SECRET,
    DELETE_SECRET,
    PUT_CONFIG_MAP,
    DELETE_CONFIG_MAP,
    READ_RUNTIME_METRICS,
    READ_PROMETHEUS_METRICS,
    CHECK_HEALTH,
    CHECK_READINESS,
    READ_OPEN_API,
    EVALUATE,
    CREATE_RUN,
    LIST_RUNS,
    GET_RUN,
    PATCH_RUN,
    DELETE_RUN,
    CREATE_FUNCTION,
    LIST_FUNCTIONS,
    GET_FUNCTION,
    PATCH_FUNCTION,
    DELETE_FUNCTION,
    LIST_REVISIONS,
    GET_REVISION,
    LIST_RUNTIMES,
    GET_RUNTIME,
    CREATE_SCHEDULE,
    LIST_SCHEDULES,
    GET_SCHEDULE,
    PATCH_SCHEDULE,
    DELETE_SCHEDULE,
]
