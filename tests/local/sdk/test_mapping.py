"""`map` of both clients, and `krt invoke --each`."""

import asyncio
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import aclosing, closing, suppress
from dataclasses import replace

import pytest

from tests.support.local import KRT
from tests.support.projects import write_files
from tests.support.resending import DONE, HANG_UP, ScriptedServer, problem
from tests.support.waiting import eventually
from warmrun import AsyncClient
from warmrun.sdk.mapping import Map
from warmrun_api import errors, limits

SOURCE = """
    import asyncio, collections, warmrun

    runs, waiting, opened = collections.Counter(), set(), collections.defaultdict(asyncio.Event)

    @warmrun.tool
    async def echo(value):
        return 1 / value if value == 0 else b"\\xff" if value == "bytes" else value

    @warmrun.tool
    async def gate(name: str, opens: bool = False):
        if opens:
            opened[name].set()
        waiting.add(name)
        try:
            await opened[name].wait()
        finally:
            waiting.discard(name)
        return opens

    @warmrun.tool
    async def is_waiting(name: str):
        return name in waiting

    @warmrun.tool
    async def count(name: str):
        runs[name] += 1
        await asyncio.sleep(0.002)
        return runs[name]
"""


@pytest.fixture(scope="module", autouse=True)
def functions(server, tmp_path_factory):
    path = write_files(tmp_path_factory.mktemp("map"), {"app.py": SOURCE}) / "app.py"
    for name, at_once in {"wide": 64, "narrow": 2}.items():
        pool = {"maxWorkers": 1, "maxConcurrentRequestsPerWorker": at_once, "maxQueueSize": 0}
        server.client.deploy(f"map-{name}", path, pool=pool)


def async_client(server):
    return AsyncClient(server.url, token=server.token, ca_file=server.ca_file)


@pytest.fixture(params=["blocking", "asyncio"])
def map_(request, server):
    def on_a_loop(*arguments, **options):
        client = async_client(server)
        outputs, end = client.map(*arguments, **options), object()

        async def take():
            return await anext(outputs, end)

        async def close():
            await outputs.aclose()
            await client.close()

        with asyncio.Runner() as runner:
            try:
                while (output := runner.run(take())) is not end:
                    yield output
            finally:
                runner.run(close())

    return server.client.map if request.param == "blocking" else on_a_loop


def values(each):
    return ({"value": value} for value in each)


def test_an_endless_input_is_read_only_a_little_ahead(map_):
    numbers = itertools.count(1)
    with closing(map_("map-wide", values(numbers), tool="echo", concurrency=4)) as outputs:
        assert list(itertools.islice(outputs, 50)) == list(range(1, 51))
    assert next(numbers) <= 51 + 8 * 4


def test_unordered_results_pass_a_slow_call_and_ordered_ones_do_not(map_, server, name):
    inputs = [{"name": name}, {"name": "other", "opens": True}]
    outputs = map_("map-wide_gate", inputs, ordered=False, with_inputs=True)
    assert next(outputs) == (inputs[1], True)
    server.client.invoke("map-wide_gate", {"name": name, "opens": True})
    assert list(outputs) == [(inputs[0], False)]
    inputs = [{"name": f"{name}2"}, {"name": f"{name}2", "opens": True}]
    assert list(map_("map-wide_gate", inputs)) == [False, True]


def test_an_input_may_be_changed_once_it_was_read(map_):
    def reused():
        event = {}
        for event["value"] in range(1, 20):
            yield event

    assert list(map_("map-wide_echo", reused())) == list(range(1, 20))


def test_a_failure_is_raised_in_its_place_or_returned(map_):
    outputs = map_("map-wide_echo", values([1, 0, 2]))
    assert next(outputs) == 1
    with pytest.raises(errors.HandlerError, match="index 1"):
        next(outputs)
    inputs = [*values([0, {1}, "bytes"]), {"other": 1}]
    kinds = [errors.HandlerError, errors.InvalidRequest, bytes, errors.InvalidInput]
    assert [type(each) for each in map_("map-wide_echo", inputs, return_exceptions=True)] == kinds


def test_a_failure_that_every_input_would_have_ends_the_map(map_):
    with pytest.raises(errors.NotFound):
        list(map_("map-absent", itertools.count(), return_exceptions=True, concurrency=2))


