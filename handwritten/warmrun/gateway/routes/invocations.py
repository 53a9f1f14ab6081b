"""The invoke routes. A handler's input and output are JSON text, and are never parsed here."""

import base64
from collections.abc import AsyncIterator, Awaitable
from typing import TypedDict, Unpack

import orjson

from warmrun.common.collecting import collected
from warmrun.contracts.invoker import JSON, Envelope, Form, Reply, Stream, StreamEnd
from warmrun.gateway.http.exchange import NDJSON, Exchange, problem_json
from warmrun.gateway.json_text import call_input
from warmrun.gateway.parameters import trace_context
from warmrun.routing.router import Callee, Router
from warmrun.security.authorizer import Authorizer, to_get_run, to_invoke_function
from warmrun_api.errors import Forbidden, InvalidRequest, WarmrunError
from warmrun_api.handlers import InvokeHandlers
from warmrun_api.limits import STREAM_WINDOW_BYTES, STREAMED_INPUT_BYTES
from warmrun_api.names import RAW_STREAM_TYPE

_EVENT_STREAM = b"text/event-stream"
_RAW = RAW_STREAM_TYPE.encode()


class _Options(TypedDict):
    namespace: str
    invocation_id: str | None
    timeout: float | None
    priority: int | None
    traceparent: str | None
    tool: str | None
    collect: bool | None
    stream_input: str | None
    depth: int | None
    time_left: float | None


class _FunctionOptions(_Options):
    name: str


class _RunOptions(_Options):
    runtime: str
    uid: str


class Invocations(InvokeHandlers[Exchange]):
    """Its methods take `**options`, because Python matches named keywords slowly."""

    def __init__(self, router: Router, authorizer: Authorizer) -> None:
        self._router = router
        self._authorizer = authorizer

    async def invoke_function(
        self, token: str, exchange: Exchange, /, **options: Unpack[_FunctionOptions]
    ) -> None:
        namespace, name = options["namespace"], options["name"]
        await self._authorizer.authorize(token, to_invoke_function(namespace, name))
        callee = await self._router.function(namespace, name)
        await self._call(callee, exchange, token, options)

    async def invoke_run(
        self, token: str, exchange: Exchange, /, **options: Unpack[_RunOptions]
    ) -> None:
        namespace, runtime, uid = options["namespace"], options["runtime"], options["uid"]
        await self._authorize_run(token, namespace, uid)
        callee = self._router.run(namespace, runtime, uid)
        await self._call(callee, exchange, token, options)

    async def _authorize_run(self, token: str, namespace: str, uid: str) -> None:
        """Only a caller who may get every Run learns that this one does not exist.

        Others get a plain 403.
        """
        directory = self._router.directory
        run = directory.run(namespace, uid)
        if run is None or not run.ready:
            await self._authorizer.identify(token)
            await directory.catch_up(lambda: (now := directory.run(namespace, uid)) and now.ready)
            run = directory.run(namespace, uid)
        access = (
            to_get_run(namespace, run.target.name, uid) if run else to_get_run(namespace, "", "")
        )
        try:
            await self._authorizer.authorize(token, access)
        except Forbidden:
            raise Forbidden(f"the caller may not get that Run in namespace {namespace}") from None

    async def _call(
        self, callee: Callee, exchange: Exchange, token: str, options: _Options
    ) -> None:
        tool, stream_input = options["tool"], options["stream_input"]
        held_bytes = STREAM_WINDOW_BYTES if stream_input else exchange.body_bytes()
        with self._router.admit(callee, held_bytes) as admission:
            body: bytes | AsyncIterator[bytes]
            if stream_input and tool:
                raise InvalidRequest("a tool takes one JSON object, and not a stream")
            if stream_input:
                body, form = exchange.stream_body(STREAMED_INPUT_BYTES), Form(stream_input)
            else:
                body = call_input(await exchange.body(), exchange.content_type)
                form = Form.TOOL if tool else Form.EVENT
            envelope = Envelope(
                body,
                exchange.invocation_id,
                options["timeout"] or 0,
                options["priority"] or 0,
                trace_context(options["traceparent"]),
                form,
                tool or "",
                options["depth"] or 0,
                options["time_left"] or 0,
            )
            try:
                result = await admission.send(envelope, token)
            finally:
                exchange.name_revision(admission.revision)
            if isinstance(result, Reply):
                await _send_reply(exchange, result)
            elif options["collect"]:
                advice = "Leave out `collect` to get them as a stream"
                await _send_reply(exchange, await collected(result, advice))
            else:
                await _send_stream(exchange, result)


def _send_reply(exchange: Exchange, reply: Reply) -> Awaitable[None]:
    parts = (orjson.dumps(exchange.invocation_id), reply.output, _type_of(reply), _remarks(reply))
    return exchange.reply(200, b'{"invocationId":%b,"output":%b%b%b}' % parts)


async def _send_stream(exchange: Exchange, stream: Stream) -> None:
    """Sends each item as it comes, and then one `end` or `error` event."""
    if _RAW in exchange.headers.get(b"accept", b""):
        await _send_raw(exchange, stream)
        return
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


async def _send_raw(exchange: Exchange, stream: Stream) -> None:
    """Bytes as they are, and any other item as a line of JSON. A failure breaks the reply off."""
    try:
        await exchange.open_stream(_RAW, None)
        while isinstance(item := await anext(stream), Reply):
            is_json = item.content_type == JSON
            await exchange.write(item.output + b"\n" if is_json else base64.b64decode(item.output))
    finally:
        await stream.aclose()
    await exchange.write(b"", last=True)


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
