"""Home folders. Each Function has one, and a namespace's other Runs share one."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote, unquote

from warmrun.executor.folders import Trash
from warmrun_api import limits
from warmrun_api.errors import StoreUnavailable

# Given a namespace and a name.
FunctionExists = Callable[[str, str], Awaitable[bool]]


class Homes:
    def __init__(self, folder: Path, trash: Trash, function_exists: FunctionExists | None) -> None:
        """A server that cannot ask whether a Function exists goes by how long it has had no Run."""
        self._folder = folder
        self._trash = trash
        self._function_exists = function_exists
        self._users: Counter[Path] = Counter()
        self._last_use: dict[Path, float] = {}

    @asynccontextmanager
    async def using(self, namespace: str, function: str) -> AsyncIterator[dict[str, str]]:
        """Gives the variables that lead to the home."""
        home = self._folder / quote(f"{namespace}_{function}", safe="")
        (home / ".cache").mkdir(parents=True, exist_ok=True)
        self._users[home] += 1
        try:
            yield {"HOME": str(home), "XDG_CACHE_HOME": str(home / ".cache")}
        finally:
            self._users -= Counter([home])
            self._last_use[home] = time.monotonic()
            with suppress(StoreUnavailable):  # The next `collect` asks again.
                await self._collect(home)

    async def collect(self) -> None:
        for home in list(self._folder.glob("*")):
            await self._collect(home)

    async def _collect(self, home: Path) -> None:
        namespace, _, function = unquote(home.name).partition("_")
        if not function or home in self._users:
            return
        if self._function_exists:
            wanted = await self._function_exists(namespace, function)
        else:
            unused = time.monotonic() - self._last_use.setdefault(home, time.monotonic())
            wanted = unused < limits.UNUSED_HOME_SECONDS
        if not wanted and home not in self._users:
            self._last_use.pop(home, None)
            self._trash.put(home)
