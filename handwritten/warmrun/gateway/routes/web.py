"""The two ways to a web app: the API's route, with a token, and the public listener, with none."""

from collections.abc import AsyncIterator
from typing import Any

from warmrun.common.invocation_ids import new_invocation_id
from warmrun.common.public import App, PublicSite
from warmrun.contracts.invoker import Envelope, Form
from warmrun.gateway.http.exchange import NOT_RESUMABLE, Exchange, Headers
from warmrun.gateway.http.relay import relay
from warmrun.gateway.parameters import PathValues, trace_context
from warmrun.routing.router import Callee, Router
from warmrun.security.authorizer import Authorizer, to_invoke_function
from warmrun_api.errors import InvalidRequest, NotFound, NotReady, RequestTooLarge, WarmrunError
from warmrun_api.handlers import WebHandlers
from warmrun_api.limits import STREAM_WINDOW_BYTES, STREAMED_INPUT_BYTES, WEB_BUFFERED_BYTES
from warmrun_api.routes import CALL_WEB_APP


class WebApps(WebHandlers[Exchange]):
    def __init__(self, router: Router, authorizer: Authorizer) -> None:
        self._router = router
        self._authorizer = authorizer

    async def call_web_app(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        name: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
    ) -> None:
        await self._authorizer.authorize(token, to_invoke_function(namespace, name))
        callee = await self._router.function(namespace, name)
        scope = exchange.scope
        root_path = CALL_WEB_APP.path.format(namespace=namespace, name=name)
        if not f"{_raw_path(exchange)}/".startswith(f"{root_path}/"):
            raise InvalidRequest(f"{root_path} must be written without percent escapes")
        await _call(
            self._router,
            callee,
            exchange,
            token,
            root_path,
            timeout=timeout or 0,
            priority=priority or 0,
            traceparent=trace_context(traceparent),
            headers=_lines(scope["headers"], without=b"authorization"),
            scheme=scope["scheme"],
            client=_peer(exchange),
        )


class PublicApps:
    """All that the public listener serves. Its callers set no timeout, priority, ID or trace."""

    def __init__(self, router: Router, site: PublicSite) -> None:
        self._router = router
        self._site = site

    async def answer(self, exchange: Exchange, path_values: PathValues) -> None:
        headers = exchange.headers
        found = self._site.find(headers.get(b"host", b"").decode("latin-1"), _raw_path(exchange))
        if found is None or not await self._is_public(found[0]):
            # The same for a private Function as for none.
            raise NotFound("there is no public app at this address")
        app, root_path = found
        exchange.invocation_id = new_invocation_id()
        # The listener is behind a proxy. Only the last value of each X-Forwarded header comes from
        # that proxy.
        scheme = _last(headers.get(b"x-forwarded-proto", b""))
        try:
            await _call(
                self._router,
                await self._router.function(*app),
                exchange,
                "",
                root_path,
                public=True,
                headers=_lines(exchange.scope["headers"]),
                scheme="https" if scheme == "https" else "http",
                client=_last(headers.get(b"x-forwarded-for", b"")) or _peer(exchange),
            )
        except RequestTooLarge:
            raise
        except WarmrunError as error:
            # The original message may hold a traceback, the app's output or Pod names, so send a
            # generic one.
            raise type(error)(type(error).__doc__ or error.code) from None

    async def _is_public(self, app: App) -> bool:
        directory = self._router.directory
        if not directory.synced:
            raise NotReady("the gateway is starting")

        def is_public() -> bool:
            function = directory.function(*app)
            return function is not None and function.public

        return is_public() or await directory.catch_up(is_public)


async def _call(
    router: Router, callee: Callee, exchange: Exchange, token: str, root_path: str, **fields: Any
) -> None:
    """`fields` are those of the envelope in which the two ways differ."""
    scope = exchange.scope
    scope[NOT_RESUMABLE] = True
    exchange.max_body_bytes = STREAMED_INPUT_BYTES
    size = exchange.body_bytes()
    streams = size > WEB_BUFFERED_BYTES or (size > 0 and b"expect" in exchange.headers)
    target = root_path + (_raw_path(exchange).removeprefix(root_path) or "/")
    if query := scope["query_string"]:
        target += f"?{query.decode('latin-1')}"
    held_bytes = STREAM_WINDOW_BYTES if streams else size
    with router.admit(callee, held_bytes, public=not token) as admission:
        body: bytes | AsyncIterator[bytes]
        body = exchange.stream_body(STREAMED_INPUT_BYTES) if streams else await exchange.body()
        envelope = Envelope(
            body,
            exchange.invocation_id,
            form=Form.HTTP,
            method=scope["method"],
            target=target,
            root_path=root_path,
            **fields,
        )
        try:
            result = await admission.send(envelope, token)
        finally:
            exchange.name_revision(admission.revision if token else "")
        admission.status = await relay(exchange, result)


def _raw_path(exchange: Exchange) -> str:
    return str(exchange.scope["raw_path"], "latin-1")


def _lines(headers: Headers, without: bytes = b"") -> tuple[str, ...]:
    return tuple([b": ".join(each).decode("latin-1") for each in headers if each[0] != without])


def _last(values: bytes) -> str:
    return values.rpartition(b",")[2].strip().decode("latin-1")


def _peer(exchange: Exchange) -> str:
    """A listener for both families gives an IPv4 address in IPv6's form."""
    client = exchange.scope.get("client")
    return str(client[0]).removeprefix("::ffff:") if client else ""
