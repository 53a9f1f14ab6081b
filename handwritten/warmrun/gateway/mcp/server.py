"""The MCP SDK's low-level server, with handlers that list stored tools and call the router."""

import asyncio
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import aclosing, contextmanager, suppress
from contextvars import ContextVar
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.inbound import MCP_NAME_HEADER, X_MCP_HEADER_KEY, decode_header_value
from pydantic_core import to_json
from starlette.types import Message

from warmrun.common.invocation_ids import new_invocation_id
from warmrun.common.tasks import spawn
from warmrun.common.tool_errors import explain
from warmrun.contracts.invoker import Envelope, Form, Reply, Stream
from warmrun.gateway.mcp import content
from warmrun.gateway.mcp.route import McpRequest
from warmrun.gateway.parameters import trace_context, value_of
from warmrun.gateway.routes.tools import Tools
from warmrun.routing.router import Router
from warmrun.store.interface import Document
from warmrun_api import names
from warmrun_api.errors import (
    Cancelled,
    Forbidden,
    Internal,
    InvalidOutput,
    InvalidRequest,
    NotFound,
    RequestTooLarge,
    UnknownTool,
    WarmrunError,
)
from warmrun_api.limits import MCP_BODY_BYTES, OUTPUT_BYTES, REQUEST_BODY_BYTES
from warmrun_api.names import TOOL_SEPARATOR
from warmrun_api.routes import NAME

Context = ServerRequestContext[Any]

_PROGRESS_CHARS = 1000

_request: ContextVar[McpRequest] = ContextVar("mcp_request")
_input_schema: ContextVar[Document | None] = ContextVar("mcp_input_schema")