def test_an_iterators_failure_comes_after_the_results_before_it(map_):
    outputs = map_("map-wide_echo", values(2 // number for number in [1, 2, 0]))
    assert (next(outputs), next(outputs)) == (2, 1)
    with pytest.raises(ZeroDivisionError):
        next(outputs)


def test_a_full_function_gets_every_input_once(map_, name):
    inputs = [{"name": f"{name}-{number}"} for number in range(60)]
    assert list(map_("map-narrow_count", inputs)) == [1] * 60


def test_it_waits_for_room_that_others_hold_but_not_forever(tmp_path, monkeypatch):
    with ScriptedServer(tmp_path) as scripted:
        plan = Map(replace(scripted.server, retry_seconds=0), "default", "f", {}, 1, True, True)
        refusals = [errors.Busy, errors.QueueFull, errors.QueueTimeout]
        scripted.script = [*map(problem, refusals), DONE, HANG_UP, problem(errors.WorkerCrashed)]
        outcomes = [type(item.value(False)) for item in plan.over(range(3))]
        assert outcomes == [int, errors.ConnectionLost, errors.WorkerCrashed]
        assert len(scripted.received) == 6

        monkeypatch.setattr(limits, "CLIENT_PATIENCE_SECONDS", 0.05)
        scripted.script = [problem(errors.Busy)] * 100
        with pytest.raises(errors.Busy):
            list(plan.over(itertools.count()))


def test_leaving_cancels_the_calls_that_run(map_, server, name):
    def is_waiting():
        return server.client.invoke("map-wide_is_waiting", {"name": name})

    inputs = [{"name": "other", "opens": True}, {"name": name}]
    with closing(map_("map-wide_gate", inputs, timeout=600)) as outputs:
        next(outputs)
        eventually(is_waiting)
    eventually(lambda: not is_waiting())
    assert "warmrun-map" not in {thread.name for thread in threading.enumerate()}


@pytest.mark.parametrize("mistake", [{"inputs": "abc"}, {"inputs": {"a": 1}}, {"concurrency": 0}])
def test_mistakes_are_refused(map_, mistake):
    with pytest.raises(errors.InvalidRequest, match=next(iter(mistake))):
        list(map_("map-wide", **{"inputs": []} | mistake))


async def test_results_come_while_an_async_input_waits(server):
    answers = asyncio.Queue()

    async def doubled():
        yield {"value": 1}
        while True:
            yield {"value": 2 * await answers.get()}

    client = async_client(server)
    async with client, aclosing(client.map("map-wide_echo", doubled())) as outputs:
        for expected in (1, 2, 4):
            assert await anext(outputs) == expected
            answers.put_nowait(expected)


def test_a_program_that_abandons_a_map_can_exit(server):
    program = "import warmrun; next(m := warmrun.Client().map('map-wide_echo', [{'value':1}]*99))"
    done = subprocess.run([sys.executable, "-c", program], env=server.env, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_each_gives_a_line_for_a_line_and_names_the_bad_ones(server):
    lines = '{"value": "bytes"}\n\n{"value":\n{"value": 0}\n{"value": null}'
    done = server.krt("invoke", "map-wide", "--tool=echo", "--each=-", input=lines, check=False)
    first, third, fourth, fifth = map(json.loads, done.stdout.splitlines())
    assert first == {"line": 1, "output": "/w==", "contentType": "application/octet-stream"}
    assert (third["line"], third["error"]["executed"]) == (3, "no")
    assert (fourth["line"], fourth["error"]["errorType"]) == (4, "ZeroDivisionError")
    assert fifth == {"line": 5, "output": None}
    assert done.returncode == 3
    assert done.stderr.endswith("2 succeeded, 2 failed (lines 3, 4).\n")


def test_each_warns_of_a_file_that_is_one_array(server):
    done = server.krt("invoke", "map-wide_echo", "--each=-", input='[{"value": 1}]', check=False)
    assert "is one array" in done.stderr


def test_each_answers_an_open_pipe_and_says_what_ctrl_c_cut_short(server, name):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [KRT, "invoke", "map-wide_gate", "--each", "-"]
    with subprocess.Popen(command, env=server.env, text=True, **pipes) as krt:
        print(
            '{"name": "other", "opens": true}',
            json.dumps({"name": name}),
            sep="\n",
            file=krt.stdin,
            flush=True,
        )
        assert json.loads(krt.stdout.readline()) == {"line": 1, "output": True}
        eventually(lambda: server.client.invoke("map-wide_is_waiting", {"name": name}))
        krt.send_signal(signal.SIGINT)
        assert krt.wait() == 130
        assert krt.stderr.read().endswith("may have run: line 2. No line after 2 was sent.\n")


def test_a_terminal_shows_progress_and_the_results_stay_apart(server, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"value": 1}\n' * 3)
    screen, terminal = os.openpty()
    command = [KRT, "invoke", "map-wide_echo", "--each", tmp_path / "in.jsonl"]
    env, shown = server.env | {"TERM": "xterm"}, b""
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=terminal) as krt:
        os.close(terminal)
        # Linux ends a terminal's output with an error.
        with os.fdopen(screen, "rb", buffering=0) as output, suppress(OSError):
            while chunk := output.read(4096):
                shown += chunk
        assert [json.loads(line)["output"] for line in krt.stdout] == [1] * 3
    assert b"3/" in shown and b"0 failed" in shown
