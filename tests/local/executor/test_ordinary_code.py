"""Code that works in a script, or on AWS Lambda, works in a worker."""

import asyncio
import os
import sys
import textwrap

import pytest

from tests.local.executor.harness import PID, is_gone
from tests.support.waiting import async_eventually
from warmrun.worker.signatures import arity_of, is_async

# From 3.14 on, Python makes no event loop unasked.
IMPORTS_LOOP = "asyncio.get_event_loop()"
if sys.version_info >= (3, 14):
    IMPORTS_LOOP = f"asyncio.set_event_loop(asyncio.new_event_loop()) or {IMPORTS_LOOP}"


def decorated(wrapper, function, wraps=True):
    """Source for a handler behind a decorator, whose wrapper calls it as `inner`."""
    outer = "functools.wraps(inner)(outer)" if wraps else "outer"
    return (
        "import asyncio, functools, logging\n"
        f"def decorate(inner):\n    outer = {wrapper}\n    return {outer}\n"
        f"@decorate\n{textwrap.dedent(function).strip()}\n"
    )


def handler_in(source):
    exec(source, names := {})
    return names["handler"]


@pytest.mark.parametrize(
    ("wrapper", "parameters", "count"),
    [
        ("lambda event, context: 0", "event, context, db", 2),
        ("lambda event, context: 0", "body", 2),
        ("lambda event: 0", "event, db", 1),
        ("lambda *args, **kwargs: 0", "event", 1),
        ("lambda *args, **kwargs: 0", "event, context", 2),
        ("lambda *args, **kwargs: 0", "event, context, db", 2),
        ("lambda *args, **kwargs: 0", "event, *, db", 1),
        ("lambda event, *args: 0", "event", 1),
        ("lambda event, context, *args: 0", "event", 2),
        ("functools.cache(inner)", "event", 1),
    ],
)
def test_the_outermost_signature_that_names_its_parameters_counts(wrapper, parameters, count):
    assert arity_of(handler_in(decorated(wrapper, f"def handler({parameters}): ...")), "") == count


@pytest.mark.parametrize("wraps", [True, False])
@pytest.mark.parametrize(
    ("wrapper", "expected"),
    [
        ("lambda *args: inner(*args)", True),
        ("lambda *args: logging.info('called') or inner(*args)", True),
        ("lambda *args: asyncio.run(inner(*args))", False),
        ("lambda *args: wait(inner(*args))", False),
    ],
)
def test_a_decorator_keeps_a_handler_async_unless_it_runs_it(wrapper, expected, wraps):
    source = decorated(wrapper, "async def handler(event): ...", wraps)
    wait = "def wait(it): return asyncio.get_event_loop().run_until_complete(it)"
    assert is_async(handler_in(source + wait)) is expected


async def test_calls_of_a_decorated_coroutine_overlap_on_the_imports_loop(python):
    function = f"""
        async def handler(event):
            await both.wait()
            return asyncio.get_running_loop() is loop
        both, loop = asyncio.Barrier(2), {IMPORTS_LOOP}
    """
    function = await python.deploy(decorated("lambda *a: inner(*a)", function), {"max_workers": 1})
    assert await asyncio.gather(function(), function()) == [True, True]


@pytest.mark.parametrize("at_once", [1, 2])
async def test_a_returned_coroutine_runs_on_the_imports_loop(python, at_once):
    source = """
        import asyncio
        asyncio.set_event_loop(loop := asyncio.new_event_loop())
        async def check(): return asyncio.get_running_loop() is loop
        def handler(event): return check()
    """
    function = await python.deploy(source, {"max_concurrent_requests_per_worker": at_once})
    assert await asyncio.gather(function(), function()) == [True, True]


@pytest.mark.parametrize(
    "stream",
    [
        "io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "io.TextIOWrapper(io.BufferedWriter(sys.stdout.detach()))",
        "codecs.getwriter('utf-8')(sys.stdout.buffer)",
        "open(sys.stdout.fileno(), 'w', closefd=False)",
    ],
)
async def test_stdout_may_be_replaced(python, stream):
    function = await python.deploy(f"""
        import codecs, io, sys
        sys.stdout = {stream}
        handler = lambda event: print("seen")
    """)
    assert (await function.invoke()).logs == "seen\n"


async def test_a_logger_is_heard_once_at_its_own_level(python):
    function = await python.deploy("""
        import logging
        log = logging.getLogger(__name__)
        log.setLevel(logging.INFO)
        def handler(configure):
            if configure:
                logging.basicConfig(format="> %(message)s")
            log.info("seen")
            log.debug("too fine")
            logging.getLogger("library").info("not asked for")
    """)
    assert (await function.invoke(False)).logs == "seen\n"
    assert (await function.invoke(True)).logs == "> seen\n"


async def test_the_context_has_the_members_of_lambdas(python):
    source = """
        def handler(event, context):
            assert 0 < context.get_remaining_time_in_millis() <= 60_000
            return [context.aws_request_id, context.function_version, context.log_stream_name]
    """
    function = await python.deploy(source, run_name="hello-1")
    assert await function(invocation_id="id-1", timeout=60) == ["id-1", "$LATEST", "hello-1"]


@pytest.mark.parametrize(
    "hook",
    [
        "signal.signal(signal.SIGTERM, lambda *_: note('hook') or sys.exit(0))",
        "loop.add_signal_handler(signal.SIGTERM, lambda: loop.create_task(slowly()))",
    ],
)
@pytest.mark.parametrize("prefix", ["", "async "])
async def test_a_sigterm_hook_runs_when_the_worker_is_stopped(python, tmp_path, hook, prefix):
    function = await python.deploy(f"""
        import asyncio, atexit, signal, sys
        def note(word):
            with open({str(tmp_path / "notes")!r}, "a") as notes:
                print(word, file=notes)
        async def slowly():
            note(await asyncio.sleep(0.02, "hook"))
        loop = {IMPORTS_LOOP}
        atexit.register(note, "exit")
        {hook}
        {prefix}def handler(event): ...
    """)
    await function.unregister()
    assert (tmp_path / "notes").read_text().split() == ["hook", "exit"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")
async def test_a_daemon_lives_as_long_as_its_own_run(python):
    function = await python.deploy("""
        import subprocess
        def handler(event):
            script = "setsid env -i sleep 300 >/dev/null 2>&1 & echo $!"
            return int(subprocess.check_output(script, shell=True))
    """)
    daemon = await function()
    await async_eventually(lambda: os.path.realpath(f"/proc/{daemon}/exe").endswith("sleep"))
    for _ in range(2):
        await (await python.deploy(PID)).unregister()
    assert not is_gone(daemon)
    await function.unregister()
    await async_eventually(lambda: is_gone(daemon))
