"""`--preload`: real workers, forked from a template that has imported the handler."""

import asyncio
import os
import signal
import textwrap

import psutil
import pytest

from tests.local.executor.harness import has_exited
from tests.support.local import LocalServer
from tests.support.waiting import async_eventually, eventually
from warmrun_api.errors import ExecutionTimeout, InvalidRequest, WorkerCrashed

PRELOAD = {"preload": True}
FRESH_WORKERS = {"max_requests_per_worker": 1}
# Runs the code that it is sent.
EVALUATING = """
    import os, subprocess, sys, time

    helper = subprocess.Popen(["sleep", "600"])
    template = os.getpid()

    def handler(code):
        return eval(code)
"""
DAEMON = "subprocess.Popen(['sleep', '600'], start_new_session=True).pid"


async def test_the_import_runs_once_and_the_hooks_in_each_worker(python):
    source = """
        import asyncio, os, random, tempfile, warmrun
        import numpy

        print("importing")
        random.seed(1), numpy.random.seed(1)
        template, hooks = os.getpid(), []
        folder = tempfile.TemporaryDirectory()
        import_loop = asyncio.new_event_loop()
        asyncio.set_event_loop(import_loop)

        @warmrun.after_fork
        def first():
            hooks.append(os.getpid())

        @warmrun.after_fork
        async def second():
            hooks.append(asyncio.get_running_loop())

        async def handler(event, context):
            print("called")
            assert hooks == [os.getpid(), asyncio.get_running_loop()] != [template, import_loop]
            assert hooks[1] is not import_loop and os.path.isdir(folder.name)
            print("key=value", file=open(os.environ["KRUNTIME_OUTPUTS"], "w"), flush=True)
            return template, os.getpid(), random.random(), numpy.random.random()
    """
    function = await python.deploy(source, FRESH_WORKERS | {"max_workers": 1}, options=PRELOAD)
    templates, *own = map(set, zip(*[await function() for _ in range(3)], strict=True))
    assert (len(templates), [len(each) for each in own]) == (1, [3, 3, 3])
    reply = await function.invoke()
    assert (reply.logs, reply.outputs) == ("called\n", {"key": "value"})
    assert [line.message for line in await function.logs()].count("importing") == 1


async def test_hooks_run_without_preloading_too(python):
    function = await python.deploy("""
        import warmrun
        hooks = []
        warmrun.after_fork(lambda: hooks.append("ran"))
        def handler(): return hooks
    """)
    assert await function() == ["ran"]


async def test_a_web_app_starts_its_lifespan_in_each_worker(python):
    source = """
        import os
        async def handler(scope, receive, send):
            await receive()
            print(os.getpid(), file=open("started", "a"), flush=True)
            await send({"type": "lifespan.startup.complete"})
    """
    app = await python.deploy(source, {"min_workers": 2}, options=PRELOAD | {"interface": "asgi"})
    assert len(set((app.folder / "started").read_text().split())) == 2


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("1 / 0", "importing app.py raised ZeroDivisionError"),
        ("import os; print('bye'); os._exit(4)", "template exited with code 4 while it .*\nbye"),
        (
            "import warmrun\ndef handler(): ...\n@warmrun.after_fork\ndef connect(): 1 / 0",
            "the after_fork hook connect raised ZeroDivisionError",
        ),
    ],
)
async def test_a_failed_load_says_why(python, source, reason):
    with pytest.raises(InvalidRequest, match=reason):
        await python.deploy(source, {"min_workers": 2}, options=PRELOAD)


async def test_bash_cannot_be_preloaded(bash):
    with pytest.raises(InvalidRequest, match="only Python handlers"):
        await bash.deploy("handler() { :; }", options=PRELOAD)


async def test_an_import_that_hangs_is_killed(python):
    before = psutil.Process().children(recursive=True)
    with pytest.raises(InvalidRequest, match="readyTimeout"):
        await python.deploy(
            "import time; time.sleep(600)", {"ready_timeout": "100ms"}, options=PRELOAD
        )
    assert set(psutil.Process().children(recursive=True)) <= set(before)


async def test_a_first_call_that_hangs_names_the_fork_and_the_remedy(python):
    source = """
        from concurrent.futures import ThreadPoolExecutor
        import time

        threads = ThreadPoolExecutor(1)
        threads.submit(int).result()

        def handler(event):
            return threads.submit(int).result() if event == "threads" else time.sleep(event)
    """
    function = await python.deploy(source, {}, options=PRELOAD)
    with pytest.raises(ExecutionTimeout, match=r"forked by --preload.*@warmrun\.after_fork"):
        await function("threads", timeout=0.1)
    await function(0)
    with pytest.raises(ExecutionTimeout) as later:
        await function(600, timeout=0.05)
    assert "preload" not in later.value.detail


@pytest.mark.parametrize("victim", ["template", "reaper"])
async def test_killing_a_template_leaves_no_process_and_the_function_recovers(python, victim):
    function = await python.deploy(EVALUATING, {"max_workers": 1}, options=PRELOAD)
    family = await function(f"[template, helper.pid, os.getpid(), {DAEMON}]")
    call = await function.start("time.sleep(600)")
    template = psutil.Process(family[0])
    os.kill(template.pid if victim == "template" else template.ppid(), signal.SIGKILL)
    with pytest.raises(WorkerCrashed):
        await call
    await async_eventually(lambda: all(map(has_exited, family)))
    assert await function("template") != template.pid


async def test_a_worker_takes_only_its_own_children_with_it(python):
    function = await python.deploy(EVALUATING, FRESH_WORKERS, options=PRELOAD)
    template, helper, daemon = await function(f"[template, helper.pid, {DAEMON}]")
    await async_eventually(lambda: has_exited(daemon))
    assert not has_exited(helper)
    await function.unregister()
    assert has_exited(template) and has_exited(helper)


async def test_a_template_that_no_longer_answers_is_replaced(python, monkeypatch):
    monkeypatch.setattr("warmrun_api.limits.PING_SECONDS", 0.05)
    function = await python.deploy(EVALUATING, {"max_workers": 1}, options=PRELOAD)
    template = await function("template")
    os.kill(template, signal.SIGSTOP)
    hanging = await function.start("time.sleep(600)", timeout=0.05)
    await asyncio.wait([hanging])
    assert type(hanging.exception()) is ExecutionTimeout
    assert await function("template") != template


def test_killing_the_server_leaves_no_process_and_a_restart_recovers(tmp_path):
    (tmp_path / "app.py").write_text(textwrap.dedent(EVALUATING))
    with LocalServer(tmp_path / "home") as server:
        server.client.deploy("app", tmp_path / "app.py", preload=True, pool={"minWorkers": 2})
        daemon = server.client.invoke("app", DAEMON)
        family = [process.pid for process in server.descendants()]
        assert daemon in family
        server.stop(signal.SIGKILL)
        eventually(lambda: all(map(has_exited, family)))
        assert server.start().client.invoke("app", "template") not in family
