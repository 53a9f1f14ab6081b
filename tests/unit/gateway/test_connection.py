"""What a caller can do to a connection, on raw TLS sockets."""

import asyncio
import json
import random
import re

import pytest

from tests.support.scripted import settled
from tests.support.waiting import async_eventually
from warmrun_api import limits

ENDLESS = b'{"items": 1000000, "size": 65536}'


async def read_reply(reader):
    head = (await reader.readuntil(b"\r\n\r\n")).decode()
    length = int(re.search(r"content-length: (\d+)", head)[1])
    return int(head.split()[1]), json.loads(await reader.readexactly(length))


async def refusal(reader):
    _, problem = await read_reply(reader)
    assert problem["executed"] == "no"
    return problem["code"]


async def test_a_declared_oversize_body_is_refused_before_it_is_sent(rig):
    reader, _ = await rig.send(rig.head(f"Content-Length: {10**12}"))
    assert await refusal(reader) == "RequestTooLarge"


async def test_an_endless_chunked_body_is_refused_at_the_limit(rig):
    chunk = b"%x\r\n%b\r\n" % (
        limits.REQUEST_BODY_BYTES + 1,
        b" " * (limits.REQUEST_BODY_BYTES + 1),
    )
    reader, _ = await rig.send(rig.head("Transfer-Encoding: chunked") + chunk)
    assert await refusal(reader) == "RequestTooLarge"


async def test_the_connection_serves_on_after_a_refused_body(rig):
    too_large = rig.request(b" " * (limits.REQUEST_BODY_BYTES + 1))
    reader, _ = await rig.send(too_large + rig.request(b"7"))
    assert await refusal(reader) == "RequestTooLarge"
    assert (await read_reply(reader))[1]["output"] == 7


async def test_oversize_headers_are_refused_whether_or_not_they_end(rig):
    padding = "X-Padding: " + "a" * limits.HEADER_BYTES
    trailer = rig.head("Transfer-Encoding: chunked") + b"1\r\n1\r\n0\r\n" + padding.encode() * 20
    for data in (rig.head(padding), rig.head(padding)[:-4], rig.head(*["A: b"] * 9000), trailer):
        reader, _ = await rig.send(data)
        assert await refusal(reader) == "HeadersTooLarge"
    assert not rig.dataplane.calls


async def test_malformed_requests_are_refused_as_problems(rig):
    for data in (
        b"hello\r\n\r\n",
        rig.head("X-Kruntime-Invocation-ID: a\rSet-Cookie: b"),
        rig.head("Content-Length: 1", "Transfer-Encoding: chunked"),
        rig.head("Content-Length: -1"),
        rig.head("Connection: Upgrade", "Upgrade: h2c", "Content-Length: 1") + b"7",
        b"GET /\xff HTTP/1.1\r\n\r\n",
    ):
        reader, _ = await rig.send(data)
        assert await refusal(reader) == "InvalidRequest", data


async def test_slow_senders_are_cut_off(rig, monkeypatch):
    monkeypatch.setattr(limits, "HEADER_SECONDS", 0.5)
    monkeypatch.setattr(limits, "BODY_SECONDS", 0.5)
    silent, _ = await rig.send(b"")
    slow_head, _ = await rig.send(rig.head()[:-2])
    slow_body, _ = await rig.send(rig.request(b"1234")[:-1])
    slow_call, _ = await rig.send(rig.request(b'{"wait": true}'))
    assert "headers took" in (await read_reply(slow_head))[1]["detail"]
    assert "body took" in (await read_reply(slow_body))[1]["detail"]
    assert await silent.read() == b""
    rig.dataplane.release.set()
    assert (await read_reply(slow_call))[0] == 200
    assert len(rig.dataplane.calls) == 1


async def test_garbage_behind_a_call_is_not_taken_for_that_calls_answer(rig):
    reader, _ = await rig.send(rig.request(b"7") + b"garbage\r\n\r\n")
    assert (await read_reply(reader))[1]["output"] == 7
    assert await reader.read() == b""


@pytest.mark.parametrize("lowered_limits", [{"OPEN_CONNECTIONS": 1}])
async def test_a_connection_over_the_limit_is_refused(rig):
    reader, _ = await rig.send(rig.request(b"1"))
    assert await refusal(reader) == "Busy"
    assert (await rig.call(1)).is_success


