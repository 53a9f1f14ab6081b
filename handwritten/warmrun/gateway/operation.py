"""Joins a route of the spec to its handler: the request in, and the answer out."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

import orjson

from warmrun.common.tasks import spawn
from warmrun.gateway import json_text
from warmrun.gateway.http.exchange import NDJSON, Exchange, LastWords
from warmrun.gateway.parameters import Parameters, invocation_id_of
from warmrun.security.authorizer import Authorizer
from warmrun.telemetry.metrics import PROMETHEUS_TEXT
from warmrun_api import models
from warmrun_api.base import Model
from warmrun_api.errors import InvalidRequest, WarmrunError
from warmrun_api.routes import INVOCATION_ID, Body, Route
from warmrun_api.validators import validate, with_defaults

# A stream that fails this soon, and before its first line, still fails with its own status.
_FIRST_LINE_SECONDS = 1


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

    def answer(self, exchange: Exchange, path_values: tuple[str, ...]) -> Awaitable[None]:
        route, body = self._route, self._route.body
        if self._is_call:
            exchange.invocation_id = invocation_id_of(exchange)
        caller = () if route.public else (exchange.token(),)
        arguments = self._parameters.of(exchange, path_values)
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
            arguments["body"] = await _read(exchange, body)
        answer = await self._handler(*caller, **arguments)
        if isinstance(answer, AsyncGenerator):
            resumable = arguments.get("watch") or arguments.get("follow")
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
    else:
        await exchange.reply(status, b"" if answer is None else _encode(answer))


async def _send_lines(
    exchange: Exchange, values: AsyncGenerator[Any, None], last_words: LastWords | None
) -> None:
    async def open_late() -> None:
        await asyncio.sleep(_FIRST_LINE_SECONDS)
        await exchange.open_stream(NDJSON, last_words)

    async def write(line: bytes) -> None:
        if not exchange.started:
            opening.cancel()
            await exchange.open_stream(NDJSON, last_words)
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


def _encode(value: Model | dict[str, Any]) -> bytes:
    return orjson.dumps(value.document() if isinstance(value, Model) else value)
