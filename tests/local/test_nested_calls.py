"""Functions that call each other through a real `krt dev`, and the traces of their calls."""

import asyncio
import json
import os

import pytest

from tests.support.collector import Collector, parents
from tests.support.local import LocalServer
from tests.support.waiting import eventually
from warmrun.contracts.functions import NestedCall
from warmrun.contracts.runtime_server import TaskWorkload
from warmrun.executor.server import Executor
from warmrun.transport.gateway_client import GatewayFunctions
from warmrun.transport.rpc.relay import relayed_functions, serving_relay
from warmrun_api import limits
from warmrun_api.errors import HandlerError, NotFound
from warmrun_api.settings import HostSettings

# Each runs the code that it is sent, so that a test shows both sides of its call.
PLAIN = """
import asyncio, os, pathlib, time, warmrun

def handler(event, context):
    try:
        return eval(event, globals() | {"context": context, "event": event})
    except warmrun.InvokeError as error:
        return vars(error)
"""
ASYNC = """
import asyncio, pathlib, warmrun

async def hang(path):
    pathlib.Path(path).write_text("began")
    try:
        await asyncio.sleep(600)
    except asyncio.CancelledError:
        pathlib.Path(path).write_text("cancelled")
        raise

async def give_up(context, path):
    call = asyncio.ensure_future(context.invoke("loop", f"hang({path!r})"))
    while not pathlib.Path(path).exists():
        await asyncio.sleep(0.01)
    call.cancel()
    while pathlib.Path(path).read_text() != "cancelled":
        await asyncio.sleep(0.01)
    return "went on"

async def handler(event, context):
    try:
        return await eval(event, globals() | {"context": context, "event": event})
    except warmrun.InvokeError as error:
        return vars(error)
"""
TOOLS = """
import warmrun

@warmrun.tool
def add(a: int, b: int) -> int:
    return a + b

@warmrun.tool
def twice(n: int, context: warmrun.Context) -> int:
    return context.invoke("sums_add", {"a": n, "b": n})
"""
CALLERS_SPAN = "b7ad6b7169203331"


@pytest.fixture(scope="module")
def collector():
    with Collector() as collector:
        yield collector


@pytest.fixture(scope="module")
def server(tmp_path_factory, collector):
    folder = tmp_path_factory.mktemp("nested")
    env = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_BSP_SCHEDULE_DELAY": "50"}
    with LocalServer(folder / "home", env=env) as server:
        for name, code, pool in (
            ("outer", PLAIN, {}),
            ("inner", PLAIN, {"maxWorkers": 1, "executionTimeout": "20s"}),
            ("loop", ASYNC, {"maxWorkers": 1, "maxConcurrentRequestsPerWorker": 40}),
            ("sums", TOOLS, {}),
        ):
            (folder / f"{name}.py").write_text(code)
            server.client.deploy(name, folder / f"{name}.py", pool=pool)
        yield server


def run(server, name, code, **options):
    return server.api.invoke_function("default", name, code, **options).output


def new_trace(flags="01"):
    trace = os.urandom(16).hex()
    return trace, f"00-{trace}-{CALLERS_SPAN}-{flags}"


@pytest.mark.parametrize("caller", ["outer", "loop"])
@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("{'é': [None, 2**70]}", {"é": [None, 2**70]}),
        ("bytes([255])", b"\xff"),
        ("(n for n in (1, 2))", [1, 2]),
    ],
)
def test_the_output_arrives(server, caller, code, output):
    assert run(server, caller, f"context.invoke('inner', {code!r})") == output


def test_tools_are_called_by_name_and_call_others(server):
    assert run(server, "outer", "context.invoke('sums', {'n': 4}, tool='twice')") == 8


def test_a_coroutine_makes_many_calls_at_once_which_wait_in_the_queue(server):
    code = "asyncio.gather(*(context.invoke('inner', str(n)) for n in range(50)))"
    assert run(server, "loop", code) == list(range(50))