async def test_one_function_cannot_take_the_slots_of_the_others(rig):
    await rig.add_function("quiet")
    slots_each = 1 + limits.REQUEST_BODY_BYTES // limits.GATEWAY_SLOT_BYTES
    head = rig.head(f"Content-Length: {limits.REQUEST_BODY_BYTES}", "Expect: 100-continue")
    for _ in range(limits.GATEWAY_SLOTS // 2 // slots_each):
        reader, _ = await rig.send(head)
        assert b"100 Continue" in await reader.readline()
    reader, _ = await rig.send(head)
    assert await refusal(reader) == "Busy"
    assert (await rig.call(name="quiet")).is_success


async def test_pipelined_requests_are_answered_in_order_up_to_the_limit(rig, monkeypatch):
    monkeypatch.setattr(limits, "PIPELINED_REQUESTS", 3)
    reader, _ = await rig.send(b"".join(rig.request(b"%d" % number) for number in range(9)))
    assert [(await read_reply(reader))[1]["output"] for _ in range(4)] == [0, 1, 2, 3]
    assert await reader.read() == b""
    assert len(rig.dataplane.calls) == 4


async def repeating(rig, body):
    """A connection that has sent this request often enough for its head to be known."""
    reader, writer = await rig.send(b"")
    for _ in range(4):
        writer.write(rig.request(body))
        assert (await read_reply(reader))[1]["output"] == json.loads(body)
    return reader, writer


async def test_a_repeated_head_is_a_new_call_and_is_authorized_again(rig):
    reader, writer = await repeating(rig, b"1")
    writer.write(rig.request(b"2"))
    assert (await read_reply(reader))[1]["output"] == 2
    assert len({call.envelope.invocation_id for call in rig.dataplane.calls}) == 5
    rig.authorizer.denies = True
    writer.write(rig.request(b"3"))
    assert await refusal(reader) == "Forbidden"


@pytest.mark.parametrize("seed", range(3))
async def test_repeated_heads_are_framed_alike_however_the_bytes_are_cut(rig, seed):
    reader, writer = await repeating(rig, b"10")
    dice, numbers = random.Random(seed), range(10, 30)
    chunked = rig.head("Transfer-Encoding: chunked") + b"2\r\n%d\r\n0\r\n\r\n"
    for pair in zip(numbers[::2], numbers[1::2], strict=True):
        first, second = (dice.choice([rig.request(b"%d"), chunked]) % each for each in pair)
        data = first + second
        cut = dice.choice([len(first), len(first) - 1, len(first) + 1, dice.randrange(len(data))])
        writer.write(data[:cut])
        await asyncio.sleep(0.002)
        writer.write(data[cut:])
        assert tuple([(await read_reply(reader))[1]["output"] for _ in pair]) == pair


async def test_a_known_request_inside_a_body_is_no_request(rig):
    reader, writer = await repeating(rig, b"1")
    inner = rig.request(b"1")
    writer.write(rig.head(f"Content-Length: {limits.REQUEST_BODY_BYTES + 1}"))
    assert await refusal(reader) == "RequestTooLarge"
    writer.write(inner)
    await rig.call(5)
    writer.write(b" " * (limits.REQUEST_BODY_BYTES + 1 - len(inner)) + rig.request(b"2"))
    assert (await read_reply(reader))[1]["output"] == 2


async def test_hanging_up_cancels_a_call_whose_head_was_repeated(rig):
    _, writer = await repeating(rig, b'{"same": true}')
    writer.write(rig.request(b'{"wait": true}'))
    await async_eventually(lambda: len(rig.dataplane.calls) == 5)
    writer.transport.abort()
    await async_eventually(lambda: rig.dataplane.cancelled)


@pytest.mark.parametrize("padding", [0, 500_000])
async def test_hanging_up_cancels_the_call(rig, padding, caplog):
    _, writer = await rig.send(rig.request(b'{"wait": true}' + b" " * padding))
    await async_eventually(lambda: rig.dataplane.calls)
    writer.transport.abort()
    await async_eventually(lambda: rig.dataplane.cancelled)
    assert (await rig.call(1)).is_success
    assert not caplog.records


async def test_a_generator_waits_for_its_reader_and_closes_when_it_leaves(rig):
    reader, writer = await rig.send(rig.request(ENDLESS))
    await reader.readline()
    assert await settled(lambda: rig.dataplane.items_made) < 1000
    writer.transport.abort()
    await async_eventually(lambda: rig.dataplane.streams_closed)


async def test_a_stalled_reader_times_out(rig, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_READER_SECONDS", 0.1)
    await rig.send(rig.request(ENDLESS))
    await async_eventually(lambda: rig.dataplane.streams_closed)


async def test_stopping_finishes_calls_in_flight_and_ends_watches(rig):
    watch = asyncio.create_task(rig.client.get("/v1/namespaces/default/runs?watch=true"))
    call = asyncio.create_task(rig.call({"wait": True}))
    await async_eventually(lambda: rig.dataplane.calls)
    rig.stopping.set()
    assert (await watch).status_code == 200
    assert not rig.stopped.done()
    rig.dataplane.release.set()
    assert ((await call).status_code, (await call).headers["Connection"]) == (200, "close")
    await rig.stopped


@pytest.mark.parametrize("grace", [0])
async def test_a_call_that_outlasts_the_grace_is_told_so(rig):
    call = asyncio.create_task(rig.call({"wait": True}))
    await async_eventually(lambda: rig.dataplane.calls)
    rig.stopping.set()
    problem = (await call).json()
    assert (problem["code"], problem["executed"]) == ("Cancelled", "unknown")


@pytest.mark.parametrize("grace", [3600])
async def test_a_paused_reader_of_logs_does_not_hold_up_a_stop(rig):
    for _ in range(500):
        rig.dataplane.print(rig.uid, "x" * 65536)
    head = rig.head().replace(b"POST", b"GET").replace(b":invoke", b"/logs?follow=true")
    reader, _ = await rig.send(head)
    await reader.readuntil(b"xxx")
    rig.stopping.set()
    await asyncio.wait_for(rig.stopped, limits.STALLED_READER_SECONDS / 2)


@pytest.mark.parametrize("grace", [limits.DRAIN_SECONDS])
@pytest.mark.parametrize("front", ["fast"])
async def test_a_paused_reader_of_a_generator_gets_only_a_part_of_the_grace(rig):
    reader, _ = await rig.send(rig.request(ENDLESS))
    await reader.readline()
    rig.stopping.set()
    await asyncio.wait_for(rig.stopped, limits.DRAIN_SECONDS / 2)
    assert rig.dataplane.streams_closed
