"""The server that a desktop client talks to. It starts and keeps running without a gateway."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import NotificationOptions, Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS

from warmrun.cli import terminal
from warmrun.cli.mcp.upstream import Upstream
from warmrun.common.tool_errors import explain
from warmrun_api.errors import WarmrunError
from warmrun_api.exchange.replies import Document
from warmrun_api.limits import MCP_POLL_SECONDS

Context = ServerRequestContext[Any]


async def serve(context: str | None, namespace: str | None) -> None:
    """Returns when stdin ends. Until then, the SDK sends any stray output to stderr."""
    async with (
        stdio_server() as (incoming, outgoing),
        aclosing(Upstream(context, namespace)) as upstream,
        asyncio.TaskGroup() as tasks,
    ):
        bridge = Bridge(upstream)
        polling = tasks.create_task(bridge.announce_changes())
        options = bridge.server.create_initialization_options(
            NotificationOptions(tools_changed=True)
        )
        await bridge.server.run(incoming, outgoing, options)
        polling.cancel()


class Bridge:
    def __init__(self, upstream: Upstream) -> None:
        self._upstream = upstream
        self._changes = InMemorySubscriptionBus()
        # What the client was last told, and how to tell it of a change. None until it has asked.
        self._listed: list[Document] = []
        self._announce: Callable[[], Awaitable[None]] | None = None
        self.server: Server[Any] = Server(
            "warmrun",
            version=version("warmrun"),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_subscriptions_listen=ListenHandler(self._changes),
        )

    async def announce_changes(self) -> None:
        """A client lists tools once, and would miss a later deploy or a late server."""
        while True:
            await asyncio.sleep(MCP_POLL_SECONDS)
            if not self._announce:
                continue
            try:
                tools = await self._fetch_tools()
            except (WarmrunError, MCPError):
                continue  # The client's next request will say why.
            if tools != self._listed:
                self._listed = tools
                await self._announce()

    async def _fetch_tools(self) -> list[Document]:
        return list((await self._upstream.ask("tools/list", {}))["tools"])

    async def _list_tools(
        self, context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        if context.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS:
            self._announce = context.session.send_tool_list_changed
        else:
            self._announce = lambda: self._changes.publish(ToolsListChanged())
        try:
            self._listed = await self._fetch_tools()
        except WarmrunError as error:
            self._listed = []
            terminal.report(error)
            raise MCPError(types.INTERNAL_ERROR, f"{error.code}: {error.detail}") from None
        return types.ListToolsResult(tools=list(map(types.Tool.model_validate, self._listed)))

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        async def report(progress: Document) -> None:
            await context.session.report_progress(
                progress["progress"], message=progress.get("message")
            )

        meta = params.meta or {}
        call = {
            "name": params.name,
            "arguments": params.arguments or {},
            "_meta": {key: value for key, value in meta.items() if key == "traceparent"},
        }
        on_progress = report if "progress_token" in meta else None
        try:
            result = await self._upstream.ask("tools/call", call, on_progress)
        except WarmrunError as error:
            text = types.TextContent(text=explain(error))
            return types.CallToolResult(content=[text], is_error=True)
        return types.CallToolResult.model_validate(result)
