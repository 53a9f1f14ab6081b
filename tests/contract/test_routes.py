# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Every route is served, asks for a token unless it is public, and answers as the spec says."""

import pytest

REQUEST = [
    "InvalidRequest",
    "Unauthenticated",
    "Forbidden",
    "NotFound",
    "MethodNotAllowed",
    "RequestTimeout",
    "HeadersTooLarge",
    "Busy",
    "AuthorizationUnavailable",
    "Internal",
]
BODY = ["RequestTooLarge", "UnsupportedMediaType"]
RECORDS = ["NotReady", "Unsupported", "DatabaseUnavailable"]
RECORD_WRITES = ["DatabaseFull", "StoreUnavailable"]
CALL = [
    "UnknownTool",
    "InvalidInput",
    "QueueFull",
    "Unsupported",
    "NotReady",
    "OwnerUnreachable",
    "QueueTimeout",
    "StartupFailed",
    "HandlerError",
    "InputInterrupted",
    "InvalidOutput",
    "WorkerCrashed",
    "ConnectionLost",
    "Cancelled",
    "ExecutionTimeout",
]
# For each route: its status on success, and its errors.
ROUTES = {
    "POST /v1/namespaces/{namespace}/functions/{name}:invoke": (200, [*REQUEST, *BODY, *CALL]),
    "POST /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke": (
        200,
        [*REQUEST, *BODY, *CALL],
    ),
    "POST /v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke": (
        200,
        [*REQUEST, *BODY, *CALL],
    ),
    "POST /v1/namespaces/{namespace}/functions/{name}:spawn": (
        202,
        [*REQUEST, *BODY, *RECORDS, *RECORD_WRITES, "IdempotencyKeyReused", "QueueFull"],
    ),
    "GET /v1/namespaces/{namespace}/functions/{name}/calls": (200, [*REQUEST, *RECORDS]),
    "GET /v1/namespaces/{namespace}/functions/{name}/calls/{callId}": (200, [*REQUEST, *RECORDS]),
    "POST /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:cancel": (
        200,
        [*REQUEST, *RECORDS, *RECORD_WRITES],
    ),
    "POST /v1/namespaces/{namespace}/functions/{name}/calls/{callId}:replay": (
        202,
        [*REQUEST, *RECORDS, *RECORD_WRITES, "NotReplayable", "IdempotencyKeyReused", "QueueFull"],
    ),
    "GET /v1/namespaces/{namespace}/functions/{name}/tools": (200, [*REQUEST, "NotReady"]),
    "GET /v1/namespaces/{namespace}/tools": (200, [*REQUEST, "NotReady"]),
    "GET /v1/namespaces/{namespace}/functions/{name}/history": (
        200,
        [*REQUEST, "StoreUnavailable"],
    ),
    "POST /v1/namespaces/{namespace}/functions/{name}:rollback": (
        200,
        [*REQUEST, "Conflict", "StoreUnavailable"],
    ),
    "POST /v1/namespaces/{namespace}/functions/{name}:promote": (
        200,
        [*REQUEST, "Conflict", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/runs/{name}/logs": (
        200,
        [*REQUEST, "OwnerUnreachable", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/functions/{name}/logs": (
        200,
        [*REQUEST, "OwnerUnreachable", "StoreUnavailable"],
    ),
    "PUT /v1/namespaces/{namespace}/secrets/{name}": (
        200,
        [*REQUEST, *BODY, "Conflict", "StoreUnavailable"],
    ),
    "DELETE /v1/namespaces/{namespace}/secrets/{name}": (204, [*REQUEST, "StoreUnavailable"]),
    "PUT /v1/namespaces/{namespace}/configmaps/{name}": (
        200,
        [*REQUEST, *BODY, "Conflict", "StoreUnavailable"],
    ),
    "DELETE /v1/namespaces/{namespace}/configmaps/{name}": (204, [*REQUEST, "StoreUnavailable"]),
    "GET /api/runtime/metrics": (200, [*REQUEST]),
    "GET /metrics": (200, [*REQUEST]),
    "GET /healthz": (200, []),
    "GET /readyz": (200, ["NotReady"]),
    "GET /openapi.json": (200, []),
    "POST /v1/namespaces/{namespace}/krm:evaluate": (
        200,
        [
            *REQUEST,
            *BODY,
            "ResourceListTooLarge",
            "QueueFull",
            "QueueTimeout",
            "StartupFailed",
            "EvaluatorUnreachable",
            "ExecutableRefused",
            "ImagePullFailed",
            "LaunchFailed",
            "FunctionFailed",
            "InvalidOutput",
            "ConnectionLost",
            "ExecutionTimeout",
        ],
    ),
    "POST /v1/namespaces/{namespace}/runs": (
        201,
        [*REQUEST, *BODY, "AlreadyExists", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/runs": (200, [*REQUEST, "WatchExpired", "StoreUnavailable"]),
    "GET /v1/namespaces/{namespace}/runs/{name}": (200, [*REQUEST, "StoreUnavailable"]),
    "PATCH /v1/namespaces/{namespace}/runs/{name}": (
        200,
        [*REQUEST, *BODY, "Conflict", "StoreUnavailable"],
    ),
    "DELETE /v1/namespaces/{namespace}/runs/{name}": (204, [*REQUEST, "StoreUnavailable"]),
    "POST /v1/namespaces/{namespace}/functions": (
        201,
        [*REQUEST, *BODY, "AlreadyExists", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/functions": (
        200,
        [*REQUEST, "WatchExpired", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/functions/{name}": (200, [*REQUEST, "StoreUnavailable"]),
    "PATCH /v1/namespaces/{namespace}/functions/{name}": (
        200,
        [*REQUEST, *BODY, "Conflict", "StoreUnavailable"],
    ),
    "DELETE /v1/namespaces/{namespace}/functions/{name}": (204, [*REQUEST, "StoreUnavailable"]),
    "GET /v1/namespaces/{namespace}/revisions": (
        200,
        [*REQUEST, "WatchExpired", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/revisions/{name}": (200, [*REQUEST, "StoreUnavailable"]),
    "GET /v1/namespaces/{namespace}/runtimes": (200, [*REQUEST, "StoreUnavailable"]),
    "GET /v1/namespaces/{namespace}/runtimes/{name}": (200, [*REQUEST, "StoreUnavailable"]),
    "POST /v1/namespaces/{namespace}/schedules": (
        201,
        [*REQUEST, *BODY, "AlreadyExists", "StoreUnavailable", "Unsupported"],
    ),
    "GET /v1/namespaces/{namespace}/schedules": (
        200,
        [*REQUEST, "WatchExpired", "StoreUnavailable"],
    ),
    "GET /v1/namespaces/{namespace}/schedules/{name}": (200, [*REQUEST, "StoreUnavailable"]),
    "PATCH /v1/namespaces/{namespace}/schedules/{name}": (
        200,
        [*REQUEST, *BODY, "Conflict", "StoreUnavailable"],
    ),
    "DELETE /v1/namespaces/{namespace}/schedules/{name}": (204, [*REQUEST, "StoreUnavailable"]),
}
# They speak another protocol, and have tests of their own for it.
FOREIGN = [
    "POST /v1/namespaces/{namespace}/mcp",
]
PUBLIC = [
    "GET /healthz",
    "GET /readyz",
    "GET /openapi.json",
]
MOUNTS = [
    "/v1/namespaces/{namespace}/functions/{name}/web",
]
STREAMS = [
    ("POST /v1/namespaces/{namespace}/functions/{name}:invoke", "application/x-ndjson"),
    ("POST /v1/namespaces/{namespace}/functions/{name}:invoke", "text/event-stream"),
    (
        "POST /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke",
        "application/x-ndjson",
    ),
    (
        "POST /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke",
        "text/event-stream",
    ),
    (
        "POST /v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke",
        "application/x-ndjson",
    ),
    ("POST /v1/namespaces/{namespace}/runtimes/{runtime}/runs/{uid}:invoke", "text/event-stream"),
    ("GET /v1/namespaces/{namespace}/runs/{name}/logs", "application/x-ndjson"),
    ("GET /v1/namespaces/{namespace}/functions/{name}/logs", "application/x-ndjson"),
    ("GET /v1/namespaces/{namespace}/runs", "application/x-ndjson"),
    ("GET /v1/namespaces/{namespace}/functions", "application/x-ndjson"),
    ("GET /v1/namespaces/{namespace}/revisions", "application/x-ndjson"),
    ("GET /v1/namespaces/{namespace}/schedules", "application/x-ndjson"),
]


@pytest.mark.parametrize("route", ROUTES)
def test_a_real_request_gets_the_reply_of_the_contract(real, route):
    assert real.send(route) or ROUTES[route][0] == 204


@pytest.mark.parametrize(("route", "media_type"), STREAMS)
def test_a_real_stream_has_the_events_of_the_contract(real, route, media_type):
    assert real.send(route, media_type)


@pytest.mark.parametrize("route", ROUTES)
def test_a_request_about_nothing_succeeds_or_gives_one_of_the_routes_errors(ask, route):
    status, errors = ROUTES[route]
    reply = ask(route)
    if reply.status_code != status:
        assert reply.headers["Content-Type"] == "application/problem+json"
        assert reply.json()["code"] in set(errors) - {"MethodNotAllowed"}
        assert reply.headers["X-Kruntime-Error"] == reply.json()["code"]
        assert reply.json()["status"] == reply.status_code < 500
        assert reply.json()["detail"] != ask("GET /no/such/route").json()["detail"]


@pytest.mark.parametrize("route", [route for route in [*ROUTES, *FOREIGN] if route not in PUBLIC])
def test_a_route_needs_a_valid_token(ask, route):
    for token in (None, "wrong"):
        reply = ask(route, token)
        assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("route", PUBLIC)
def test_a_public_route_needs_no_token(ask, route):
    assert ask(route, token=None).status_code == ROUTES[route][0]


@pytest.mark.parametrize("route", [*ROUTES, *FOREIGN])
def test_another_method_is_told_which_are_allowed(ask, route):
    method, path = route.split()
    reply = ask(f"TRACE {path}")
    assert reply.json()["code"] == "MethodNotAllowed"
    assert method in reply.headers["Allow"].split(", ")


@pytest.mark.parametrize("method", ["GET", "HEAD", "POST", "OPTIONS", "PROPFIND"])
@pytest.mark.parametrize("below", ["", "/", "/a/b%0A:invoke"])
@pytest.mark.parametrize("mount", MOUNTS)
def test_a_mount_takes_any_method_and_path_with_a_valid_token(ask, mount, below, method):
    route = f"{method} {mount}{below}"
    replies = [ask(route, None), ask(route, "wrong"), ask(route)]
    codes = [reply.headers["X-Kruntime-Error"] for reply in replies]
    assert codes == ["Unauthenticated", "Unauthenticated", "NotFound"]


def test_the_served_contract_has_these_routes(ask):
    paths = ask("GET /openapi.json").json()["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} == set(ROUTES)
