import pytest

from warmrun_api.errors import HandlerError, InvalidRequest

COUNTED = "print('util runs')\nNAME = 'util'"


@pytest.mark.parametrize("statement", ["import util", "from . import util"])
@pytest.mark.parametrize("folder", ["", "lib/"])
async def test_a_module_beside_the_handler_loads(python, statement, folder):
    source = {f"{folder}my-func.py": f"{statement}\nhandler = lambda event: util.NAME"}
    function = await python.deploy(
        source | {f"{folder}util.py": COUNTED}, handler=f"{folder}my-func.handler"
    )
    assert await function() == "util"


async def test_a_module_runs_once_however_it_is_imported(python):
    function = await python.deploy(
        {
            "app.py": """
                import util
                from . import util as same, ring
                from .pkg.inner import VALUE
                handler = lambda event: [util is same, VALUE, ring.app.__name__]
            """,
            "util.py": COUNTED,
            "ring.py": "from . import app",
            "pkg/__init__.py": "",
            "pkg/inner.py": "from util import NAME as VALUE",
        }
    )
    assert await function() == [True, "util", "app"]
    assert [line.message for line in await function.logs()] == ["util runs"]


async def test_the_users_module_names_and_ours_never_shadow_each_other(python):
    names = ["json", "queue", "socket", "traceback", "ast", "frames", "call", "context", "warmrun"]
    source = {f"{name}.py": "MINE = True" for name in names}
    source["app.py"] = f"""
        import {", ".join(names)}
        def handler(event):
            return 1 / event and [{", ".join(f"{name}.MINE" for name in names)}]
    """
    function = await python.deploy(source, {"max_concurrent_requests_per_worker": 2})
    assert await function(1) == [True] * len(names)
    with pytest.raises(HandlerError, match="ZeroDivisionError") as caught:
        await function(0)
    assert 'app.py", line 3, in handler' in caught.value.traceback


async def test_a_handler_named_like_a_standard_module_can_import_it(python):
    source = {"csv.py": "import csv\nhandler = lambda event: next(csv.reader([event]))"}
    assert await (await python.deploy(source, handler="csv.handler"))("a,b") == ["a", "b"]


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbfdef handler(event):\r\n    return 'ok'\r\n",
        "def handler(): return 'ok'",
        "def handler(event, word='ok'): return word",
        "def handler(event, context=None): return context and 'ok'",
        "class H:\n async def __call__(self, event): return 'ok'\nhandler = H()",
        "import asyncio\nasyncio.run(asyncio.sleep(0))\nasync def handler(event): return 'ok'",
        """
        import asyncio
        asyncio.set_event_loop(loop := asyncio.new_event_loop())
        async def handler(event): return asyncio.get_running_loop() is loop and 'ok'
        """,
        "async def inner(event): return 'ok'\nhandler = lambda event: inner(event)",
    ],
)
async def test_handlers_as_people_write_them(python, source):
    assert await (await python.deploy(source))() == "ok"


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def handler(:", r'(?s)app.py", line 1.*SyntaxError'),
        ("\nimport nowhere", r'(?s)app.py", line 1.*No module named .nowhere'),
        ("import json\ndef main(e): ...\ndef other(e): ...", "Its functions: main, other$"),
        ({"main.py": ""}, "no file app.py. Its .py files: main.py"),
        ("def handler(a, b, c): ...", r"must take \(event\)"),
        ("import sys; sys.exit(2)", "SystemExit: 2"),
        ("import os; print('last words'); os._exit(5)", "(?s)code 5 while it loaded.*last words"),
    ],
)
async def test_a_handler_that_cannot_load_says_why_and_logs_it(python, source, named):
    workload = python.workload(source)
    with pytest.raises(InvalidRequest, match=named) as caught:
        await python.register(workload)
    assert "importlib" not in caught.value.detail
    assert "warmrun/worker" not in caught.value.detail
    assert caught.value.detail in "\n".join(await python.messages(workload.run_uid))
    assert (await python.executor.metrics()).total_services == 0


async def test_a_slow_import_names_the_ready_timeout(python):
    with pytest.raises(InvalidRequest, match="ready timeout of 100ms"):
        await python.deploy("import time; time.sleep(300)", {"ready_timeout": "100ms"})
