"""Finds a request's operation, and answers for it if it fails."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from starlette.routing import compile_path
from starlette.types import Receive, Scope, Send

from warmrun.gateway.http.exchange import Exchange
from warmrun.gateway.operation import Operation
from warmrun.gateway.parameters import REMEMBERED_PATHS
from warmrun.security.authorizer import Authorizer
from warmrun_api.errors import Cancelled, Internal, MethodNotAllowed, NotFound, WarmrunError
from warmrun_api.handlers import Handlers
from warmrun_api.routes import ROUTES

log = logging.getLogger(__name__)

ByMethod = dict[str, Operation]


class Router:
    """The gateway's ASGI application."""

    def __init__(self, handlers: Iterable[Handlers], authorizer: Authorizer) -> None:
        groups = {each.group: each for each in handlers}
        operations: defaultdict[str, ByMethod] = defaultdict(dict)
        for route in ROUTES:
            if route.group not in groups:
                raise TypeError(f"the gateway was given no handlers for the {route.group} routes")
            operation = Operation(route, getattr(groups[route.group], route.handler), authorizer)
            for path in route.paths:
                operations[path][route.method] = operation
        # `{name}` would also match `hello:invoke`, so the paths with a verb come first.
        paths = sorted(operations, key=lambda path: ":" not in path)
        self._patterns = [(compile_path(path)[0], operations[path]) for path in paths]
        self._find = lru_cache(REMEMBERED_PATHS)(self._match)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, receive, send)
        try:
            operations, path_values = self._find(scope["path"])
            operation = operations.get(scope["method"])
            if operation is None:
                allowed = ", ".join(operations)
                exchange.reply_headers.append((b"allow", allowed.encode()))
                raise MethodNotAllowed(f"this route takes {allowed}")
            await operation.answer(exchange, path_values)
        except WarmrunError as error:
            # Its frames hold it in turn, and that cycle would keep the connection's buffers.
            await exchange.fail(error.with_traceback(None))
        except asyncio.CancelledError:
            # If it was the caller who hung up, this is sent nowhere.
            await exchange.fail(Cancelled("the gateway stopped before the request was answered"))
        except Exception:
            about = {"path": scope["path"], "invocation_id": exchange.invocation_id}
            log.exception("A request failed", extra=about)
            await exchange.fail(Internal("the gateway failed; its log has the cause"))

    def _match(self, path: str) -> tuple[ByMethod, tuple[str, ...]]:
        for pattern, operations in self._patterns:
            if found := pattern.fullmatch(path):
                return operations, found.groups()
        raise NotFound("no such route; /openapi.json lists them")