@pytest.mark.parametrize(
    ("arguments", "code", "executed", "words"),
    [
        ("'inner', '1 / 0'", "HandlerError", "yes", "division by zero"),
        ("'inner', 'os._exit(3)'", "WorkerCrashed", "unknown", "code 3"),
        ("'inner', 'time.sleep(60)', timeout=0.05", "ExecutionTimeout", "unknown", "50"),
        ("'sums_add', {'a': 1}", "InvalidInput", "no", "b"),
        ("'sums_nope', {}", "UnknownTool", "no", "nope"),
        ("'nobody'", "NotFound", "no", "nobody"),
        ("None", "InvalidRequest", "no", "None"),
        ("'Inner'", "InvalidRequest", "no", "name"),
        ("'sums', tool='a b'", "InvalidRequest", "no", "tool"),
        ("'inner', timeout=1e9", "InvalidRequest", "no", "timeout"),
        ("'inner', object()", "InvalidRequest", "no", "the event has no JSON form"),
        ("'inner', timeout=float('nan')", "InvalidRequest", "no", "timeout"),
        ("'inner', ' ' * 2**21", "RequestTooLarge", "no", str(limits.REQUEST_BODY_BYTES)),
    ],
)
def test_a_failure_arrives_with_its_code_and_whether_it_ran(
    server, arguments, code, executed, words
):
    error = run(server, "outer", f"context.invoke({arguments})")
    assert (error["code"], error["executed"]) == (code, executed)
    assert words in error["detail"]


def test_the_callee_has_the_shorter_of_its_own_timeout_and_the_callers(server):
    code = "context.invoke('inner', 'context.remaining_seconds()')"
    assert run(server, "outer", code, timeout=15) <= 15
    assert 15 < run(server, "outer", code, timeout=500) <= 20


def test_a_callers_end_cancels_its_call(server, tmp_path):
    async def hang_up(path):
        async with GatewayFunctions(lambda: (server.client.server, "default")) as functions:
            body = json.dumps(f"context.invoke('loop', 'hang(\"{path}\")')").encode()
            call = asyncio.create_task(functions.call(NestedCall(function="outer", body=body)))
            await asyncio.to_thread(eventually, path.exists)
            call.cancel()

    asyncio.run(hang_up(path := tmp_path / "state"))
    eventually(lambda: path.read_text() == "cancelled")


def test_a_coroutine_cancels_one_call_and_goes_on(server, tmp_path):
    assert run(server, "loop", f"give_up(context, '{tmp_path}/state')") == "went on"


def test_a_cycle_ends_at_the_depth_limit_or_when_the_pool_stalls(server):
    deep = run(server, "loop", "context.invoke('loop', event)")
    assert (deep["code"], deep["executed"]) == ("InvalidRequest", "no")
    assert "nestedCallDepth" in deep["detail"]
    stalled = run(server, "inner", "context.invoke('outer', \"context.invoke('inner', '1')\")")
    assert (stalled["code"], stalled["executed"]) == ("Busy", "no")
    assert "cycle" in stalled["detail"]


def test_a_spawned_call_outlives_the_call_that_made_it(server):
    code = "context.spawn('inner', '6 * 7', idempotency_key='once')"
    call_id = run(server, "outer", code)
    assert run(server, "loop", code) == call_id
    assert server.api.get_call("default", "inner", call_id, wait=30).output == 42


async def test_a_tasks_handler_calls_a_function(server, tmp_path):
    (tmp_path / "job.py").write_text("def main(e, context): return context.invoke('inner', '6*7')")
    host = HostSettings(capabilities=("invoke",))
    async with (
        GatewayFunctions(lambda: (server.client.server, "default")) as functions,
        Executor("python", tmp_path, tmp_path / "data", host=host, functions=functions) as executor,
    ):
        task = TaskWorkload(run_uid="job", working_dir=tmp_path, handler="job.main")
        await executor.execute(task, print)
        await executor.result("job")
        assert executor.task_status("job").stdout == "42\n"


def test_a_call_in_the_foreground_reaches_the_server(server, tmp_path):
    (tmp_path / "app.py").write_text(PLAIN)
    done = server.krt(
        "invoke", "--local", tmp_path / "app.py", "\"context.invoke('inner', '6*7')\""
    )
    assert json.loads(done.stdout) == 42
    assert server.url in done.stderr


