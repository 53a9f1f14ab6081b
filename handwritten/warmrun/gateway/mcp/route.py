"""Checks an MCP request and reads its body, before the SDK sees it."""

import asyncio
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from warmrun.common.tasks import spawn
from warmrun.gateway.http.exchange import Exchange
from warmrun.gateway.routes.tools import Tools
from warmrun.routing.router import Router
from warmrun.security.authorizer import Authorizer
from warmrun_api.errors import Forbidden
from warmrun_api.handlers import McpHandlers

if TYPE_CHECKING:
    from warmrun.gateway.mcp.server import McpServer

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, slots=True)
class McpRequest:
    exchange: Exchange
    namespace: str
    token: str = field(repr=False)
    timeout: float | None
    traceparent: str | None
    # Holds slots for the body's memory, until the call is admitted and takes slots of its own.
    deposit: ExitStack


class Mcp(McpHandlers[Exchange]):
    """`hosts` are the names that the gateway goes by, beside loopback's."""

    def __init__(
        self, router: Router, tools: Tools, authorizer: Authorizer, hosts: Iterable[str]
    ) -> None:
        self._router = router
        self._tools = tools
        self._authorizer = authorizer
        self._hosts = {*_LOOPBACK, *(_host_in(f"//{host}") for host in hosts)} - {""}
        self._loading: asyncio.Task[McpServer] | None = None

    async def serve_mcp(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        timeout: float | None,
        traceparent: str | None,
    ) -> None:
        self._check_hosts(exchange)
        caller = await self._authorizer.identify(token)
        with ExitStack() as deposit:
            # The Function is not known until the body is read, so the slots are charged to the
            # caller.
            slots = self._router.slots
            taken = slots.take(caller.username, exchange.body_bytes())
            deposit.callback(slots.give_back, caller.username, taken)
            body = await exchange.body()
            server = await self._server()
            await server.answer(
                McpRequest(exchange, namespace, token, timeout, traceparent, deposit), body
            )

    def _check_hosts(self, exchange: Exchange) -> None:
        """Refuses unknown Host and Origin headers.

        That keeps out web pages, even after DNS rebinding.
        """
        for name, value in exchange.scope["headers"]:
            if name in (b"host", b"origin"):
                host = _host_in(("//" if name == b"host" else "") + value.decode("latin-1"))
                if host not in self._hosts:
                    raise Forbidden(
                        f"MCP does not answer to the {name.decode().title()} {host[:253]!r}. Allow "
                        "it with KRT_MCP_HOSTS, or on a cluster with the value gateway.mcpHosts"
                    )

    async def _server(self) -> "McpServer":
        # The SDK takes about a second to import, and calls must go on meanwhile.
        self._loading = self._loading or spawn(asyncio.to_thread(self._load))
        return await asyncio.shield(self._loading)

    def _load(self) -> "McpServer":
        from warmrun.gateway.mcp.server import McpServer

        return McpServer(self._router, self._tools)


@lru_cache(maxsize=16)
def _host_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
