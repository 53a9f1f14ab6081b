"""Finds a request's endpoint."""

from collections import defaultdict
from collections.abc import Awaitable, Iterable
from functools import lru_cache

from starlette.routing import Match, Route
from starlette.types import Receive, Scope, Send

from warmrun.gateway.endpoint import Endpoint, Operation
from warmrun.gateway.exchange import Exchange
from warmrun.gateway.parameters import REMEMBERED_PATHS
from warmrun.security.authorizer import Authorizer
from warmrun_api.errors import NotFound
from warmrun_api.handlers import Handlers
from warmrun_api.routes import ROUTES


class Router:
    """The gateway's ASGI application."""

    def __init__(self, handlers: Iterable[Handlers], authorizer: Authorizer) -> None:
        groups = {each.group: each for each in handlers}
        endpoints: defaultdict[str, Endpoint] = defaultdict(Endpoint)
        for route in ROUTES:
            if route.group not in groups:
                raise TypeError(f"the gateway was given no handlers for the {route.group} routes")
            operation = Operation(route, getattr(groups[route.group], route.handler), authorizer)
            for path in route.paths:
                endpoints[path].operations[route.method] = operation
        # `{name}` would also match `hello:invoke`, so the paths with a verb come first.
        paths = sorted(endpoints, key=lambda path: ":" not in path)
        self._routes = [Route(path, endpoints[path]) for path in paths]
        self._find = lru_cache(REMEMBERED_PATHS)(self._match)

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        try:
            found = self._find(scope["path"])
        except NotFound as error:
            return Exchange(scope, receive, send).fail(error)
        scope.update(found)
        endpoint: Endpoint = found["endpoint"]
        return endpoint(scope, receive, send)

    def _match(self, path: str) -> Scope:
        for route in self._routes:
            match, found = route.matches({"type": "http", "path": path})
            if match is Match.FULL:
                return found
        raise NotFound("no such route; /openapi.json lists them")