async def test_the_way_of_a_cluster_carries_outputs_errors_and_spawns(server, tmp_path):
    address = f"unix:{tmp_path}/s"
    async with (
        GatewayFunctions(lambda: (server.client.server, "default")) as gateway,
        serving_relay(gateway, address),
        relayed_functions(address) as functions,
    ):

        def call(code, function="inner", **fields):
            body = json.dumps(code).encode()
            return functions.call(NestedCall(function=function, body=body, **fields))

        assert float((await call("context.remaining_seconds()", time_left=9)).output) <= 9
        assert (await call("b'a'")).content_type == "application/octet-stream"
        assert json.loads((await call("(n for n in (1, 2))")).output) == [1, 2]
        assert (await call({"a": 1, "b": 2}, "sums", tool="add")).output == b"3"
        deepest = await call("context.invoke('outer')", depth=limits.NESTED_CALL_DEPTH)
        assert b"nestedCallDepth" in deepest.output
        with pytest.raises(HandlerError) as failure:
            await call("1 / 0")
        assert (failure.value.error_type, failure.value.executed) == ("ZeroDivisionError", "yes")
        with pytest.raises(NotFound):
            await call("1", "nobody")
        call_id = json.loads((await call("1", spawn=True)).output)
        assert server.api.get_call("default", "inner", call_id).id == call_id


def test_a_call_and_its_nested_call_join_the_callers_trace(server, collector):
    trace, header = new_trace()
    code = "[context.traceparent, context.current_traceparent, context.invoke('inner', '1')]"
    sent, current, _ = run(server, "outer", code, traceparent=header, invocation_id="traced")
    eventually(lambda: len(collector.trace(trace)) == 6)
    spans = {span.name: span for span in collector.trace(trace)}
    assert parents(spans.values()) == {
        "gateway outer": CALLERS_SPAN,
        "queue outer": "gateway outer",
        "handler outer": "gateway outer",
        "gateway inner": "handler outer",
        "queue inner": "gateway inner",
        "handler inner": "gateway inner",
    }
    assert (sent, current) == (header, f"00-{trace}-{spans['handler outer'].id}-01")
    assert spans["handler outer"].attributes["faas.invocation_id"] == "traced"
    assert not any(span.failed for span in spans.values())


def test_a_spawned_call_joins_its_spawners_trace(server, collector):
    trace, header = new_trace()
    server.api.spawn_function("default", "outer", "context.spawn('inner', '1')", traceparent=header)
    eventually(lambda: len(collector.trace(trace)) == 6)
    assert parents(collector.trace(trace)) == {
        "dispatcher outer": CALLERS_SPAN,
        "queue outer": "dispatcher outer",
        "handler outer": "dispatcher outer",
        "dispatcher inner": "handler outer",
        "queue inner": "dispatcher inner",
        "handler inner": "dispatcher inner",
    }


def test_the_spans_of_a_failed_call_have_its_code(server, collector):
    trace, header = new_trace()
    run(server, "outer", "context.invoke('inner', '1 / 0')", traceparent=header)
    eventually(lambda: len(collector.trace(trace)) == 6)
    failed = [span for span in collector.trace(trace) if span.failed]
    assert {span.name: span.attributes["error.type"] for span in failed} == {
        "gateway inner": "HandlerError",
        "handler inner": "HandlerError",
    }


def test_a_call_with_no_trace_starts_one_and_an_unsampled_one_gives_no_spans(server, collector):
    unsampled, header = new_trace(flags="00")
    run(server, "outer", "context.invoke('inner', '1')", traceparent=header)
    trace = run(server, "outer", "context.current_traceparent").split("-")[1]
    eventually(lambda: len(collector.trace(trace)) == 3)
    assert parents(collector.trace(trace))["gateway outer"] == ""
    assert collector.trace(unsampled) == []


def test_a_call_works_while_the_server_restores_its_functions(server):
    server.stop()
    server.start(until_restored=False)
    assert run(server, "outer", "context.invoke('sums_twice', {'n': 2})") == 4


def test_invoke_can_be_denied_and_no_opentelemetry_is_loaded_unasked(tmp_path):
    (tmp_path / "app.py").write_text(PLAIN)
    env = {"PYTHONPROFILEIMPORTTIME": "1"}
    with LocalServer(tmp_path / "home", "--deny", "invoke", env=env) as server:
        server.client.deploy("app", tmp_path / "app.py")
        error = run(server, "app", "context.invoke('app', '1')")
    assert (error["code"], error["executed"]) == ("Forbidden", "no")
    assert "hostCapabilities do not include invoke" in error["detail"]
    imported = server.log.read_text()
    assert "warmrun.telemetry.tracing" in imported and "opentelemetry" not in imported
