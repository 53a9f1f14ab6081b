import base64
import json

import pytest

from tests.local.executor.harness import ECHO, PID, is_gone
from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import BYTES
from warmrun_api import limits
from warmrun_api.errors import (
    ExecutionTimeout,
    HandlerError,
    InvalidOutput,
    InvalidRequest,
    WorkerCrashed,
)

EVALUATE = """
    import collections, dataclasses, datetime, decimal, enum, os, pathlib, signal, sys, uuid

    @dataclasses.dataclass
    class Point:
        x: int
        seen: datetime.date

    Colour = enum.Enum("Colour", {"RED": "red"})

    def handler(event):
        return eval(event)
"""


@pytest.mark.parametrize("prefix", ["", "async "])
async def test_a_worker_stays_warm_between_calls(python, prefix):
    count = await python.deploy(
        f"calls = []\n{prefix}def handler(event):\n calls.append(event)\n return calls"
    )
    assert await count("a") == ["a"]
    assert await count("é\n") == ["a", "é\n"]


async def test_what_is_printed_goes_to_the_logs_and_never_to_the_output(python):
    function = await python.deploy("""
        import os, subprocess, sys
        def handler(event):
            print('{"a":1}')
            os.write(1, b"descriptor\\n")
            subprocess.run(["echo", "child"])
            print("no line end", end="", file=sys.stderr)
            return {"b": 2}
    """)
    reply = await function.invoke()
    assert reply.output == b'{"b":2}'
    assert reply.logs == '{"a":1}\ndescriptor\nchild\nno line end\n'


@pytest.mark.parametrize("pool", [None, {"max_concurrent_requests_per_worker": 2}])
async def test_huge_and_undecodable_lines_are_cut(python, pool):
    function = await python.deploy(
        """
        import sys
        def handler(event):
            sys.stdout.buffer.write(b"\\xff\\xfe\\n")
            print("x" * 5_000_000)
            return event
        """,
        pool,
    )
    reply = await function.invoke(1)
    assert reply.logs.endswith("x [line cut]\n")
    assert len(reply.logs) < limits.CALL_LOG_BYTES + 50
    assert await function(2) == 2
    lines = [line.message for line in await function.logs()]
    assert lines == ["\ufffd\ufffd", "x" * limits.LOG_LINE_BYTES + " [line cut]"] * 2


async def test_the_table_of_outputs(python):
    function = await python.deploy(EVALUATE)
    table = {
        "datetime.datetime(2030, 1, 2, 3, 4, tzinfo=datetime.UTC)": "2030-01-02T03:04:00+00:00",
        "datetime.timedelta(minutes=1.5)": 90,
        "decimal.Decimal('1.10')": "1.10",
        "uuid.UUID(int=1)": "00000000-0000-0000-0000-000000000001",
        "{3, 1, 2}": [1, 2, 3],
        "Point(1, datetime.date(2030, 1, 2))": {"x": 1, "seen": "2030-01-02"},
        "{datetime.date(2030, 1, 2): Colour.RED, 1: (2,)}": {"2030-01-02": "red", "1": [2]},
        "[pathlib.Path('a/b'), b'hi', {'k': 1}.keys(), range(2)]": ["a/b", "aGk=", ["k"], [0, 1]],
        "'\\ud800'": "\ud800",
        "__import__('pydantic').create_model('M', n=(int, 1))()": {"n": 1},
        "__import__('numpy').arange(4).reshape(2, 2)": [[0, 1], [2, 3]],
        "{(n := __import__('numpy')).int64(1): [n.float32(0.5), n.True_]}": {"1": [0.5, True]},
    }
    assert {expression: await function(expression) for expression in table} == table


async def test_bytes_come_back_as_base64(python):
    reply = await (await python.deploy(EVALUATE)).invoke("bytes(range(256))")
    assert reply.content_type == BYTES
    assert base64.b64decode(json.loads(reply.output)) == bytes(range(256))


async def test_an_output_with_no_json_form_is_refused_and_the_worker_lives(python):
    function = await python.deploy(EVALUATE)
    pid = await function("os.getpid()")
    for expression, named in {
        "[float('nan')]": "float that is NaN",
        "{'a': complex(1)}": "type complex",
        "Point": "type type",
        "(a := [], a.append(a))": "Circular",
        f"'x' * {limits.OUTPUT_BYTES - 1}": f"limit is {limits.OUTPUT_BYTES}",
    }.items():
        with pytest.raises(InvalidOutput, match=named):
            await function(expression)
    assert await function("os.getpid()") == pid


