"""The attempts of this Pod's Runs, with the capacity and the workspaces that they hold."""

from collections.abc import Callable
from functools import partial

from warmrun.common.capacity import Amounts, Ledger, requests_of
from warmrun.common.tasks import stop
from warmrun.contracts.runtime_server import Registration
from warmrun.runtimed.attempt import Attempt, Services, retry_while_away
from warmrun.runtimed.function_attempt import FunctionAttempt
from warmrun.runtimed.task_attempt import TaskAttempt
from warmrun.store.informer import Key
from warmrun.store.runs import key
from warmrun_api.models import Run


class Attempts:
    """`changed` is told of each Run whose attempt has news."""

    def __init__(
        self, services: Services, capacity: Amounts, changed: Callable[[Key], None]
    ) -> None:
        self._services, self._capacity, self._changed = services, capacity, changed
        self._ledger = Ledger()
        self.uids: dict[Key, str] = {}
        self.by_uid: dict[str, Attempt] = {}
        # Set once the Pod is being deleted.
        self.evicted = False

    def has_room_for(self, run: Run) -> bool:
        ledger, capacity = self._ledger, self._capacity
        if run.metadata.uid in ledger or not ledger.lacking(requests_of(run), capacity):
            return True
        return ledger.takes_update(run, capacity, shared=capacity)

    def hold(self, run: Run) -> None:
        self.uids[key(run)] = run.metadata.uid
        self._ledger.take(run)

    def free_capacity(self, run_uid: str) -> None:
        self._ledger.give_back(run_uid)

    def begin(self, run: Run, *, inherited: bool = False) -> None:
        """Begins the Run's current attempt, unless that has begun."""
        attempt = self.by_uid.get(run.metadata.uid)
        if attempt and attempt.number == run.status.attempt:
            attempt.update(run)
            return
        changed = partial(self._changed, key(run))
        self.by_uid[run.metadata.uid] = (
            FunctionAttempt(run, self._services, changed)
            if run.spec.mode.function
            else TaskAttempt(run, self._services, changed, inherited=inherited)
        )

    async def stop(self, run_uid: str, drain_seconds: float = 0) -> None:
        """Stops new calls, waits for those in flight, and unregisters. The workspace stays."""
        if attempt := self.by_uid.get(run_uid):
            await attempt.stop(drain_seconds)

    async def clean(self, run_uid: str, drain_seconds: float = 0) -> None:
        """Stops the Run, then deletes its workspace, then frees its capacity."""
        await self.stop(run_uid, drain_seconds)
        await self._services.workspaces.remove(run_uid)
        self.free_capacity(run_uid)

    async def release(self, run_key: Key, drain_seconds: float = 0) -> None:
        """Cleans up after the Run that is held under this name, if any, and forgets it."""
        if uid := self.uids.get(run_key):
            await self.clean(uid, drain_seconds)
            self.by_uid.pop(uid, None)
            del self.uids[run_key]

    def recheck(self) -> None:
        for attempt in self.by_uid.values():
            if isinstance(attempt, FunctionAttempt):
                attempt.recheck()

    async def abandon(self) -> None:
        """Stops watching, and leaves all else as it is for the next process to inherit."""
        await stop(attempt.task for attempt in self.by_uid.values())

    async def sweep(self) -> None:
        """Cleans up after Runs that ended or left while no owner was running."""
        for uid in self._services.workspaces.run_uids() - set(self.uids.values()):
            await retry_while_away(
                partial(self._services.server.unregister, Registration(uid, ""), 0)
            )
            await retry_while_away(partial(self._services.server.discard, uid))
            await self._services.workspaces.remove(uid)
