# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Sends requests from an asyncio program."""

import asyncio
from collections.abc import AsyncGenerator

import httpx

from warmrun_api import limits
from warmrun_api.errors import WarmrunError
from warmrun_api.exchange import replies
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import Request
from warmrun_api.exchange.server import Server


class AsyncSession:
    """Keeps connections to one server open. The tasks of one event loop may share it."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self._http = httpx.AsyncClient(
            base_url=server.address().geturl(),
            verify=server.tls(),
            timeout=httpx.Timeout(server.read_seconds, connect=limits.CLIENT_CONNECT_SECONDS),
            limits=httpx.Limits(keepalive_expiry=limits.CLIENT_IDLE_SECONDS),
            trust_env=False,
        )

    async def fetch(self, request: Request) -> Document:
        """The reply's body, which is empty if there is none."""
        documents = [document async for document in self.stream(request)]
        return documents[0] if documents else {}

    async def stream(self, request: Request) -> AsyncGenerator[Document, None]:
        """Each line of a streamed reply, or the body of a plain one. Closing it hangs up."""
        response = await self._send(request)
        try:
            if response.headers.get("Content-Type", "").startswith(replies.NDJSON):
                # Not `aiter_lines`, which also splits at U+2028 inside a JSON string.
                rest = b""
                async for chunk in response.aiter_bytes():
                    *lines, rest = (rest + chunk).split(b"\n")
                    for line in filter(bytes.strip, lines):
                        yield replies.parse(line)
            elif body := await response.aread():
                yield replies.parse(body)
        except httpx.TransportError as error:
            raise replies.lost(request, error) from error
        finally:
            await response.aclose()

    async def close(self) -> None:
        await self._http.aclose()

    async def _send(self, request: Request) -> httpx.Response:
        resends = replies.Resends(self.server)
        while True:
            try:
                return await self._send_once(request)
            except WarmrunError as error:
                await asyncio.sleep(resends.pause_after(error))

    async def _send_once(self, request: Request) -> httpx.Response:
        outgoing = self._http.build_request(
            request.method,
            request.target,
            headers=request.headers | self.server.credentials(),
            content=request.body,
            extensions={"sni_hostname": self.server.server_name},
        )
        try:
            response = await self._http.send(outgoing, stream=True)
            if not response.is_success:
                raise replies.failure(response.status_code, await response.aread())
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise replies.unreachable(self.server, error) from error
        except httpx.TransportError as error:
            raise replies.lost(request, error) from error
        return response
