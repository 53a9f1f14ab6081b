"""Turns the spec's routes into Starlette's, and joins each to its handler."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from contextlib import aclosing
from functools import lru_cache, partial
from typing import Any, Protocol

import orjson
from starlette import routing
from starlette.applications import Starlette
from starlette.convertors import PathConvertor, register_url_convertor
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from warmrun.common.tasks import spawn
from warmrun.gateway import json_text
from warmrun.gateway.http.exchange import JSON, NDJSON, ErrorTrailer, Exchange, Responder
from warmrun.gateway.parameters import REMEMBERED_PATHS, Parameters, PathValues, invocation_id_of
from warmrun.security.authorizer import Authorizer
from warmrun.telemetry.metrics import PROMETHEUS_TEXT
from warmrun_api import models
from warmrun_api.base import Model
from warmrun_api.core.routes import Body, Route, WithHeaders
from warmrun_api.errors import (
    Cancelled,
    Internal,
    InvalidRequest,
    MethodNotAllowed,
    NotFound,
    WarmrunError,
)
from warmrun_api.handlers import Groups
from warmrun_api.routes import INVOCATION_ID, ROUTES
from warmrun_api.validators import validate, with_defaults

log = logging.getLogger(__name__)

# A stream that fails this soon, and before its first line, still fails with its own status.
_FIRST_LINE_SECONDS = 1
ANY_METHOD = "ANY"


class _Below(PathConvertor):
    """All that follows the path of a mount: nothing, or a slash and any characters."""

    regex = "(?:/(?s:.*))?"


register_url_convertor("below", _Below())


class Answerer(Protocol):
    def answer(self, exchange: Exchange, path_values: PathValues) -> Awaitable[None]: ...


def routes_for(groups: Groups[Exchange], authorizer: Authorizer) -> list[routing.Route]:
    """One route for each path of the spec, so that a 405 can name all of that path's methods."""
    operations: defaultdict[str, dict[str, Operation]] = defaultdict(dict)
    # Mounts come first, since their paths vary too much for the fast path to remember them.
    for route in sorted(ROUTES, key=lambda route: route.method != ANY_METHOD):
        handlers = getattr(groups, route.group)
        operation = Operation(route, getattr(handlers, route.handler), authorizer)
        for path in route.paths:
            below = "{below:below}" if route.method == ANY_METHOD else ""
            operations[path + below][route.method] = operation
    # `{name}` would also match `hello:invoke`, so the paths with a verb come first.
    paths = sorted(operations, key=lambda path: ":" not in path)
    return [routing.Route(path, Endpoint(operations[path]), name=path) for path in paths]


async def no_such_route(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
    else:
        error = NotFound("no such route; /openapi.json lists them")
        await Exchange(scope, receive, send).fail(error)


def fast_path_of(app: Starlette) -> Callable[[str], Responder | None]:
    """Finds who answers a path, where going straight there gives what the application would.

    That holds for an `Endpoint`, which reports its own failures, unless there is middleware.
    """

    @lru_cache(REMEMBERED_PATHS)
    def responder_for(path: str) -> Responder | None:
        scope = {"type": "http", "method": "GET", "path": path, "headers": []}
        for route in () if app.user_middleware else app.routes:
            match, found = route.matches(scope)
            if match is not routing.Match.NONE:
                endpoint = found.get("endpoint")
                ours = isinstance(endpoint, Endpoint) and isinstance(route, routing.Route)
                return found["endpoint"].responder(found["path_params"]) if ours else None
        return None

    return responder_for


class Endpoint:
    """The ASGI application of one path. It has an operation for each method."""

    def __init__(self, operations: Mapping[str, Answerer]) -> None:
        self._operations = operations
        self._for_any_method = operations.get(ANY_METHOD)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send)
        try:
            await self.responder(scope.get("path_params", {}))(exchange)
        finally:
            exchange.close()

    def responder(self, path_values: dict[str, str]) -> Responder:
        named = tuple(each for each in path_values.items() if each[0] != "below")
        return partial(self._answer, named)

    async def _answer(self, path_values: PathValues, exchange: Exchange) -> None:
        operation = self._operations.get(exchange.scope["method"], self._for_any_method)
        if operation is None:
            allowed = ", ".join(self._operations)
            refusal = MethodNotAllowed(f"this route takes {allowed}")
            await exchange.fail(refusal, [(b"allow", allowed.encode())])
            return
        try:
            await operation.answer(exchange, path_values)
        except WarmrunError as error:
            # Drop the traceback. Its frames refer back to the error, and that cycle would keep the
            # connection's buffers.
            await exchange.fail(error.with_traceback(None))
        except asyncio.CancelledError:
            # If it was the caller who hung up, this is only counted.
            await exchange.fail(Cancelled("the gateway stopped before the request was answered"))
            if not exchange.hung_up:
                raise
        except Exception:
            about = {"path": exchange.scope["path"], "invocation_id": exchange.invocation_id}
            log.exception("A request failed", extra=about)
            await exchange.fail(Internal("the gateway failed; its log has the cause"))


