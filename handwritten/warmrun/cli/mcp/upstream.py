"""Sends MCP requests to a gateway, which may be down, move, or change its token."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace
from functools import partial

from mcp import MCPError
from mcp.shared.inbound import MCP_PROTOCOL_VERSION_HEADER

from warmrun.sdk.connect.destination import Destination
from warmrun.sdk.connect.discovery import discover
from warmrun_api.errors import ConnectionLost, Unauthenticated, Unreachable, WarmrunError
from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.replies import EVENT_STREAM, Document, Resends
from warmrun_api.exchange.request import Request, encode_json, segment
from warmrun_api.exchange.server import Server
from warmrun_api.limits import MCP_BODY_BYTES
from warmrun_api.routes import SERVE_MCP

OnProgress = Callable[[Document], Awaitable[None]]

_HEADERS = {
    "Accept": f"application/json, {EVENT_STREAM}",
    # A later revision of MCP would make us copy arguments into headers, which needs each tool's
    # schema.
    MCP_PROTOCOL_VERSION_HEADER: "2025-11-25",
}


class Upstream:
    """Finds the gateway when it is first needed, and again after it has turned a request away."""

    def __init__(self, context: str | None, namespace: str | None) -> None:
        self._discover = partial(discover, context=context, namespace=namespace)
        self._link: _Link | None = None
        self._finding = asyncio.Lock()

    async def ask(
        self, method: str, params: Document, on_progress: OnProgress | None = None
    ) -> Document:
        """The request's result. It is sent again only if it provably did not run."""
        resends, may_renew = Resends(Server("")), True
        while True:
            try:
                return await self._ask_once(method, params, on_progress)
            except Unauthenticated:
                if not may_renew:
                    raise
                may_renew = False
            except WarmrunError as error:
                await asyncio.sleep(resends.pause_after(error))

    async def aclose(self) -> None:
        if self._link:
            await self._link.close()

    async def _ask_once(
        self, method: str, params: Document, on_progress: OnProgress | None
    ) -> Document:
        async with self._finding:
            if self._link is None:
                self._link = _Link(await asyncio.to_thread(self._discover))
            link = self._link
        link.users += 1
        try:
            return await link.ask(method, params, on_progress)
        except (Unreachable, Unauthenticated):
            if self._link is link:
                self._link = None
            raise
        finally:
            link.users -= 1
            if self._link is not link and not link.users:
                await link.close()


class _Link:
    """One address and its credentials. Calls in flight keep it open after it has been replaced."""

    def __init__(self, destination: Destination) -> None:
        self.users = 0
        self._destination = destination
        self._session = AsyncSession(replace(destination.server, retry_seconds=0))

    async def ask(self, method: str, params: Document, on_progress: OnProgress | None) -> Document:
        request_id = uuid.uuid4().hex
        if on_progress:
            params = params | {"_meta": params.get("_meta", {}) | {"progressToken": request_id}}
        message = {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}
        request = Request.of(
            SERVE_MCP.method,
            SERVE_MCP.path.format(namespace=segment(self._destination.namespace)),
            headers=_HEADERS,
            body=encode_json(message, MCP_BODY_BYTES),
        )
        answer: Document = {}
        # Closing the stream hangs up, which is what cancels a call.
        async with aclosing(self._session.stream(request)) as replies:
            async for reply in replies:
                if reply.get("id") == request_id:
                    answer = reply
                elif on_progress and reply.get("method") == "notifications/progress":
                    await on_progress(reply["params"])
        match answer:
            case {"result": dict(result)}:
                return result
            case {"error": {"code": int(code), "message": str(text)}}:
                raise MCPError(code, text)
        raise ConnectionLost("the reply stopped before the result")

    async def close(self) -> None:
        try:
            await self._session.close()
        finally:
            self._destination.close()
