"""The routes of spawned calls and call records."""

from datetime import datetime

import orjson

from warmrun.common.invocation_ids import new_invocation_id
from warmrun.contracts.invoker import Envelope, Form
from warmrun.durable.record import Record, queue_of, submitter_of
from warmrun.durable.spawner import Spawner
from warmrun.gateway import json_text
from warmrun.gateway.http.exchange import Exchange
from warmrun.gateway.parameters import trace_context
from warmrun.routing.slots import Slots
from warmrun.security.authorizer import (
    Access,
    Authorizer,
    to_cancel_all_calls,
    to_invoke_function,
    to_read_all_calls,
)
from warmrun.store.interface import Document
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound, NotReplayable
from warmrun_api.handlers import CallsHandlers
from warmrun_api.limits import CALL_PAGE_ITEMS
from warmrun_api.models import CallPhase
from warmrun_api.routes import CALL_ID, SPAWN_FUNCTION, START_TIME


class Calls(CallsHandlers[Exchange]):
    def __init__(self, spawner: Spawner, slots: Slots, authorizer: Authorizer) -> None:
        self._spawner = spawner
        self._slots = slots
        self._authorizer = authorizer

    async def spawn_function(
        self,
        token: str,
        exchange: Exchange,
        *,
        namespace: str,
        name: str,
        invocation_id: str | None,
        timeout: float | None,
        priority: int | None,
        traceparent: str | None,
        tool: str | None,
        idempotency_key: str | None,
        start_time: str | None,
        depth: int | None,
    ) -> None:
        await self._authorizer.authorize(token, to_invoke_function(namespace, name))
        submitter = await self._authorizer.identify(token)
        # The slots bound the memory of inputs that wait for the disk.
        slots = self._slots.take((namespace, name), exchange.body_bytes())
        try:
            envelope = Envelope(
                json_text.checked_input(await exchange.body(), exchange.content_type),
                exchange.invocation_id,
                timeout or 0,
                priority or 0,
                trace_context(traceparent),
                Form.TOOL if tool else Form.EVENT,
                tool or "",
                depth=depth or 0,
            )
            start = _seconds_of(start_time) if start_time else None
            record = await self._spawner.spawn(
                namespace, name, envelope, submitter, key=idempotency_key, start_time=start
            )
        finally:
            self._slots.give_back((namespace, name), slots)
        exchange.invocation_id = record.invocation_id  # A key may name an earlier call.
        await exchange.reply(SPAWN_FUNCTION.status, orjson.dumps(record.document()))

    async def list_calls(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        phase: str | None,
        limit: int | None,
        continue_token: str | None,
    ) -> Document:
        submitter = await self._confined_to(token, to_read_all_calls(namespace, name))
        if continue_token and not (CALL_ID.pattern and CALL_ID.pattern.fullmatch(continue_token)):
            raise InvalidRequest("continue: is not the `metadata.continue` of a list")
        limit = min(limit or CALL_PAGE_ITEMS, CALL_PAGE_ITEMS)
        records = await self._spawner.records.page(
            queue_of(namespace, name),
            limit + 1,
            phases=phase.split(",") if phase else (),
            submitter=submitter,
            before=continue_token or None,
        )
        if not records:
            await self._spawner.function(namespace, name)  # A mistyped name is no empty list.
        more = {"continue": records[limit - 1].id} if len(records) > limit else {}
        return {"items": [record.document() for record in records[:limit]], "metadata": more}

    async def get_call(
        self,
        token: str,
        *,
        namespace: str,
        name: str,
        call_id: str,
        wait: float | None,
        with_input: bool | None,
    ) -> Document:
        submitter = await self._confined_to(token, to_read_all_calls(namespace, name))
        records, queue = self._spawner.records, queue_of(namespace, name)
        record = await records.wait(queue, call_id, wait or 0, submitter)
        if record and with_input:
            record = await records.get(queue, call_id, with_input=True)
        document = _found(record, name, call_id).document(with_input=bool(with_input))
        if document["phase"] == CallPhase.QUEUED and (obstacle := await records.obstacle(queue)):
            document["obstacle"] = obstacle
        return document

    async def cancel_call(self, token: str, *, namespace: str, name: str, call_id: str) -> Document:
        submitter = await self._confined_to(token, to_cancel_all_calls(namespace, name))
        records, queue = self._spawner.records, queue_of(namespace, name)
        _found(await records.get(queue, call_id), name, call_id, submitter)
        return _found(await records.cancel(queue, call_id), name, call_id).document()

    async def replay_call(
        self, token: str, *, namespace: str, name: str, call_id: str, idempotency_key: str | None
    ) -> Document:
        await self._authorizer.authorize(token, to_invoke_function(namespace, name))
        submitter = await self._confined_to(token, to_read_all_calls(namespace, name))
        stored = await self._spawner.records.get(
            queue_of(namespace, name), call_id, with_input=True
        )
        first = _found(stored, name, call_id, submitter)
        if not first.ended:
            raise NotReplayable(f"{call_id} is still {first.phase}. Wait for it, or cancel it")
        if first.input is None:
            raise NotReplayable(
                f"the input of {call_id} was not kept. Deploy the Function with --keep-inputs"
            )
        again = first._replace(invocation_id=new_invocation_id(), traceparent="", depth=0)
        caller = await self._authorizer.identify(token)
        record = await self._spawner.spawn(
            namespace, name, again.envelope(), caller, key=idempotency_key, replay_of=call_id
        )
        return record.document()

    async def _confined_to(self, token: str, to_all: Access) -> str | None:
        """The submitter whose records the caller may see, or None if it may see everyone's."""
        try:
            await self._authorizer.authorize(token, to_all)
        except Forbidden:
            to_call = to_invoke_function(to_all.namespace, to_all.name)
            await self._authorizer.authorize(token, to_call)
            return submitter_of(await self._authorizer.identify(token))
        return None


def _found(record: Record | None, name: str, call_id: str, submitter: str | None = None) -> Record:
    if record is None or submitter not in (None, record.submitter):
        raise NotFound(
            f"Function {name} has no record {call_id} that the caller may see. "
            "Records are deleted some time after their calls end"
        )
    return record


def _seconds_of(text: str) -> float:
    try:
        seconds = datetime.fromisoformat(text).timestamp()
    except ValueError as error:
        raise InvalidRequest(f"{START_TIME.wire} is no real time: {error}") from None
    return max(seconds, 0)
