"""Records ordinary calls that failed and may have run. It writes in the background."""

import asyncio
import logging
from time import time

from warmrun.common.masking import for_record
from warmrun.common.tasks import spawn
from warmrun.common.token_bucket import TokenBucket
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Call
from warmrun.durable.spawner import Spawner
from warmrun.routing.directory import Directory
from warmrun.security.authorizer import Authorizer
from warmrun.telemetry.metrics import counter
from warmrun_api import limits, metrics
from warmrun_api.errors import NotFound, WarmrunError

log = logging.getLogger(__name__)

_DROPPED = counter(metrics.DROPPED_FAILURE_RECORDS)
_ANONYMOUS = Identity("system:anonymous", "", ())
# Bounds what waits for a slow database. A record counts as its input, and this much for its error.
_WAITING_BYTES = 64 * 1024 * 1024
_ERROR_BYTES = 32 * 1024
_FLUSH_SECONDS = 2


class FailureRecorder:
    def __init__(self, spawner: Spawner, directory: Directory, authorizer: Authorizer) -> None:
        self._spawner, self._directory, self._authorizer = spawner, directory, authorizer
        self._allowances: dict[tuple[str, str], TokenBucket] = {}
        self._writes: set[asyncio.Task[None]] = set()
        self._waiting_bytes = 0
        directory.functions.subscribe(self._forget_deleted)

    def record(self, call: Call, function: str, error: WarmrunError, seconds: float) -> None:
        """Returns at once. The call failed `seconds` after it began."""
        key = call.target.namespace, function
        if not self._spawner.enabled or (entry := self._directory.function(*key)) is None:
            return
        if key not in self._allowances:
            per_second = limits.FAILURE_RECORDS_PER_MINUTE / 60
            self._allowances[key] = TokenBucket(per_second, limits.FAILURE_RECORD_BURST)
        envelope = call.envelope if entry.keep_inputs else call.envelope._replace(body=b"")
        size = _ERROR_BYTES + (len(envelope.body) if isinstance(envelope.body, bytes) else 0)
        if self._allowances[key].available() < 1:
            _DROPPED.labels("rate").inc()
        elif self._waiting_bytes + size > _WAITING_BYTES:
            _DROPPED.labels("database").inc()
        else:
            self._allowances[key].spend(1)
            self._waiting_bytes += size
            # A copy, since the error's own traceback holds the frames that hold the input.
            copy = for_record(error)
            failed = Call(call.target, envelope, function, call.token)
            write = spawn(self._write(failed, copy, time() - seconds, size))
            self._writes.add(write)
            write.add_done_callback(self._writes.discard)

    async def flush(self) -> None:
        if self._writes:
            await asyncio.wait(self._writes, timeout=_FLUSH_SECONDS)

    async def _write(self, call: Call, error: WarmrunError, began: float, size: int) -> None:
        namespace = call.target.namespace
        run = self._directory.run(namespace, call.target.uid)
        try:
            await self._spawner.record_failure(
                namespace,
                call.function,
                call.envelope,
                await self._caller(call.token),
                error,
                revision=run.revision if run else "",
                began=began,
            )
        except NotFound:
            pass  # The Function has been deleted.
        except WarmrunError as refusal:
            _DROPPED.labels("database").inc()
            about = {"namespace": namespace, "invocation_id": call.envelope.invocation_id}
            log.warning("A failed call left no record: %s", refusal, extra=about)
        finally:
            self._waiting_bytes -= size

    async def _caller(self, token: str) -> Identity:
        """A public web app's caller has no token, and another's may have expired by now."""
        try:
            return await self._authorizer.identify(token) if token else _ANONYMOUS
        except WarmrunError:
            return _ANONYMOUS

    def _forget_deleted(self, old: object, new: object) -> None:
        if new is None:
            for key in self._allowances.keys() - self._directory.functions.items.keys():
                del self._allowances[key]