class McpServer:
    def __init__(self, router: Router, tools: Tools) -> None:
        self._router = router
        self._tools = tools
        self._running = RunningCalls()
        self._server: Server[Any] = Server(
            "warmrun",
            version=version("warmrun"),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            # Without it, the SDK lists all tools for each call.
            get_tool_input_schema=lambda name: _input_schema.get(),
        )
        self._server.middleware.clear()  # It holds the SDK's tracing, and the gateway has its own.

    async def answer(self, request: McpRequest, body: bytes) -> None:
        exchange = request.exchange
        unread = [body]

        async def receive() -> Message:
            if not unread:
                await asyncio.Future()  # The exchange watches for a hang-up, and cancels us.
            return {"type": "http.request", "body": unread.pop()}

        self._running.heed_cancellation(request, body)
        _request.set(request)
        _input_schema.set(await self._schema_for_headers(request))
        # With a manager of its own, none of a request's tasks can outlive it.
        manager = StreamableHTTPSessionManager(
            self._server, stateless=True, max_request_body_size=MCP_BODY_BYTES
        )
        async with manager.run():
            await manager.handle_request(exchange.scope, receive, exchange.send)

    async def _schema_for_headers(self, request: McpRequest) -> Document | None:
        """The SDK checks `Mcp-Param-*` headers against it, and cannot wait for a review then."""
        header = request.exchange.headers.get(MCP_NAME_HEADER.encode(), b"")
        name = decode_header_value(header.decode("latin-1")) or ""
        function = self._router.directory.function(request.namespace, _function_of(name))
        if function and X_MCP_HEADER_KEY in function.tools:
            with suppress(UnknownTool):
                schema: Document = (await self._find(request, name))["inputSchema"]
                return schema
        return None

    async def _list_tools(
        self, context: Context, params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        request = _request.get()
        try:
            tools = await self._tools.list_tools(request.token, namespace=request.namespace)
        except WarmrunError as error:
            raise MCPError(types.INTERNAL_ERROR, f"{error.code}: {error.detail}") from None
        return types.ListToolsResult(tools=list(map(content.definition, tools["items"])))

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        request = _request.get()
        # The SDK cancels a task again at each `await`, which would cut our clean-up short.
        call = spawn(self._call(request, context, params), awaited=True)
        try:
            with self._running.holding(request, context.request_id, call):
                await asyncio.wait([call])
            if call.cancelled():
                raise Cancelled("a client with this token cancelled the request")
            return call.result()
        except UnknownTool as error:
            raise MCPError(types.INVALID_PARAMS, explain(error)) from None
        except WarmrunError as error:
            return content.failure(error)
        except Exception:  # `spawn` has logged it.
            return content.failure(Internal("the gateway failed; its log has the cause"))
        finally:
            call.cancel()

    async def _find(self, request: McpRequest, name: str) -> Document:
        """A tool that the caller may not call is no different from one that does not exist."""
        with suppress(InvalidRequest, Forbidden, NotFound):
            function = value_of(NAME, _function_of(name))
            tools = await self._tools.list_function_tools(
                request.token, namespace=request.namespace, name=function
            )
            for tool in tools["items"]:
                if name == f"{function}{TOOL_SEPARATOR}{tool['name']}":
                    return dict(tool)
        raise UnknownTool(f"there is no tool {name[:256]!r} that you may call")

    async def _call(
        self, request: McpRequest, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        tool = await self._find(request, params.name)
        callee = await self._router.function(request.namespace, _function_of(params.name))
        body = to_json(params.arguments or {})
        if len(body) > REQUEST_BODY_BYTES:
            raise RequestTooLarge(
                f"the arguments have {len(body)} bytes, and the limit is {REQUEST_BODY_BYTES}"
            )
        invocation_id = new_invocation_id()
        traceparent = (params.meta or {}).get("traceparent", request.traceparent)
        envelope = Envelope(
            body,
            invocation_id,
            request.timeout or 0,
            traceparent=trace_context(str(traceparent)),
            form=Form.TOOL,
            tool=tool["name"],
        )
        request.deposit.close()
        with self._router.admit(callee, len(body)) as admission:
            try:
                answer = await admission.send(envelope, request.token)
                if isinstance(answer, Reply):
                    result = content.result(tool, content.parse(answer.output))
                else:
                    result = content.result(tool, await _collect(answer, context))
                result.meta = {names.REVISION_LABEL: admission.revision}
                return result
            except WarmrunError as error:
                error.invocation_id = invocation_id
                raise


class RunningCalls:
    """Lets clients before 2026-07-28 cancel, which they do in a request of its own.

    With no sessions, a client is known only by its token, address and user agent. So a request
    that matches the calls of two clients cancels neither.
    """

    def __init__(self) -> None:
        self._calls: defaultdict[Hashable, set[asyncio.Task[Any]]] = defaultdict(set)

    @contextmanager
    def holding(
        self, request: McpRequest, request_id: types.RequestId | None, call: asyncio.Task[Any]
    ) -> Iterator[None]:
        key = self._key(request, request_id)
        self._calls[key].add(call)
        try:
            yield
        finally:
            self._calls[key].remove(call)
            if not self._calls[key]:
                del self._calls[key]

    def heed_cancellation(self, request: McpRequest, body: bytes) -> None:
        """The SDK would look for the call only among those of this same request."""
        if b"cancelled" not in body:
            return
        try:
            notice = types.CancelledNotification.model_validate_json(body)
        except ValueError:
            return
        calls = self._calls.get(self._key(request, notice.params.request_id), set())
        if len(calls) == 1 and "method" in notice.model_fields_set:
            next(iter(calls)).cancel()

    @staticmethod
    def _key(request: McpRequest, request_id: types.RequestId | None) -> Hashable:
        address, _ = request.exchange.scope.get("client") or ("", 0)
        agent = request.exchange.headers.get(b"user-agent")
        return request.namespace, request.token, address, agent, request_id


async def _collect(stream: Stream, context: Context) -> list[Any]:
    """A generator's items. Each is reported as progress, if the client asked for that."""
    items, size = [], 0
    async with aclosing(stream):
        while isinstance(element := await anext(stream), Reply):
            if (size := size + len(element.output)) > OUTPUT_BYTES:
                raise InvalidOutput(f"the items have more than {OUTPUT_BYTES} bytes together")
            items.append(content.parse(element.output))
            message = content.summary(items[-1])[:_PROGRESS_CHARS]
            await context.session.report_progress(len(items), message=message)
    return items


def _function_of(name: str) -> str:
    return name.partition(TOOL_SEPARATOR)[0]