async def test_the_largest_input_is_echoed(python):
    text = "é" * (limits.REQUEST_BODY_BYTES // 2 - 1)
    assert await (await python.deploy(ECHO))(body=f'"{text}"'.encode()) == text


async def test_the_body_is_json_or_empty(python):
    echo = await python.deploy(ECHO)
    assert await echo(body=b"") is None
    assert await echo(body=b"\xef\xbb\xbf {} ") == {}
    for body in (b"{", b"NaN", b"\xff", b"1 2", b"[" * 200_000):
        with pytest.raises(InvalidRequest, match="the body"):
            await echo(body=body)


@pytest.mark.parametrize("prefix", ["", "async "])
async def test_an_exception_shows_the_users_frames_and_costs_no_worker(python, prefix):
    function = await python.deploy(f"""
        import os
        {prefix}def handler(event):
            print("before")
            return 1 / event and os.getpid()
    """)
    pid = await function(1)
    with pytest.raises(HandlerError) as caught:
        await function(0, invocation_id="call-1")
    error = caught.value
    assert (error.error_type, error.invocation_id) == ("ZeroDivisionError", "call-1")
    assert (error.detail, error.logs) == ("ZeroDivisionError: division by zero", "before\n")
    assert error.traceback.count("File ") == 1
    assert 'app.py", line 4, in handler' in error.traceback
    assert await function(1) == pid


@pytest.mark.parametrize(
    ("expression", "error", "named"),
    [
        ("sys.exit(3)", HandlerError, "exited with code 3"),
        ("os._exit(3)", WorkerCrashed, "exited with code 3"),
        ("os.kill(os.getpid(), signal.SIGKILL)", WorkerCrashed, "SIGKILL"),
        (
            "os.system('sleep 300 &') or os.fork() and os._exit(4) or signal.pause()",
            WorkerCrashed,
            "4",
        ),
    ],
)
async def test_an_exit_is_named_and_the_next_call_works(python, expression, error, named):
    function = await python.deploy(EVALUATE)
    with pytest.raises(error, match=named):
        await function(expression)
    assert await function("1 + 1") == 2


async def test_no_child_outlives_its_worker(python):
    function = await python.deploy("""
        import os, signal, subprocess, sys
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        def handler(event):
            assert sys.stdin.read() == ""
            apart = subprocess.Popen(["sleep", "300"], start_new_session=sys.platform == "linux")
            orphan = subprocess.check_output("sleep 300 >/dev/null & echo $!", shell=True)
            return [os.getpid(), apart.pid, int(orphan)]
    """)
    pids = await function()
    await (await python.deploy(PID)).unregister()
    assert not any(map(is_gone, pids)), "another worker's end must not touch them"
    await function.unregister()
    await async_eventually(lambda: all(map(is_gone, pids)))


async def test_a_timeout_names_its_limit_and_kills_a_stubborn_worker(python):
    function = await python.deploy(EVALUATE)
    pid = await function("signal.signal(signal.SIGTERM, signal.SIG_IGN) or os.getpid()")
    with pytest.raises(ExecutionTimeout, match="execution timeout of 50ms"):
        await function("signal.pause()", timeout=0.05)
    assert await function("os.getpid()") != pid
    assert is_gone(pid)


@pytest.mark.parametrize("method", ["fork", "spawn"])
async def test_processes_threads_and_event_loops_work_as_in_a_script(python, method):
    function = await python.deploy("""
        import asyncio, multiprocessing
        from concurrent.futures import ThreadPoolExecutor
        def square(n):
            return n * n
        def handler(method):
            with multiprocessing.get_context(method).Pool(1) as processes:
                squares = processes.map(square, [2, 3])
            with ThreadPoolExecutor() as threads:
                squares.append(threads.submit(square, 4).result())
            return [*squares, asyncio.run(asyncio.sleep(0, 25))]
    """)
    assert await function(method) == [4, 9, 16, 25]


async def test_a_handler_may_use_grpc(python):
    function = await python.deploy("""
        from concurrent.futures import ThreadPoolExecutor
        import grpc
        def handler(event):
            upper = grpc.unary_unary_rpc_method_handler(lambda request, _: request.upper())
            server = grpc.server(ThreadPoolExecutor(), [grpc.method_handlers_generic_handler("S", {"M": upper})])
            port = server.add_insecure_port("127.0.0.1:0")
            server.start()
            with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
                return channel.unary_unary("/S/M")(event.encode()).decode()
    """)  # noqa: E501
    assert await function("hi") == "HI"


async def test_a_forked_child_that_exits_does_not_answer(python):
    function = await python.deploy("""
        import os, sys
        def handler(event):
            if (pid := os.fork()) == 0:
                sys.exit(7)
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    """)
    assert await function() == 7


async def test_a_worker_sees_its_runs_environment_and_not_the_servers(serve, monkeypatch):
    monkeypatch.setenv("SERVER_SECRET", "hidden")
    monkeypatch.setenv("SHARED", "shown")
    server = await serve(host={"pass_env": ("SHARED",)})
    function = await server.deploy(EVALUATE, env={"GREETING": "hello", "TZ": "UTC-9"})
    env = await function("dict(os.environ)")
    assert (env["GREETING"], env["SHARED"], env["RUNTIME_MODE"]) == ("hello", "shown", "localPool")
    assert "SERVER_SECRET" not in env
    assert await function("__import__('time').timezone") == -9 * 3600


async def test_a_runs_python_path_takes_effect(python):
    source = {"app.py": "from extra import handler", "vendor/extra.py": ECHO}
    assert await (await python.deploy(source, env={"PYTHONPATH": "vendor"}))(1) == 1


async def test_the_context_describes_the_call(python):
    function = await python.deploy(
        """
        def handler(event, context):
            assert 50 < context.remaining_seconds() <= 60
            return [context.invocation_id, context.traceparent, context.function_name]
        """,
        function_name="hello",
    )
    output = await function(invocation_id="id-1", traceparent="00-a-b-01", timeout=60)
    assert output == ["id-1", "00-a-b-01", "hello"]


async def test_outputs_belong_to_one_call(python):
    function = await python.deploy("""
        import os, pathlib
        def handler(event, context):
            if event:
                pathlib.Path(os.environ["KRUNTIME_OUTPUTS"]).write_text(event)
                context.outputs["count"] = 2
    """)
    assert (await function.invoke("a = é\n")).outputs == {"a": "é", "count": "2"}
    with pytest.raises(InvalidOutput, match="line 1 of the outputs file"):
        await function("nonsense")
    assert (await function.invoke()).outputs is None
