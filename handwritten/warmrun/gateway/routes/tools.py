"""The routes that list tools. They read what was stored at load, and so wake nothing."""

import asyncio
import json
from functools import lru_cache

from warmrun.routing.balancer import no_such_function
from warmrun.routing.directory import Directory, FunctionEntry
from warmrun.security.authorizer import Authorizer, to_invoke_function
from warmrun.store.interface import Document
from warmrun_api.errors import Forbidden, NotReady
from warmrun_api.handlers import ToolsHandlers
from warmrun_api.names import TOOL_SEPARATOR


class Tools(ToolsHandlers):
    def __init__(self, directory: Directory, authorizer: Authorizer) -> None:
        self._directory = directory
        self._authorizer = authorizer

    async def list_function_tools(self, token: str, *, namespace: str, name: str) -> Document:
        await self._authorizer.authorize(token, to_invoke_function(namespace, name))
        self._require_synced()
        directory = self._directory
        await directory.catch_up(
            lambda: (now := directory.function(namespace, name)) and now.loaded
        )
        function = directory.function(namespace, name)
        if function is None:
            raise no_such_function(namespace, name)
        if not function.loaded:
            cause = f": {function.obstacle}" if function.obstacle else ""
            raise NotReady(f"Function {name} has not loaded yet, so its tools are unknown{cause}")
        return {"items": _tools_of(function)}

    async def list_tools(self, token: str, *, namespace: str) -> Document:
        await self._authorizer.identify(token)
        self._require_synced()
        functions = {
            name: function
            for (home, name), function in self._directory.functions.items.items()
            if home == namespace and function.tools
        }
        return {
            "items": [
                tool | {"name": f"{name}{TOOL_SEPARATOR}{tool['name']}"}
                for name in await self._callable(token, namespace, sorted(functions))
                for tool in _tools_of(functions[name])
            ]
        }

    async def _callable(self, token: str, namespace: str, names: list[str]) -> list[str]:
        async def may_call(name: str) -> bool:
            try:
                await self._authorizer.authorize(token, to_invoke_function(namespace, name))
            except Forbidden:
                return False
            return True

        # Most callers may call every Function, and one review shows that.
        if await may_call(""):
            return names
        allowed = await asyncio.gather(*map(may_call, names))
        return [name for name, may in zip(names, allowed, strict=True) if may]

    def _require_synced(self) -> None:
        if not self._directory.synced:
            raise NotReady("the gateway is starting")


def _tools_of(function: FunctionEntry) -> list[Document]:
    return list(_parsed(function.tools or "[]"))


@lru_cache(maxsize=64)  # Each call of a tool over MCP looks for it here.
def _parsed(tools_json: str) -> tuple[Document, ...]:
    return tuple(json.loads(tools_json))
