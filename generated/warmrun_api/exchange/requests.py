# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""One function for each route, which builds its request."""

from typing import Any, TypedDict

from warmrun_api.exchange.request import Request, encode, segment


class InvokeFunctionOptions(TypedDict, total=False):
    invocation_id: str | None
    timeout: float | None
    priority: int | None
    traceparent: str | None
    tool: str | None
    collect: bool | None
    stream_input: str | None
    depth: int | None
    time_left: float | None


def invoke_function(
    namespace: str,
    name: str,
    body: Any = None,
    *,
    invocation_id: str | None = None,
    timeout: float | None = None,
    priority: int | None = None,
    traceparent: str | None = None,
    tool: str | None = None,
    collect: bool | None = None,
    stream_input: str | None = None,
    depth: int | None = None,
    time_left: float | None = None,
) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}:invoke",
        query={"tool": tool, "collect": collect, "streamInput": stream_input},
        headers={
            "X-Kruntime-Invocation-ID": invocation_id,
            "X-Kruntime-Timeout": timeout,
            "X-Kruntime-Priority": priority,
            "traceparent": traceparent,
            "X-Kruntime-Depth": depth,
            "X-Kruntime-Time-Left": time_left,
        },
        body=encode(body, max_bytes=1048576),
        is_call=True,
        invocation_id=invocation_id,
    )


class InvokeRunOptions(TypedDict, total=False):
    invocation_id: str | None
    timeout: float | None
    priority: int | None
    traceparent: str | None
    tool: str | None
    collect: bool | None
    stream_input: str | None
    depth: int | None
    time_left: float | None


def invoke_run(
    namespace: str,
    runtime: str,
    uid: str,
    body: Any = None,
    *,
    invocation_id: str | None = None,
    timeout: float | None = None,
    priority: int | None = None,
    traceparent: str | None = None,
    tool: str | None = None,
    collect: bool | None = None,
    stream_input: str | None = None,
    depth: int | None = None,
    time_left: float | None = None,
) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/runtimes/{segment(runtime)}/functions/{segment(uid)}:invoke",
        query={"tool": tool, "collect": collect, "streamInput": stream_input},
        headers={
            "X-Kruntime-Invocation-ID": invocation_id,
            "X-Kruntime-Timeout": timeout,
            "X-Kruntime-Priority": priority,
            "traceparent": traceparent,
            "X-Kruntime-Depth": depth,
            "X-Kruntime-Time-Left": time_left,
        },
        body=encode(body, max_bytes=1048576),
        is_call=True,
        invocation_id=invocation_id,
    )


def spawn_function(
    namespace: str,
    name: str,
    body: Any = None,
    *,
    invocation_id: str | None = None,
    timeout: float | None = None,
    priority: int | None = None,
    traceparent: str | None = None,
    tool: str | None = None,
    idempotency_key: str | None = None,
    start_time: str | None = None,
    depth: int | None = None,
) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}:spawn",
        query={"tool": tool},
        headers={
            "X-Kruntime-Invocation-ID": invocation_id,
            "X-Kruntime-Timeout": timeout,
            "X-Kruntime-Priority": priority,
            "traceparent": traceparent,
            "Idempotency-Key": idempotency_key,
            "X-Kruntime-Start-Time": start_time,
            "X-Kruntime-Depth": depth,
        },
        body=encode(body, max_bytes=1048576),
        invocation_id=invocation_id,
    )


def list_calls(
    namespace: str,
    name: str,
    *,
    phase: str | None = None,
    limit: int | None = None,
    continue_token: str | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/calls",
        query={"phase": phase, "limit": limit, "continue": continue_token},
    )


def get_call(
    namespace: str,
    name: str,
    call_id: str,
    *,
    wait: float | None = None,
    with_input: bool | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/calls/{segment(call_id)}",
        query={"wait": wait, "withInput": with_input},
    )


def cancel_call(namespace: str, name: str, call_id: str) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/calls/{segment(call_id)}:cancel",
    )


def replay_call(
    namespace: str, name: str, call_id: str, *, idempotency_key: str | None = None
) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/calls/{segment(call_id)}:replay",
        headers={"Idempotency-Key": idempotency_key},
    )


def list_function_tools(namespace: str, name: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/tools")


def list_tools(namespace: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/tools")


def read_history(namespace: str, name: str) -> Request:
    return Request.of(
        "GET", f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/history"
    )


def roll_back_function(namespace: str, name: str, *, to: str | None = None) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}:rollback",
        query={"to": to},
    )


def promote_function(namespace: str, name: str) -> Request:
    return Request.of(
        "POST", f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}:promote"
    )


def read_run_logs(
    namespace: str,
    name: str,
    *,
    follow: bool | None = None,
    invocation_id: str | None = None,
    tail: int | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/runs/{segment(name)}/logs",
        query={"follow": follow, "invocationId": invocation_id, "tail": tail},
    )


def read_function_logs(
    namespace: str,
    name: str,
    *,
    follow: bool | None = None,
    invocation_id: str | None = None,
    tail: int | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}/logs",
        query={"follow": follow, "invocationId": invocation_id, "tail": tail},
    )


def put_secret(namespace: str, name: str, body: Any) -> Request:
    return Request.of(
        "PUT",
        f"/v1/namespaces/{segment(namespace)}/secrets/{segment(name)}",
        body=encode(body, max_bytes=1048576),
    )


def delete_secret(namespace: str, name: str) -> Request:
    return Request.of("DELETE", f"/v1/namespaces/{segment(namespace)}/secrets/{segment(name)}")


