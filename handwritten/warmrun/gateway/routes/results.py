"""Writes what a call gave. A handler's output is JSON already, and is never parsed here."""

import orjson

from warmrun.contracts.invoker import JSON, Reply, Stream, StreamEnd
from warmrun.gateway.http.exchange import NDJSON, Exchange
from warmrun.gateway.problems import problem_json
from warmrun_api.errors import WarmrunError

_EVENT_STREAM = b"text/event-stream"


async def send_reply(exchange: Exchange, reply: Reply) -> None:
    parts = (orjson.dumps(exchange.invocation_id), reply.output, _type_of(reply), _remarks(reply))
    await exchange.reply(200, b'{"invocationId":%b,"output":%b%b%b}' % parts)


async def send_stream(exchange: Exchange, stream: Stream) -> None:
    """Sends each item as it comes, and then one `end` or `error` event."""
    server_sent = _EVENT_STREAM in exchange.headers.get(b"accept", b"")
    invocation_id = exchange.invocation_id  # The exchange keeps `error_event`, so not the reverse.
    id_field = b',"invocationId":%b' % orjson.dumps(invocation_id)

    def event(kind: bytes, fields: bytes) -> bytes:
        line = b'{"type":"%b"%b}\n' % (kind, fields)
        return b"event: %b\ndata: %b\n" % (kind, line) if server_sent else line

    def error_event(error: WarmrunError) -> bytes:
        problem = problem_json(error, invocation_id)
        return event(b"error", b'%b,"error":%b' % (id_field, problem))

    try:
        await exchange.open_stream(_EVENT_STREAM if server_sent else NDJSON, error_event)
        while isinstance(element := await anext(stream), Reply):
            fields = b',"output":%b%b' % (element.output, _type_of(element))
            await exchange.write(event(b"item", fields))
    finally:
        await stream.aclose()
    await exchange.write(event(b"end", id_field + _remarks(element)), last=True)


def _type_of(reply: Reply) -> bytes:
    if reply.content_type == JSON:
        return b""
    return b',"contentType":' + orjson.dumps(reply.content_type)


def _remarks(ending: Reply | StreamEnd) -> bytes:
    fields = b""
    if ending.outputs:
        fields += b',"outputs":' + orjson.dumps(dict(ending.outputs))
    if ending.logs:
        fields += b',"logs":' + orjson.dumps(ending.logs)
    return fields
