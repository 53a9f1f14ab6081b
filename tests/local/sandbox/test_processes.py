import asyncio
import inspect
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.sandboxes import create, is_alive
from tests.support.waiting import eventually
from warmrun import AsyncClient, AsyncSandbox, Sandbox
from warmrun.sdk.errors import WaitTimeout
from warmrun.sdk.sandbox import AsyncProcess, Process
from warmrun_api import limits
from warmrun_api.errors import Busy, InvalidRequest, NotFound, QueueTimeout

# Each goes on only once its first output has been seen.
COMMAND = "echo first; until rm seen 2>/dev/null; do sleep 0.01; done; echo last >&2"
CODE = f"import os; os.system({COMMAND!r})"


@pytest.mark.parametrize(("method", "text"), [("run", COMMAND), ("run_code", CODE)])
def test_output_comes_while_it_runs(sandbox, method, text):
    heard = []

    def on_output(output):
        heard.append((output.stream, output))
        if output.stream == "stdout":
            sandbox.write_file("seen", "")

    result = getattr(sandbox, method)(text, on_output=on_output)
    assert heard == [("stdout", "first\n"), ("stderr", "last\n")]
    assert (result.ok, result.stdout, result.stderr) == (True, "first\n", "last\n")


def test_on_output_misses_nothing_of_a_flood(sandbox):
    heard, lines = [], limits.SANDBOX_PROCESS_OUTPUT_BYTES
    sandbox.run(f"yes é | head -{lines}", on_output=heard.append)
    assert "".join(heard) == "é\n" * lines


def test_a_command_ends_when_its_caller_leaves(sandbox):
    def leave(output):
        raise KeyError(int(output))

    with pytest.raises(KeyError) as left:
        sandbox.run("echo $$; exec sleep 600", on_output=leave)
    eventually(lambda: not is_alive(left.value.args[0]))


def test_running_code_holds_up_only_other_code_and_can_be_interrupted(sandbox):
    assert not sandbox.interrupt()
    with ThreadPoolExecutor() as threads:
        code = "import time; kept = 3; open('began', 'w').close(); time.sleep(600)"
        running = threads.submit(sandbox.run_code, code)
        eventually(lambda: sandbox.run("rm began").ok)
        with pytest.raises(QueueTimeout, match="was not run"):
            sandbox._tools.call("code", code="kept = 0", timeout=1, turnSeconds=0.01)
        waiting = threads.submit(sandbox.run_code, "kept")
        assert sandbox.interrupt()
    assert "KeyboardInterrupt" in running.result().error
    assert not running.result().timed_out
    assert waiting.result().value == "3"


def test_another_program_finds_a_process_with_its_output_and_stdin(sandbox, server):
    started = sandbox.start("echo ready; tr a-z A-Z; exit 3")
    assert next(started.output()) == "ready\n"
    other = Sandbox.connect(sandbox.name, client=server.client)
    assert started in other.processes()
    found = other.process(started.id)
    assert found.poll() is None
    assert list(found.output(follow=False)) == ["ready\n"]
    with pytest.raises(WaitTimeout):
        found.wait(timeout=0.01)
    found.write("typed\n")
    found.close_stdin()
    assert "".join(found.output()) == "ready\nTYPED\n"
    assert started.wait().exit_code == 3
    with pytest.raises(BrokenPipeError):
        found.write("late")
    with pytest.raises(NotFound, match="no process absent"):
        other.process("absent")


def test_a_process_takes_more_input_than_one_call_holds(sandbox):
    counter = sandbox.start(["wc", "-c"])
    counter.write(bytes(limits.REQUEST_BODY_BYTES + 1))
    counter.close_stdin()
    assert int(counter.wait().stdout) == limits.REQUEST_BODY_BYTES + 1


def test_a_signal_reaches_all_that_a_process_started(sandbox):
    process = sandbox.start("sleep 600 & echo $!; wait")
    child = int(next(process.output()))
    process.kill(signal.SIGTERM)
    assert process.wait().exit_code == 128 + signal.SIGTERM
    eventually(lambda: not is_alive(child))
    process.kill()


def test_a_late_follower_is_told_what_it_missed(sandbox):
    process = sandbox.start(f"yes | head -{limits.SANDBOX_PROCESS_OUTPUT_BYTES}; echo end")
    process.wait()
    note, *rest = process.output()
    missed = int(note.strip().removeprefix("[").removesuffix(" bytes cut]"))
    assert missed + len("".join(rest)) == 2 * limits.SANDBOX_PROCESS_OUTPUT_BYTES + len("end\n")


def test_processes_are_limited_in_number_and_in_time(server):
    with create(server) as sandbox:
        for _ in range(limits.SANDBOX_PROCESSES):
            sandbox.start(["cat"])
        with pytest.raises(Busy, match="the limit"):
            sandbox.start(["cat"])
        with pytest.raises(InvalidRequest, match="at most"):
            sandbox.start(["cat"], timeout=limits.LONGEST_SANDBOX_PROCESS_SECONDS + 1)


def test_a_process_keeps_its_sandbox_alive_but_only_until_its_timeout(server):
    busy = create(server, idle_timeout=1)
    busy.start("sleep 600", timeout=1.5)
    idle = create(server, idle_timeout=1)
    idle.run("sleep 600 &")
    ends = [server.client.wait(each.name, "Timeout", timeout=60) for each in (idle, busy)]
    assert ends[0].status.completion_time < ends[1].status.completion_time


@pytest.mark.parametrize(("blocking", "mirror"), [(Sandbox, AsyncSandbox), (Process, AsyncProcess)])
def test_asyncio_has_every_method(blocking, mirror):
    methods = {name for name, _ in inspect.getmembers(blocking, callable) if name[0] != "_"}
    assert methods - {"of"} <= set(dir(mirror))


@pytest.mark.filterwarnings("ignore:There is no isolation")
async def test_a_sandbox_from_asyncio(server, tmp_path):
    async with (
        AsyncClient(server.url, token=server.token, ca_file=server.ca_file) as client,
        await AsyncSandbox.create(client=client) as sandbox,
    ):
        heard = asyncio.Queue()
        code = "import time; kept = 1; print(end='began'); time.sleep(600)"
        running = asyncio.create_task(sandbox.run_code(code, on_output=heard.put))
        assert await heard.get() == "began"
        running.cancel()
        assert (await sandbox.run_code("kept")).value == "1"

        await sandbox.write_file("large", content := bytes(2 * limits.REQUEST_BODY_BYTES))
        assert await sandbox.read_file("large") == content
        process = await sandbox.start("head -1")
        other = await AsyncSandbox.connect(sandbox.name, client=client)
        [found] = await other.processes()
        await found.write("line\n")
        assert [each async for each in process.output()] == ["line\n"]
        assert (await process.wait()).ok
