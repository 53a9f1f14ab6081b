"""Carries a handler's questions to the host, and the answers back."""

import asyncio
from collections.abc import Callable
from typing import Any

import orjson

from warmrun.common.tasks import spawn
from warmrun.pool.invocation import Invocation
from warmrun.pool.program import HostRefusal, HostRequest, Program


class HostCalls:
    """Those of one worker. `send` is given a call's number, and the head of its answer."""

    def __init__(self, program: Program, send: Callable[[int, bytes], object]) -> None:
        self._host = program.host
        self._send = send
        self._running: set[asyncio.Task[None]] = set()

    def start(
        self, call: Invocation | None, number: int, fields: dict[str, Any], content: bytes
    ) -> None:
        task = spawn(self._run(call, number, fields, content))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def _run(
        self, call: Invocation | None, number: int, fields: dict[str, Any], content: bytes
    ) -> None:
        answer = {"question": fields["question"]}
        try:
            if call is None or call.ended:
                raise HostRefusal("the invocation has ended")
            request = HostRequest(fields["capability"], fields["name"], content, call.caller)
            answer["value"] = await self._host(request)
        except Exception as error:
            answer["error"] = str(error)
        self._send(number, orjson.dumps(answer))
