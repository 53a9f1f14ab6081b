"""How the asyncio client shares its connections."""

import asyncio
import gc
import json
import threading
from dataclasses import replace

import pytest

from tests.support.resending import DONE, END, ITEM, http, stream
from tests.support.waiting import async_eventually
from warmrun_api import errors
from warmrun_api.async_client import AsyncClient


def start(client, count):
    calls = (client.invoke_function("default", "f") for _ in range(count))
    return asyncio.gather(*calls, return_exceptions=True)


@pytest.fixture
def release(scripted):
    """The server holds its first two replies until this is set."""
    event = threading.Event()
    scripted.script = [lambda: event.wait() and DONE] * 2
    yield event
    event.set()


async def test_calls_past_the_limit_wait_unsent_and_share_the_connections(scripted, release):
    async with AsyncClient(replace(scripted.server, max_in_flight=2)) as client:
        calls = start(client, 100)
        await async_eventually(lambda: len(scripted.received) >= 2)
        assert len(scripted.received) == 2
        release.set()
        assert [result.output for result in await calls] == [1] * 100
        assert len(client.session._open) <= 4
    assert len(scripted.received) == 100


async def test_closing_ends_the_calls_in_flight_and_sends_no_other(scripted, release):
    async with AsyncClient(replace(scripted.server, max_in_flight=2)) as client:
        calls = start(client, 3)
        await async_eventually(lambda: len(scripted.received) == 2)
    assert list(map(type, await calls)) == [errors.ConnectionLost] * 2 + [RuntimeError]
    assert len(scripted.received) == 2


async def test_a_cancelled_call_gives_up_its_turn_and_its_reply_reaches_nobody(scripted, release):
    scripted.script.append(http(200, '{"invocationId": "a", "output": 2}'))
    async with AsyncClient(replace(scripted.server, max_in_flight=2)) as client:
        calls = start(client, 2)
        await async_eventually(lambda: len(scripted.received) == 2)
        calls.cancel()
        release.set()
        assert (await client.invoke_function("default", "f")).output == 2


async def test_an_open_stream_keeps_no_call_waiting(scripted):
    scripted.script = [stream(ITEM)[:-5]]
    async with AsyncClient(replace(scripted.server, max_in_flight=1)) as client:
        events = client.stream_function("default", "f")
        await anext(events)
        assert (await client.invoke_function("default", "f")).output == 1
        await events.aclose()


async def test_replies_larger_than_the_buffer_arrive_whole(scripted):
    text = "x" * 2**20
    item = {"type": "item", "output": text}
    plain = json.dumps({"invocationId": "a", "output": text})
    scripted.script = [stream(item, item, item, END), http(200, plain), DONE]
    async with AsyncClient(scripted.server) as client:
        outputs = [(await client.invoke_function("default", "f")).output for _ in range(3)]
    assert outputs == [[text] * 3, text, 1]


@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_client_outlives_an_event_loop(scripted):
    client = AsyncClient(scripted.server)
    for _ in range(2):
        assert asyncio.run(client.invoke_function("default", "f")).output == 1
    asyncio.run(client.close())
    gc.collect()  # a closed loop's sockets go only so
