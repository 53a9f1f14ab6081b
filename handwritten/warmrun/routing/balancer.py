"""Chooses the Run that takes a call."""

from functools import partial
from itertools import count
from time import monotonic

from warmrun.contracts.invoker import Call, Invoker, Reply, Stream, Target
from warmrun.routing.directory import Directory, RunEntry
from warmrun.routing.shares import Shares
from warmrun_api.errors import NotFound, NotReady, OwnerUnreachable, WarmrunError
from warmrun_api.limits import HOLD_SECONDS, WAKE_SECONDS

# A Run that says one of these is coming or going, so it is worth holding the call for a while.
_IN_TRANSIT = (NotReady, OwnerUnreachable, NotFound)
_FIRST_PAUSE_SECONDS = 0.01
_LONGEST_PAUSE_SECONDS = 0.5
# A Run that fails fast has nothing in flight, and would otherwise look like the best choice.
_TRIED_LAST_SECONDS = 1


class Balancer:
    """A Run counts as busy with a call from when it is sent until `release`."""

    def __init__(self, directory: Directory, invoker: Invoker) -> None:
        self._directory = directory
        self._invoker = invoker
        self._in_flight: dict[str, int] = {}
        self._shares = Shares(directory)
        self._turns = count()
        self._failed_at: dict[str, float] = {}

    async def to_run(self, call: Call) -> Reply | Stream:
        """Holds the call while the Run loads again after a restart."""
        try:
            return await self._send(call)
        except NotReady as error:
            refusal = error.with_traceback(None)
        find = partial(self._directory.run, call.target.namespace, call.target.uid)
        if await self._directory.catch_up(lambda: (run := find()) and run.reloading):
            deadline = monotonic() + HOLD_SECONDS
            while (run := find()) and (run.ready or run.reloading) and monotonic() < deadline:
                call.target = run.target
                try:
                    return await self._send(call)
                except NotReady as error:
                    refusal = error.with_traceback(None)
                await self._directory.change(_LONGEST_PAUSE_SECONDS)
        raise refusal

    async def to_function(self, call: Call) -> Reply | Stream:
        """Tries each Run, the least busy first, for as long as the call provably has not run.

        If every Run is in transit, it holds the call. Any other refusal goes to the caller.
        """
        namespace, name = call.target.namespace, call.function
        began = monotonic()
        pause = _FIRST_PAUSE_SECONDS
        cause = ""
        is_canary: bool | None = None
        while function := self._directory.function(namespace, name):
            refusal: WarmrunError | None = None
            runs = self._directory.serving(namespace, function)
            runs = self._best_first(runs or self._directory.loading(namespace, function))
            if function.canary_percent:
                is_canary = self._shares.draw(function) if is_canary is None else is_canary
                # The stable revision takes a call that the canary refuses, never the reverse.
                if is_canary:
                    runs = self._best_first(self._directory.canary(namespace, function)) + runs
            for run in runs:
                call.target = run.target
                try:
                    return await self._send(call)
                except _IN_TRANSIT as error:
                    cause = f": {error.detail}"
                except WarmrunError as error:
                    if error.executed != "no" or error.on_every_replica:
                        raise
                    if error.status >= 500:
                        self._note_failure(run)
                    refusal = refusal or error.with_traceback(None)
            if refusal:
                raise refusal
            if function.obstacle:
                raise NotReady(f"Function {name} has no Run to take the call: {function.obstacle}")
            limit = WAKE_SECONDS if function.queue else HOLD_SECONDS
            if monotonic() > began + limit:
                raise NotReady(
                    f"no Run of Function {name} took the call within the hold limit of "
                    f"{limit} s{cause}"
                )
            await self._directory.change(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        raise no_such_function(namespace, name)

    def release(self, target: Target) -> None:
        if others := self._in_flight.pop(target.uid) - 1:
            self._in_flight[target.uid] = others

    async def _send(self, call: Call) -> Reply | Stream:
        uid = call.target.uid
        self._in_flight[uid] = self._in_flight.get(uid, 0) + 1
        try:
            return await self._invoker.invoke(call)
        except BaseException:
            self.release(call.target)
            raise

    def _note_failure(self, run: RunEntry) -> None:
        now = monotonic()
        recent = {uid: at for uid, at in self._failed_at.items() if now - at < _TRIED_LAST_SECONDS}
        self._failed_at = recent | {run.target.uid: now}

    def _best_first(self, runs: list[RunEntry]) -> list[RunEntry]:
        if len(runs) < 2:
            return runs
        turn = next(self._turns) % len(runs)
        lately = monotonic() - _TRIED_LAST_SECONDS

        def cost(run: RunEntry) -> tuple[bool, int]:
            uid = run.target.uid
            return self._failed_at.get(uid, lately) > lately, self._in_flight.get(uid, 0)

        return sorted(runs[turn:] + runs[:turn], key=cost)


def no_such_function(namespace: str, name: str) -> NotFound:
    return NotFound(f"there is no Function {name} in namespace {namespace}")
