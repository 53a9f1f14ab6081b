"""What comes over a socket is read the same however it is cut, and nonsense is refused."""

import asyncio
import json
import struct
from contextlib import suppress
from types import SimpleNamespace

from hypothesis import example
from hypothesis import strategies as st

from tests.support.strategies import cuts_of, for_any, json_values, made_of
from warmrun.common.public import PublicSite
from warmrun.contracts.invoker import Reply
from warmrun.gateway.http.relay import relay
from warmrun.gateway.mcp import content
from warmrun.transport.stream.socket_rpc import SocketRpc, pb
from warmrun.worker.failures import CallError
from warmrun.worker.streams import ItemStream
from warmrun_api.errors import Internal, InvalidOutput, WarmrunError
from warmrun_api.exchange import http1, replies

CALL = SimpleNamespace(is_call=True, invocation_id="1")
IMAGE = {"type": "image", "data": "AP8=", "mimeType": "image/png"}
PROBLEM_FIELDS = ("code", "detail", "executed", "status")


def documents_in(pieces, content_type):
    reader = replies.Reader(CALL, lambda name: content_type if name == b"content-type" else "")
    return [*(document for piece in pieces for document in reader.feed(piece)), *reader.finish()]


@for_any(st.lists(st.binary(min_size=1, max_size=9), max_size=3), st.booleans(), st.data())
def test_an_http_reply_survives_any_cuts(parts, chunked, data):
    body = b"".join(parts)
    if chunked:
        chunks = b"".join(b"%x\r\n%b\r\n" % (len(part), part) for part in [*parts, b""])
        rest = b"Transfer-Encoding: chunked\r\n\r\n" + chunks
    else:
        rest = b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    reply = http1.Reply()
    for piece in data.draw(cuts_of(b"HTTP/1.1 103 \r\n\r\nHTTP/1.1 200 OK\r\nA: b c\r\n" + rest)):
        assert not reply.complete
        reply.feed(piece)
    assert (reply.complete, reply.status, reply.header(b"a")) == (True, 200, "b c")
    assert reply.take() == body


@for_any(made_of(b"HTTP/1.1 200 OK\r\n", b"HTTP/1.1 101 \r\n", b"Content-Length: ", b"1", b"\r\n"))
def test_any_bytes_are_an_http_reply_or_a_broken_connection(data):
    reply = http1.Reply()
    with suppress(ConnectionError):
        reply.feed(data)
        reply.feed_end()
    assert not reply.complete or reply.status == 200


@for_any(st.lists(json_values("\u00e9", "\n", "data:"), max_size=3), st.booleans(), st.data())
def test_a_streamed_reply_survives_any_cuts(outputs, server_sent, data):
    events = [*({"type": "item", "output": each} for each in outputs), {"type": "end"}]
    form = "event: any\ndata: {}\n\n" if server_sent else "{}\n"
    body = "".join(form.format(json.dumps(each, ensure_ascii=False)) for each in events).encode()
    content_type = replies.EVENT_STREAM if server_sent else replies.NDJSON
    assert documents_in(data.draw(cuts_of(body)), content_type) == events


@for_any(st.fixed_dictionaries(dict.fromkeys(PROBLEM_FIELDS, json_values("Busy", "no"))), st.data())
def test_any_error_from_a_proxy_becomes_one_of_ours(problem, data):
    body = data.draw(st.just(problem) | json_values(*PROBLEM_FIELDS))
    assert isinstance(replies.failure(502, json.dumps(body).encode(), "1"), WarmrunError)
    for event in ({"type": "error", "error": body}, {"type": "error"}):
        try:
            documents_in([json.dumps(event).encode()], replies.NDJSON)
        except WarmrunError as error:
            assert "error" in event or isinstance(error, Internal)
        else:
            raise AssertionError("an error event was taken for a result")


@for_any(st.lists(st.integers(0, 3), max_size=4), st.data())
def test_the_batches_of_a_call_stream_survive_any_cuts(sizes, data):
    sent = [pb.Batch(frames=[{"call_id": number} for number in range(size)]) for size in sizes]
    texts = [batch.SerializeToString() for batch in sent]
    pieces = data.draw(cuts_of(b"".join(struct.pack("<I", len(text)) + text for text in texts)))

    async def receive():
        rpc, received = SocketRpc(), []
        reading = asyncio.create_task(rpc.read(received.append))
        for piece in pieces:
            rpc.data_received(piece)
            await asyncio.sleep(0)
        rpc.connection_lost(None)
        await reading
        return received

    assert asyncio.run(receive()) == sent


@for_any(made_of(b"1", b'"\xc3\xa9"', b"[", b" ", b"\n", b"\r\n", b"\xff", b"NaN"), st.data())
def test_a_streamed_input_gives_the_same_items_however_it_is_cut(body, data):
    def items_in(chunks):
        items = []
        try:
            items.extend(ItemStream(iter(chunks), max_line_bytes=8))
        except CallError as error:
            return items, error.code, str(error).partition(" of the input")[0]
        return items

    assert items_in(data.draw(cuts_of(body))) == items_in([body])


@for_any(made_of("A", "Content-Length", ": ", "1", "\u00b2", "\u0100", *"\r\n\0 ", most=5))
@example("A: 1\r\nB: 1")
def test_no_header_of_a_web_app_can_break_the_reply(line):
    sent = []

    async def start(status, headers, body=b""):
        sent.extend(headers)

    async def write(body, last):
        pass

    exchange = SimpleNamespace(scope={"method": "GET"}, invocation_id="1", reply_headers=())
    vars(exchange).update(start=start, send_whole=start, write=write)
    with suppress(InvalidOutput):
        asyncio.run(relay(exchange, Reply(b"x", status=200, headers=(line,))))
    assert not set(b"\r\n\0") & set(b"".join(name + value for name, value in sent))
    assert int(dict(sent).get(b"content-length", 1)) == 1


@for_any(st.lists(json_values(*IMAGE, *IMAGE.values(), "resource") | st.just(IMAGE), max_size=3))
def test_any_result_becomes_mcp_content_with_its_images(value):
    blocks = content.result({}, content.parse(json.dumps(value).encode())).content
    assert blocks and [block.type for block in blocks].count("image") >= value.count(IMAGE)


@for_any(
    made_of("own.example", "OWN.example", "other", ".", ":80", most=3),
    made_of("/open", "/closed", "/app", "/own", "/", "/..", "%2F", most=4).map("/open{}".format)
    | made_of("/closed", "/open", "/app", most=3),
)
def test_a_public_address_leads_only_to_an_open_namespace(host, path):
    site = PublicSite("http://shared", frozenset({"open"}), {"own.example": ("open", "own")})
    if found := site.find(host, path):
        (namespace, name), root_path = found
        assert namespace == "open" and f"{path}/".startswith(root_path)
        assert (name == "own") == (root_path == "")
