"""Makes handlers' calls through a gateway's HTTPS API, as any other client would."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

from warmrun.contracts.functions import NestedCall
from warmrun.contracts.invoker import JSON, Reply
from warmrun_api.exchange import requests
from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.request import EncodedJson
from warmrun_api.exchange.server import Server


class GatewayFunctions:
    """`locate` gives the server and the namespace. It is asked each time, since a CA can change."""

    def __init__(self, locate: Callable[[], tuple[Server, str]]) -> None:
        self._locate = locate
        self._sessions: dict[Server, AsyncSession] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for session in self._sessions.values():
            await session.close()

    async def call(self, call: NestedCall) -> Reply:
        server, namespace = self._locate()
        session, body = self._session(server), EncodedJson(call.body)
        options: dict[str, Any] = {
            "tool": call.tool or None,
            "timeout": call.timeout or None,
            "traceparent": call.traceparent or None,
            "depth": call.depth,
        }
        if call.spawn:
            options["idempotency_key"] = call.key or None
            request = requests.spawn_function(namespace, call.function, body, **options)
            return Reply(json.dumps((await session.fetch(request))["id"]).encode())
        options |= {"collect": True, "time_left": call.time_left or None}
        request = requests.invoke_function(namespace, call.function, body, **options)
        result = await session.fetch(request)
        return Reply(json.dumps(result.get("output")).encode(), result.get("contentType", JSON))

    def _session(self, server: Server) -> AsyncSession:
        if server not in self._sessions:
            # A call that waited for its turn here could be waiting for the call that made it.
            direct = replace(server, retry_seconds=0, max_in_flight=None)
            self._sessions[server] = AsyncSession(direct)
        return self._sessions[server]
