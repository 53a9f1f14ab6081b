"""Carries a handler's questions to the host, and the answers back."""

import asyncio
from typing import Any

import orjson

from warmrun.common.tasks import spawn
from warmrun.pool.invocation import Invocation
from warmrun.pool.process.channel import Link
from warmrun.pool.program import HostRefusal, HostRequest, Program
from warmrun.worker.frames import Frame, Kind


class Errands:
    def __init__(self, program: Program, link: Link) -> None:
        self._host = program.host
        self._link = link
        self._running: set[asyncio.Task[None]] = set()

    def start(self, call: Invocation | None, frame: Frame) -> None:
        _, number, head, content = frame
        errand = spawn(self._run(call, number, orjson.loads(head), content))
        self._running.add(errand)
        errand.add_done_callback(self._running.discard)

    def cancel(self) -> None:
        for errand in self._running:
            errand.cancel()

    async def _run(
        self, call: Invocation | None, number: int, fields: dict[str, Any], content: bytes
    ) -> None:
        answer = {"question": fields.get("question")}
        try:
            if call is None or call.ended:
                raise HostRefusal("the invocation has ended")
            request = HostRequest(fields["capability"], fields["name"], content, call.caller)
            answer["value"] = await self._host(request)
        except Exception as error:
            answer["error"] = str(error)
        self._link.send(Kind.ANSWER, number, orjson.dumps(answer))
