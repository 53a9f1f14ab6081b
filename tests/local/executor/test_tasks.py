import asyncio

import pytest

from tests.local.executor.harness import is_gone
from tests.support.waiting import async_eventually
from warmrun.contracts.runtime_server import TaskResult
from warmrun_api import limits
from warmrun_api.errors import AlreadyExists, Conflict, InvalidRequest, NotFound


async def test_a_python_task_runs_as_a_script(python):
    script = """
        import os, sys
        print(__name__, sys.argv[1:], os.environ["WHO"])
        sys.exit("it failed")
    """
    status = await python.run_task(script, args=["a b", "-c"], env={"WHO": "ada"})
    assert (status.stdout, status.stderr) == ("__main__ ['a b', '-c'] ada\n", "it failed\n")
    assert status.result == TaskResult(1, "the task exited with code 1")


async def test_a_python_task_may_be_arguments_or_a_handler(python):
    assert (await python.run_task({}, args=["-c", "print(6 * 7)"])).stdout == "42\n"
    source = {"app.py": "def handler(event): return event"}
    status = await python.run_task(source, handler="app.handler", args=["x"])
    assert (status.stdout, status.result) == ('{"args":["x"]}\n', TaskResult(0))
    status = await python.run_task(source, handler="app.other")
    assert "Its functions: handler" in status.result.error


@pytest.mark.parametrize(
    ("source", "args"),
    [
        (b'echo "$1"\r\nyes | head -0\r\n', ["hi"]),
        ({}, ["sh", "-c", "echo hi"]),
        ({}, ["word=hi", "echo $word"]),
    ],
)
async def test_a_bash_task_is_a_script_or_commands(bash, source, args):
    status = await bash.run_task(source, args=args)
    assert (status.stdout, status.stderr, status.result) == ("hi\n", "", TaskResult(0))


async def test_a_signal_gives_the_exit_code_of_a_shell(bash):
    result = (await bash.run_task("kill -9 $$")).result
    assert result == TaskResult(137, "the task was killed by signal 9 (SIGKILL)")


async def test_a_task_that_cannot_start_is_refused_and_not_kept(bash):
    for entrypoint in ("missing.sh", "../script", "/bin/true"):
        with pytest.raises(InvalidRequest, match=entrypoint):
            await bash.start_task("true", entrypoint=entrypoint)
    assert bash.executor.list_tasks() == []


async def test_a_timeout_kills_a_task_that_ignores_sigterm(bash, monkeypatch):
    monkeypatch.setattr(limits, "STOP_GRACE_SECONDS", 0.05)
    status = await bash.run_task("trap '' TERM; sleep 300", timeout_seconds=1)
    assert status.result == TaskResult(-1, "timeout")


async def test_discarding_stops_a_task_gently_and_keeps_its_logs(bash):
    uid = await bash.start_task("trap 'echo stopping; exit' TERM; sleep 300 & echo $!; wait")
    (pid,) = await async_eventually(lambda: bash.messages(uid))
    waiting = asyncio.create_task(bash.executor.result(uid))
    with pytest.raises(AlreadyExists):
        await bash.start_task("true", run_uid=uid)
    with pytest.raises(Conflict):
        bash.executor.forget(uid)
    await bash.executor.discard(uid)
    with pytest.raises(NotFound):
        await waiting
    assert await bash.messages(uid) == [pid, "stopping"]
    await async_eventually(lambda: is_gone(int(pid)))
    await bash.executor.discard(uid)


async def test_status_bounds_the_output_until_the_task_is_forgotten(bash):
    status = await bash.run_task("sleep 300 & head -c 2000000 /dev/zero")
    assert status.stdout == "\0" * limits.TASK_STREAM_BYTES + "\n[output truncated]\n"
    assert bash.executor.list_tasks() == [status]
    bash.executor.forget(status.run_uid)
    with pytest.raises(NotFound):
        bash.executor.task_status(status.run_uid)
