"""A request's body that is handed on as it arrives."""

import asyncio

import pytest

from tests.support.waiting import async_eventually
from warmrun.contracts.invoker import Reply
from warmrun.gateway.routes import invocations
from warmrun_api import limits
from warmrun_api.errors import QueueFull, WarmrunError


@pytest.fixture
def received(rig):
    """What the far end has read, and then how the body ended."""
    received = []

    async def invoke(call):
        try:
            async for part in call.envelope.body:
                received.append(part)
        except (WarmrunError, asyncio.CancelledError) as error:
            received.append(error)
            raise
        return Reply(b"%d" % sum(map(len, received)))

    rig.dataplane.invoke = invoke
    return received


def head(rig, *headers):
    return rig.head(*headers).replace(b":invoke", b":invoke?streamInput=bytes")


async def test_it_may_take_longer_than_an_ordinary_body(rig, received, monkeypatch):
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.01)
    streamed, writer = await rig.send(head(rig, "Content-Length: 4") + b"12")
    await async_eventually(lambda: received)
    ordinary, _ = await rig.send(rig.request(b"1234")[:-1])
    assert b" 408 " in await ordinary.readline()
    writer.write(b"34")
    assert (await streamed.readuntil(b"}")).endswith(b'"output":4}')


async def test_a_refusal_comes_in_place_of_the_leave_to_send(rig):
    rig.dataplane.refusals[rig.uid] = QueueFull("full")
    reader, _ = await rig.send(head(rig, "Content-Length: 4", "Expect: 100-continue"))
    assert b" 429 " in await reader.readline()


async def test_a_sender_that_leaves_gives_no_ordinary_end(rig, received):
    _, writer = await rig.send(head(rig, "Transfer-Encoding: chunked") + b"2\r\n12\r\n")
    await async_eventually(lambda: received)
    writer.transport.abort()
    await async_eventually(lambda: isinstance(received[-1], BaseException))


@pytest.mark.parametrize("framing", ["Content-Length: 4", "Transfer-Encoding: chunked"])
async def test_it_has_a_limit(rig, received, monkeypatch, framing):
    monkeypatch.setattr(invocations, "STREAMED_INPUT_BYTES", 3)
    reader, _ = await rig.send(head(rig, framing) + b"4\r\n1234\r\n" * ("chunked" in framing))
    assert b"over the limit of 3 bytes" in await reader.readuntil(b"}")
