"""Tools in a real worker."""

import asyncio
import json
from dataclasses import replace

import jsonschema
import pytest

from tests.support.packages import only_index
from tests.support.waiting import async_eventually
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun.transport.rpc.runtime_service import serving_runtime
from warmrun_api import limits
from warmrun_api.errors import InvalidInput, InvalidOutput, InvalidRequest, UnknownTool

SHOP = '''
    from __future__ import annotations
    import dataclasses, datetime, enum, functools, pathlib
    from collections.abc import AsyncIterator, Iterator
    from typing import Annotated, Literal
    from pydantic import BaseModel, Field
    import warmrun

    class Size(enum.Enum):
        SMALL = "s"

    class Line(BaseModel):
        item: str
        count: int = 1

    @dataclasses.dataclass
    class Receipt:
        lines: list[Line]
        due: datetime.date

    @warmrun.tool(read_only=True, idempotent=False)
    def order(
        lines: list[Line],
        due: datetime.date,
        size: Size = Size.SMALL,
        tip: Annotated[int, Field(ge=0, description="In cents.")] = 0,
        speed: Literal["fast", "slow"] | None = None,
    ) -> Receipt:
        """Places an order.

        Args:
            due: When it is
                needed.
        """
        pathlib.Path("ran").touch()
        assert size is Size.SMALL and type(lines[0]) is Line
        return Receipt(lines, due + datetime.timedelta(1))

    @warmrun.tool
    def odd(schema, /, _json: bytes, context: warmrun.Context, *, model_name=[], **rest: int):
        model_name.append(isinstance(context, warmrun.Context))
        return [schema, _json.decode(), context.invocation_id, model_name, rest]

    @warmrun.tool(name="count-to")
    def count(n: int) -> Iterator[int]:
        yield from range(n)

    @warmrun.tool
    def draw() -> list[warmrun.Image]:
        return [warmrun.Image(b"GIF", "image/gif")]

    @warmrun.tool
    def lie(most: float = float("inf")) -> int:
        return "many"

    def with_db(inner):
        @functools.wraps(inner)
        def outer(key: str):
            return inner("db", key)
        return outer

    @warmrun.tool
    @with_db
    def look_up(db, key: str) -> bytes:
        return f"{db}/{key}".encode()
'''
MIXED = """
    import asyncio, os, pathlib, time
    from warmrun import tool

    @tool
    def wait():
        print("waiting")
        pathlib.Path("began").touch()
        while not os.path.exists("open"):
            time.sleep(0.005)

    @tool
    async def release():
        pathlib.Path("open").touch()

    @tool
    def letters(word: str):
        yield from word

    @tool
    async def numbers(n: int):
        for each in range(n):
            yield each
"""
ORDER = {"lines": [{"item": "tea"}], "due": "2030-01-01"}


@pytest.fixture
async def shop(python):
    return await python.deploy(SHOP, handler="app.*")


def definitions(function):
    return {tool["name"]: tool for tool in json.loads(function.registration.tools_json)}


async def items(function, event, tool):
    stream = await function.invoke(event, tool=tool)
    return [json.loads(each.output) async for each in stream if hasattr(each, "output")]


async def test_hints_and_docstrings_become_definitions(shop):
    tools = definitions(shop)
    assert list(tools) == ["order", "odd", "count-to", "draw", "lie", "look_up"]
    order, fields = tools["order"], tools["order"]["inputSchema"]["properties"]
    assert order["description"] == "Places an order."
    assert order["annotations"] == {"readOnlyHint": True, "idempotentHint": False}
    assert order["inputSchema"]["required"] == ["lines", "due"]
    assert fields["due"] == {
        "type": "string",
        "format": "date",
        "description": "When it is needed.",
    }
    assert fields["tip"] == {
        "type": "integer",
        "minimum": 0,
        "default": 0,
        "description": "In cents.",
    }
    assert list(tools["odd"]["inputSchema"]["properties"]) == ["schema", "_json", "model_name"]
    assert (tools["count-to"]["outputSchema"], tools["count-to"]["streams"]) == (
        {"type": "integer"},
        True,
    )
    assert "outputSchema" not in tools["odd"]


async def test_arguments_are_bound_by_name_and_results_match_their_schemas(shop):
    tools = definitions(shop)
    picture = {"type": "image", "data": "R0lG", "mimeType": "image/gif"}
    for name, event, expected in [
        ("order", ORDER, {"lines": [{"item": "tea", "count": 1}], "due": "2030-01-02"}),
        ("draw", {}, [picture]),
        ("look_up", {"key": "k"}, "ZGIvaw=="),
    ]:
        jsonschema.validate(event, tools[name]["inputSchema"])
        assert await shop(event, tool=name) == expected
        jsonschema.validate(expected, tools[name]["outputSchema"])
    for _ in range(2):
        output = await shop({"schema": 1, "_json": "aGk=", "x": "2"}, tool="odd", invocation_id="i")
        assert output == [1, "hi", "i", [True], {"x": 2}]
    assert await items(shop, {"n": 2}, "count-to") == [0, 1]
    assert await shop(body=b"", tool="draw") == await shop(None, tool="draw") == [picture]
    with pytest.raises(InvalidOutput, match="valid integer"):
        await shop({}, tool="lie")


