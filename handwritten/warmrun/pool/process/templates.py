"""One template process for each Python environment that is in use."""

import asyncio
from collections import Counter
from collections.abc import Mapping

from warmrun.common.tasks import spawn
from warmrun.pool.process.template import Template


class Templates:
    def __init__(self, env: Mapping[str, str]) -> None:
        self._env = env
        self._running: dict[str, Template] = {}
        self._holds: Counter[str] = Counter()
        self._closing: set[asyncio.Task[None]] = set()

    def get(self, python: str) -> Template:
        """Starts the template if it has not run yet, or has died."""
        if python not in self._running or self._running[python].gone:
            self._close(python)
            self._running[python] = Template(python, self._env)
        return self._running[python]

    def hold(self, python: str) -> None:
        self._holds[python] += 1

    def release(self, python: str) -> None:
        self._holds[python] -= 1
        if not self._holds[python]:
            del self._holds[python]
            self._close(python)

    async def close(self) -> None:
        for python in list(self._running):
            self._close(python)
        await asyncio.gather(*self._closing)

    def _close(self, python: str) -> None:
        if template := self._running.pop(python, None):
            closing = spawn(template.close())
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