def put_config_map(namespace: str, name: str, body: Any) -> Request:
    return Request.of(
        "PUT",
        f"/v1/namespaces/{segment(namespace)}/configmaps/{segment(name)}",
        body=encode(body, max_bytes=1048576),
    )


def delete_config_map(namespace: str, name: str) -> Request:
    return Request.of("DELETE", f"/v1/namespaces/{segment(namespace)}/configmaps/{segment(name)}")


def read_runtime_metrics(*, namespace: str | None = None) -> Request:
    return Request.of("GET", "/api/runtime/metrics", query={"namespace": namespace})


def check_health() -> Request:
    return Request.of("GET", "/healthz")


def check_readiness() -> Request:
    return Request.of("GET", "/readyz")


def read_open_api() -> Request:
    return Request.of("GET", "/openapi.json")


def evaluate(namespace: str, body: Any, *, timeout: float | None = None) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/krm:evaluate",
        headers={"X-Kruntime-Timeout": timeout},
        body=encode(body, max_bytes=13631488),
    )


def create_run(namespace: str, body: Any) -> Request:
    return Request.of(
        "POST", f"/v1/namespaces/{segment(namespace)}/runs", body=encode(body, max_bytes=1441792)
    )


def list_runs(
    namespace: str,
    *,
    label_selector: str | None = None,
    watch: bool | None = None,
    resource_version: str | None = None,
    timeout_seconds: int | None = None,
    limit: int | None = None,
    continue_token: str | None = None,
    omit_source: bool | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/runs",
        query={
            "labelSelector": label_selector,
            "watch": watch,
            "resourceVersion": resource_version,
            "timeoutSeconds": timeout_seconds,
            "limit": limit,
            "continue": continue_token,
            "omitSource": omit_source,
        },
    )


def get_run(namespace: str, name: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/runs/{segment(name)}")


def patch_run(namespace: str, name: str, body: Any) -> Request:
    return Request.of(
        "PATCH",
        f"/v1/namespaces/{segment(namespace)}/runs/{segment(name)}",
        body=encode(body, max_bytes=1441792),
    )


def delete_run(namespace: str, name: str) -> Request:
    return Request.of("DELETE", f"/v1/namespaces/{segment(namespace)}/runs/{segment(name)}")


def create_function(namespace: str, body: Any) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/functions",
        body=encode(body, max_bytes=1441792),
    )


def list_functions(
    namespace: str,
    *,
    label_selector: str | None = None,
    watch: bool | None = None,
    resource_version: str | None = None,
    timeout_seconds: int | None = None,
    limit: int | None = None,
    continue_token: str | None = None,
    omit_source: bool | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/functions",
        query={
            "labelSelector": label_selector,
            "watch": watch,
            "resourceVersion": resource_version,
            "timeoutSeconds": timeout_seconds,
            "limit": limit,
            "continue": continue_token,
            "omitSource": omit_source,
        },
    )


def get_function(namespace: str, name: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}")


def patch_function(namespace: str, name: str, body: Any) -> Request:
    return Request.of(
        "PATCH",
        f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}",
        body=encode(body, max_bytes=1441792),
    )


def delete_function(namespace: str, name: str) -> Request:
    return Request.of("DELETE", f"/v1/namespaces/{segment(namespace)}/functions/{segment(name)}")


def list_revisions(
    namespace: str,
    *,
    label_selector: str | None = None,
    watch: bool | None = None,
    resource_version: str | None = None,
    timeout_seconds: int | None = None,
    limit: int | None = None,
    continue_token: str | None = None,
    omit_source: bool | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/revisions",
        query={
            "labelSelector": label_selector,
            "watch": watch,
            "resourceVersion": resource_version,
            "timeoutSeconds": timeout_seconds,
            "limit": limit,
            "continue": continue_token,
            "omitSource": omit_source,
        },
    )


def get_revision(namespace: str, name: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/revisions/{segment(name)}")


def list_runtimes(namespace: str, *, label_selector: str | None = None) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/runtimes",
        query={"labelSelector": label_selector},
    )


def get_runtime(namespace: str, name: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/runtimes/{segment(name)}")


def create_schedule(namespace: str, body: Any) -> Request:
    return Request.of(
        "POST",
        f"/v1/namespaces/{segment(namespace)}/schedules",
        body=encode(body, max_bytes=1441792),
    )


def list_schedules(
    namespace: str,
    *,
    label_selector: str | None = None,
    watch: bool | None = None,
    resource_version: str | None = None,
    timeout_seconds: int | None = None,
    limit: int | None = None,
    continue_token: str | None = None,
    omit_source: bool | None = None,
) -> Request:
    return Request.of(
        "GET",
        f"/v1/namespaces/{segment(namespace)}/schedules",
        query={
            "labelSelector": label_selector,
            "watch": watch,
            "resourceVersion": resource_version,
            "timeoutSeconds": timeout_seconds,
            "limit": limit,
            "continue": continue_token,
            "omitSource": omit_source,
        },
    )


def get_schedule(namespace: str, name: str) -> Request:
    return Request.of("GET", f"/v1/namespaces/{segment(namespace)}/schedules/{segment(name)}")


def patch_schedule(namespace: str, name: str, body: Any) -> Request:
    return Request.of(
        "PATCH",
        f"/v1/namespaces/{segment(namespace)}/schedules/{segment(name)}",
        body=encode(body, max_bytes=1441792),
    )


def delete_schedule(namespace: str, name: str) -> Request:
    return Request.of("DELETE", f"/v1/namespaces/{segment(namespace)}/schedules/{segment(name)}")