async def test_a_callers_mistake_is_named_and_runs_nothing(shop):
    for event, tool, error, named in [
        ({}, "order", InvalidInput, "lines: Field required; due: Field required"),
        (ORDER | {"lines": [{"item": 1}]}, "order", InvalidInput, r"lines\[0\].item: .* string"),
        (ORDER | {"tip": -1}, "order", InvalidInput, "tip: .* greater than or equal to 0"),
        (ORDER | {"tpi": 1}, "order", InvalidInput, "tpi: The tool has no such argument"),
        ([1], "order", InvalidInput, r"a JSON object of arguments, not \[1\]"),
        (ORDER, "ordre", UnknownTool, "The tools: count-to, draw"),
        (ORDER, "", InvalidInput, "names no tool.* count-to, draw"),
    ]:
        with pytest.raises(error, match=named) as caught:
            await shop(event, tool=tool)
        assert caught.value.executed == "no"
    assert (await shop.metrics()).error_rate == 0
    with pytest.raises(InvalidRequest, match="not JSON"):
        await shop(body=b"{nope", tool="order")
    assert not (shop.folder / "ran").exists()


async def test_a_handler_may_name_one_tool(python):
    function = await python.deploy(SHOP, handler="app.look_up")
    assert list(definitions(function)) == ["look_up"]
    assert await function({"key": "k"}) == "ZGIvaw=="


async def test_tools_cross_the_wire_inside_a_pod(python):
    async with (
        serving_runtime(python.executor, "127.0.0.1:0", grace=0) as port,
        RemoteRuntimeServer(f"127.0.0.1:{port}") as remote,
    ):
        shop = await replace(python, executor=remote).deploy(SHOP, handler="app.*")
        assert "order" in definitions(shop)
        with pytest.raises(InvalidInput, match="key: Field required"):
            await shop({}, tool="look_up")


async def test_a_plain_handler_has_no_tools(python, bash):
    for server, source in ((python, "handler = print"), (bash, "handler() { :; }")):
        function = await server.deploy(source)
        assert function.registration.tools_json == ""
        with pytest.raises(UnknownTool, match="no tools"):
            await function({}, tool="handler")


async def test_a_plain_tool_holds_up_no_async_one(python):
    function = await python.deploy(MIXED, {"max_workers": 1}, handler="app.*")
    waiting = asyncio.ensure_future(function.invoke(tool="wait"))
    await async_eventually((function.folder / "began").exists)
    assert await items(function, {"word": "ab"}, "letters") == ["a", "b"]
    assert await items(function, {"n": 2}, "numbers") == [0, 1]
    assert not waiting.done()
    await function(tool="release")
    assert (await waiting).logs == "waiting\n"


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def a(): ...", "app.py has no tools.* @warmrun.tool"),
        ("@tool\ndef a(*words): ...", r"tool of a: \*words"),
        ("@tool\ndef a(b: 'Missing'): ...", "tool of a: NameError.*Missing"),
        ("@tool\ndef größe(): ...", "cannot be named 'größe'"),
        ("@tool\ndef a(): ...\n@tool(name='a')\ndef b(): ...", "two tools are named a"),
        (
            f"@tool(description='x' * {limits.TOOL_DEFINITIONS_BYTES})\ndef a(): ...",
            f"the limit is {limits.TOOL_DEFINITIONS_BYTES}. The largest is a",
        ),
    ],
)
async def test_a_module_that_cannot_be_served_says_why(python, source, named):
    with pytest.raises(InvalidRequest, match=named):
        await python.deploy(f"from warmrun import tool\n{source}", handler="app.*")


async def test_an_environment_gets_warmrun_and_pydantic_with_no_index(
    python, tmp_path, monkeypatch
):
    only_index(tmp_path, monkeypatch)
    source = {"app.py": SHOP, "requirements.txt": "greeting==1"}
    function = await python.deploy(source, handler="app.*")
    assert (await function(ORDER, tool="order"))["due"] == "2030-01-02"


async def test_a_plain_tool_keeps_its_place_when_its_caller_leaves(python):
    function = await python.deploy(MIXED, {"max_workers": 1}, handler="app.*")
    waiting = await function.start(tool="wait")
    await async_eventually((function.folder / "began").exists)
    waiting.cancel()
    for _ in range(2):
        assert await items(function, {"n": 1}, "numbers") == [0]
    assert (await function.metrics()).workers.running == 1
    await function(tool="release")
    await function.reaches(idle=1)


async def test_importing_warmrun_loads_nothing_heavy(python):
    function = await python.deploy("""
        import sys
        before = set(sys.modules)
        import warmrun
        warmrun.tool, warmrun.Context, warmrun.Image
        loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
        handler = lambda event: loaded - sys.stdlib_module_names - {"_warmrun_worker"}
    """)
    assert await function() == ["warmrun"]
