# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The gateway takes a value that is at its limit, and refuses one that is just beyond."""

import pytest

from tests.support.objects import function

# For each parameter: a route that has it, values that it takes, and values that it refuses.
PARAMETERS = {
    ("path", "namespace"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["1" * 63],
        ["1" * 64, "1 1"],
    ),
    ("path", "name"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["1" * 253],
        ["1" * 254, "1 1"],
    ),
    ("path", "runtime"): (
        "POST /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke",
        ["1" * 63],
        ["1" * 64, "1 1"],
    ),
    ("path", "uid"): (
        "POST /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke",
        ["1" * 253],
        ["1" * 254, "1 1"],
    ),
    ("header", "X-Kruntime-Invocation-ID"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["1" * 128],
        ["1" * 129, "1 1"],
    ),
    ("header", "X-Kruntime-Timeout"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["0.001", "86400"],
        ["-0.999", "86401", "1 1"],
    ),
    ("header", "X-Kruntime-Priority"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["-2147483648", "2147483647"],
        ["-2147483649", "2147483648", "1 1"],
    ),
    ("header", "X-Kruntime-Depth"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["0", "16"],
        ["-1", "17", "1 1"],
    ),
    ("header", "X-Kruntime-Time-Left"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["0.001"],
        ["-0.999", "1 1"],
    ),
    ("query", "collect"): ("POST /v1/namespaces/{namespace}/functions/{name}:invoke", [], ["1 1"]),
    ("query", "tool"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        ["1" * 128],
        ["1" * 129, "1 1"],
    ),
    ("query", "streamInput"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:invoke",
        [],
        ["1 1"],
    ),
    ("query", "labelSelector"): ("GET /v1/namespaces/{namespace}/runs", ["1" * 1024], ["1" * 1025]),
    ("query", "watch"): ("GET /v1/namespaces/{namespace}/runs", [], ["1 1"]),
    ("query", "resourceVersion"): (
        "GET /v1/namespaces/{namespace}/runs",
        ["1" * 20],
        ["1" * 21, "1 1"],
    ),
    ("query", "timeoutSeconds"): (
        "GET /v1/namespaces/{namespace}/runs",
        ["1", "3600"],
        ["0", "3601", "1 1"],
    ),
    ("query", "limit"): (
        "GET /v1/namespaces/{namespace}/functions/{name}/calls",
        ["1", "2147483647"],
        ["0", "2147483648", "1 1"],
    ),
    ("query", "continue"): (
        "GET /v1/namespaces/{namespace}/functions/{name}/calls",
        ["1" * 2048],
        ["1" * 2049],
    ),
    ("query", "omitSource"): ("GET /v1/namespaces/{namespace}/runs", [], ["1 1"]),
    ("query", "follow"): ("GET /v1/namespaces/{namespace}/runs/{name}/logs", [], ["1 1"]),
    ("query", "invocationId"): (
        "GET /v1/namespaces/{namespace}/runs/{name}/logs",
        ["1" * 128],
        ["1" * 129, "1 1"],
    ),
    ("query", "tail"): (
        "GET /v1/namespaces/{namespace}/runs/{name}/logs",
        ["0", "2147483647"],
        ["-1", "2147483648", "1 1"],
    ),
    ("path", "callId"): (
        "GET /v1/namespaces/{namespace}/functions/{name}/calls/{callId}",
        [],
        ["1" * 34, "1 1"],
    ),
    ("header", "Idempotency-Key"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:spawn",
        ["1" * 255],
        ["1" * 256],
    ),
    ("header", "X-Kruntime-Start-Time"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:spawn",
        [],
        ["1" * 41, "1 1"],
    ),
    ("query", "wait"): (
        "GET /v1/namespaces/{namespace}/functions/{name}/calls/{callId}",
        ["0", "300"],
        ["-1", "301", "1 1"],
    ),
    ("query", "withInput"): (
        "GET /v1/namespaces/{namespace}/functions/{name}/calls/{callId}",
        [],
        ["1 1"],
    ),
    ("query", "phase"): (
        "GET /v1/namespaces/{namespace}/functions/{name}/calls",
        [],
        ["1" * 129, "1 1"],
    ),
    ("query", "to"): (
        "POST /v1/namespaces/{namespace}/functions/{name}:rollback",
        ["1" * 63],
        ["1" * 64, "1 1"],
    ),
    ("query", "namespace"): ("GET /api/runtime/metrics", ["1" * 63], ["1" * 64, "1 1"]),
}
BODY_BYTES = {
    "POST /v1/namespaces/{namespace}/functions/{name}:invoke": 1048576,
    "POST /v1/namespaces/{namespace}/runtimes/{runtime}/functions/{uid}:invoke": 1048576,
    "POST /v1/namespaces/{namespace}/functions/{name}:spawn": 1048576,
    "POST /v1/namespaces/{namespace}/mcp": 1114112,
    "PUT /v1/namespaces/{namespace}/secrets/{name}": 1048576,
    "PUT /v1/namespaces/{namespace}/configmaps/{name}": 1048576,
    "POST /v1/namespaces/{namespace}/krm:evaluate": 13631488,
    "POST /v1/namespaces/{namespace}/runs": 1441792,
    "PATCH /v1/namespaces/{namespace}/runs/{name}": 1441792,
    "POST /v1/namespaces/{namespace}/functions": 1441792,
    "PATCH /v1/namespaces/{namespace}/functions/{name}": 1441792,
    "POST /v1/namespaces/{namespace}/schedules": 1441792,
    "PATCH /v1/namespaces/{namespace}/schedules/{name}": 1441792,
}


@pytest.fixture(scope="module")
def callable_paths(server):
    """A call's body is read only if there is something to call."""
    server.api.create_function("default", function("boundaries"))
    [run] = server.client.wait("boundaries").status.runs
    yield {"namespace": "default", "name": "boundaries", "runtime": "python", "uid": run.uid}
    server.client.delete("boundaries", wait=False)


@pytest.mark.parametrize(("location", "name"), PARAMETERS)
def test_a_parameter_is_held_to_its_bounds(ask, location, name):
    route, valid, invalid = PARAMETERS[location, name]

    def is_refused(value):
        reply = ask(route, **{location: {name: value}})
        return reply.status_code == 400 and reply.json()["detail"].startswith(f"{name} ")

    assert [value for value in valid + invalid if is_refused(value)] == invalid


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("route", BODY_BYTES)
def test_a_body_is_held_to_its_limit(ask, callable_paths, route, chunked):
    def status_with(size):
        body = b"0".ljust(size)
        return ask(
            route, path=callable_paths, content=iter([body]) if chunked else body
        ).status_code

    assert status_with(BODY_BYTES[route]) in (200, 202, 400)
    assert status_with(BODY_BYTES[route] + 1) == 413