class Operation:
    """One route and its handler."""

    def __init__(
        self, route: Route, handler: Callable[..., Awaitable[Any]], authorizer: Authorizer
    ) -> None:
        self._route = route
        self._handler = handler
        self._authorizer = authorizer
        self._parameters = Parameters(route.parameters)
        self._is_call = INVOCATION_ID in route.parameters
        self._fixed_headers = [
            (each.wire.lower().encode(), each.const.encode())
            for each in route.headers
            if each.const is not None
        ]

    def answer(self, exchange: Exchange, path_values: PathValues) -> Awaitable[None]:
        head, body = exchange.head, self._route.body
        if self._is_call:
            exchange.invocation_id = invocation_id_of(exchange)
        if head.arguments is None:
            token = () if self._route.public else (exchange.token(),)
            head.arguments = token, self._parameters.of(exchange, path_values)
        caller, arguments = head.arguments
        exchange.reply_headers = self._fixed_headers
        if body is not None:
            exchange.max_body_bytes = body.max_bytes
            if body.form == "bytes":
                return self._handler(*caller, exchange, **arguments)
        return self._answer_with_a_value(exchange, caller, arguments)

    async def _answer_with_a_value(
        self, exchange: Exchange, caller: tuple[str, ...], arguments: dict[str, Any]
    ) -> None:
        route, body = self._route, self._route.body
        if caller:
            await self._authorizer.identify(*caller)
        if body is not None:
            arguments = arguments | {"body": await _read(exchange, body)}
        else:
            exchange.cancel_on_hang_up()
        answer = await self._handler(*caller, **arguments)
        if isinstance(answer, WithHeaders):
            for header in route.headers:
                if header.const is None:
                    exchange.add_header(header.wire, _header_text(answer.headers[header.keyword]))
            answer = answer.answer
        if isinstance(answer, AsyncGenerator):
            resumable = any(arguments[each.keyword] for each in route.parameters if each.resumable)
            await _send_lines(exchange, answer, _end_quietly if resumable else None)
        else:
            await _send(exchange, route.status, answer)


async def _read(exchange: Exchange, body: Body) -> Any:
    document = json_text.parse(await exchange.body(), exchange.content_type)
    if not isinstance(document, dict):
        raise InvalidRequest("the body must be a JSON object")
    if body.form == "document":
        return document  # its store checks it
    validate(body.type, document)
    return getattr(models, body.type).model_validate(with_defaults(body.type, document))


async def _send(exchange: Exchange, status: int, answer: Any) -> None:
    if isinstance(answer, str):
        await exchange.reply(status, answer.encode(), PROMETHEUS_TEXT.encode())
    elif isinstance(answer, dict) and isinstance(answer.get("items"), AsyncGenerator):
        await _send_long_list(exchange, answer["items"], answer["metadata"])
    else:
        await exchange.reply(status, b"" if answer is None else _encode(answer))


async def _send_long_list(
    exchange: Exchange, items: AsyncGenerator[Any, None], metadata: dict[str, Any]
) -> None:
    """`metadata` is complete once the items have ended. A failure breaks the reply off."""
    async with aclosing(items):
        await exchange.open_stream(JSON, None)
        await exchange.write(b'{"items":[')
        comma = b""
        async for item in items:
            await exchange.write(comma + _encode(item))
            comma = b","
    await exchange.write(b'],"metadata":%b}' % _encode(metadata), last=True)


async def _send_lines(
    exchange: Exchange, values: AsyncGenerator[Any, None], error_trailer: ErrorTrailer | None
) -> None:
    async def open_late() -> None:
        await asyncio.sleep(_FIRST_LINE_SECONDS)
        await exchange.open_stream(NDJSON, error_trailer)

    async def write(line: bytes) -> None:
        if not exchange.started:
            opening.cancel()
            await exchange.open_stream(NDJSON, error_trailer)
        await exchange.write(line, last=not line)

    opening = spawn(open_late())
    try:
        async with aclosing(values):
            async for value in values:
                await write(_encode(value) + b"\n")
        await write(b"")
    finally:
        opening.cancel()


def _end_quietly(error: WarmrunError) -> bytes:
    """The caller asks again, and is then told of any failure that lasts."""
    return b""


def _header_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _encode(value: Model | dict[str, Any]) -> bytes:
    return orjson.dumps(value.document() if isinstance(value, Model) else value)
