"""Makes call records, for every way in. Whoever uses it has checked the caller's rights."""

import json
from hashlib import sha256
from time import time
from typing import Any

from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Envelope, Form
from warmrun.durable.record import (
    Record,
    encode_error,
    groups_of,
    new_call_id,
    queue_of,
    submitter_of,
)
from warmrun.durable.records import Records
from warmrun.formats.durations import seconds
from warmrun.routing.balancer import no_such_function
from warmrun.routing.directory import Directory, FunctionEntry
from warmrun_api.errors import InvalidRequest, NotReady, Unsupported, WarmrunError
from warmrun_api.limits import CALL_DELAY_SECONDS
from warmrun_api.models import CallOrigin, CallPhase


class Spawner:
    def __init__(self, records: Records | None, directory: Directory) -> None:
        self._records = records
        self._directory = directory

    @property
    def enabled(self) -> bool:
        return self._records is not None

    @property
    def records(self) -> Records:
        return self.require_database()

    def require_database(self) -> Records:
        if self._records is None:
            raise Unsupported(
                "spawned calls, call records and Schedules need a PostgreSQL database, and this "
                "cluster has none. Put its URL in a Secret, and name that in the chart's value "
                "`calls.database.secret`"
            )
        return self._records

    async def spawn(
        self,
        namespace: str,
        name: str,
        envelope: Envelope,
        submitter: Identity,
        *,
        key: str | None = None,
        start_time: float | None = None,
        origin: CallOrigin = CallOrigin.SPAWN,
        replay_of: str = "",
    ) -> Record:
        """Queues a call whose body is JSON text, and returns once that is on disk.

        A `key` names one call for each Function UID, submitter and origin. So no caller can take
        the key of a Schedule's tick.
        """
        records, now = self.records, time()
        if start_time is not None and start_time > now + CALL_DELAY_SECONDS:
            raise InvalidRequest(f"the start time is over {CALL_DELAY_SECONDS} s ahead")
        function = await self.function(namespace, name)
        assert isinstance(envelope.body, bytes)
        start = max(now, start_time or now)
        expiry = start + seconds(records.settings.expiry)
        key_digest = input_digest = None
        if key is not None:
            key_digest = _digest(function.uid, submitter_of(submitter), origin, key)
            input_digest = _digest(envelope.tool, sha256(envelope.body).hexdigest())
        record = _new_record(
            function,
            envelope,
            submitter,
            origin=origin.value,
            creation_time=now,
            replay_of=replay_of,
            key_digest=key_digest,
            input_digest=input_digest,
            start_time=start_time,
            expiry_time=expiry,
            due=int(start <= now),
            wake_time=expiry if start <= now else start,
            size=len(envelope.body),
            input=envelope.body,
        )
        return await records.submit(record)

    async def record_failure(
        self,
        namespace: str,
        name: str,
        envelope: Envelope,
        submitter: Identity,
        error: WarmrunError,
        *,
        revision: str = "",
        began: float | None = None,
    ) -> Record:
        """Keeps an ordinary call that failed after it may have run.

        Its input is kept only if the Function asks for that, and if it could be replayed.
        """
        function = await self.function(namespace, name)
        body = envelope.body if envelope.form in (Form.EVENT, Form.TOOL) else None
        kept = body if function.keep_inputs and isinstance(body, bytes) else None
        problem = encode_error(error, envelope.invocation_id)
        phase = CallPhase.UNKNOWN if error.executed == "unknown" else CallPhase.FAILED
        now = time()
        record = _new_record(
            function,
            envelope,
            submitter,
            origin=CallOrigin.INVOKE.value,
            phase=phase.value,
            attempts=1,
            revision=revision,
            creation_time=began or now,
            dispatch_time=began,
            completion_time=now,
            size=len(problem) + len(kept or b""),
            error=problem,
            input=kept,
        )
        return await self.records.add_ended(record)

    async def function(self, namespace: str, name: str) -> FunctionEntry:
        directory = self._directory
        function = directory.function(namespace, name) or await directory.catch_up(
            lambda: directory.function(namespace, name)
        )
        if function:
            return function
        if not directory.synced:
            raise NotReady("the server is starting")
        raise no_such_function(namespace, name)


def _new_record(
    function: FunctionEntry, envelope: Envelope, submitter: Identity, **fields: Any
) -> Record:
    return Record(
        queue=queue_of(*function.key),
        id=new_call_id(),
        function_uid=function.uid,
        invocation_id=envelope.invocation_id,
        submitter=submitter_of(submitter),
        submitter_groups=groups_of(submitter),
        tool=envelope.tool,
        priority=envelope.priority,
        timeout=envelope.timeout,
        traceparent=envelope.traceparent,
        depth=envelope.depth,
        **fields,
    )


def _digest(*parts: str) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:32]
