"""Chooses the Run that takes a call."""

from collections import Counter
from itertools import count
from time import monotonic

from warmrun.contracts.invoker import Call, Invoker, Reply, Stream, Target
from warmrun.routing.directory import Directory, RunEntry
from warmrun_api.errors import NotFound, NotReady, OwnerUnreachable, WarmrunError
from warmrun_api.limits import HOLD_SECONDS

# These prove that the call did not run, and that another Run or a later moment may do better.
_TURNED_AWAY = (NotReady, OwnerUnreachable, NotFound)
_FIRST_PAUSE_SECONDS = 0.01
_LONGEST_PAUSE_SECONDS = 0.5


class Balancer:
    """A Run counts as busy with a call from when it is sent until `release`."""

    def __init__(self, directory: Directory, invoker: Invoker) -> None:
        self._directory = directory
        self._invoker = invoker
        self._in_flight: Counter[str] = Counter()
        self._turns = count()

    async def to_run(self, call: Call) -> Reply | Stream:
        self._in_flight[call.target.uid] += 1
        try:
            return await self._invoker.invoke(call)
        except BaseException:
            self.release(call.target)
            raise

    async def to_function(self, call: Call) -> Reply | Stream:
        """Tries the least busy Run first, and holds the call while every Run turns it away."""
        namespace, name = call.target.namespace, call.function
        deadline = monotonic() + HOLD_SECONDS
        pause = _FIRST_PAUSE_SECONDS
        refusal: WarmrunError | None = None
        while function := self._directory.function(namespace, name):
            for run in self._least_busy_first(self._directory.serving(namespace, function)):
                call.target = run.target
                try:
                    return await self.to_run(call)
                except _TURNED_AWAY as error:
                    refusal = error
            if function.obstacle:
                raise NotReady(f"Function {name} has no Run to take the call: {function.obstacle}")
            if monotonic() > deadline:
                cause = f": {refusal.detail}" if refusal else ""
                raise NotReady(
                    f"no Run of Function {name} took the call within the hold limit of "
                    f"{HOLD_SECONDS} s{cause}"
                )
            await self._directory.change(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        raise no_such_function(namespace, name)

    def release(self, target: Target) -> None:
        if others := self._in_flight.pop(target.uid) - 1:
            self._in_flight[target.uid] = others

    def _least_busy_first(self, runs: list[RunEntry]) -> list[RunEntry]:
        if len(runs) < 2:
            return runs
        turn = next(self._turns) % len(runs)
        return sorted(runs[turn:] + runs[:turn], key=lambda run: self._in_flight[run.target.uid])


def no_such_function(namespace: str, name: str) -> NotFound:
    return NotFound(f"there is no Function {name} in namespace {namespace}")
