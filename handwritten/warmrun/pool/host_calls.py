"""Carries a handler's questions to the host, and the answers back."""

import asyncio
import json
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from warmrun.common.tasks import spawn
from warmrun.contracts.invoker import BYTES, Reply
from warmrun.pool.program import HostRefusal, HostRequest, Origin, Program
from warmrun_api.errors import Busy, Internal, WarmrunError
from warmrun_api.limits import NESTED_CALLS_IN_FLIGHT

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Questions:
    """The open questions of one call, and when it last asked one or had one answered."""

    tasks: dict[int, asyncio.Task[None]] = field(default_factory=dict)
    changed: float = 0.0


class HostCalls:
    """Those of one process. `send` is given a call's number, and an answer's head and body."""

    def __init__(
        self,
        program: Program,
        send: Callable[[int, bytes, bytes], object],
        now: Callable[[], float],
    ) -> None:
        self._program = program
        self._send = send
        self._now = now
        self._calls: dict[int, _Questions] = {}

    def start(
        self, origin: Origin | None, number: int, fields: dict[str, Any], content: bytes
    ) -> None:
        """`origin` is None for a call that has ended."""
        question = fields["question"]
        if origin is None:
            self._answer(number, question, {"error": "the invocation has ended"})
            return
        questions = self._calls.setdefault(number, _Questions())
        if len(questions.tasks) >= NESTED_CALLS_IN_FLIGHT:
            limit = f"{NESTED_CALLS_IN_FLIGHT} answers from its host (nestedCallsInFlight)"
            self._answer(number, question, {"problem": Busy(f"the call awaits {limit}").problem()})
            return
        request = HostRequest(fields["capability"], fields["name"], content, origin, fields)
        questions.tasks[question] = spawn(self._run(questions, number, question, request))
        questions.changed = self._now()

    def withdraw(self, number: int, question: int) -> None:
        """The answer wakes any thread that still waits for it."""
        if (questions := self._calls.get(number)) and question in questions.tasks:
            questions.tasks.pop(question).cancel()
            self._answer(number, question, {"error": "the request was withdrawn"})

    def cancel(self, number: int) -> None:
        """The call is over, and so is all that it asked for."""
        if questions := self._calls.pop(number, None):
            for task in questions.tasks.values():
                task.cancel()

    def cancel_all(self) -> None:
        for number in list(self._calls):
            self.cancel(number)

    def waiting_since(self, number: int) -> float:
        """Infinity if the call is not waiting for its host."""
        questions = self._calls.get(number)
        return questions.changed if questions and questions.tasks else math.inf

    async def _run(
        self, questions: _Questions, number: int, question: int, request: HostRequest
    ) -> None:
        answer: dict[str, Any]
        body = b""
        try:
            value = await self._program.host(request)
            if isinstance(value, Reply):
                answer, body = {"bytes": value.content_type == BYTES}, value.output
            else:
                answer = {"value": value}
        except HostRefusal as refusal:
            answer = {"error": str(refusal)}
        except WarmrunError as error:
            answer = {"problem": error.problem()}
        except Exception as error:
            log.exception("A host call failed", extra=dict(self._program.about))
            answer = {"problem": Internal(f"the host failed: {error}").problem()}
        questions.tasks.pop(question, None)
        questions.changed = self._now()
        self._answer(number, question, answer, body)

    def _answer(
        self, number: int, question: int, answer: dict[str, Any], body: bytes = b""
    ) -> None:
        self._send(number, json.dumps(answer | {"question": question}).encode(), body)
