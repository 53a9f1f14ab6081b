"""What both databases must do alike."""

import asyncio
import random
from contextlib import closing, suppress

import orjson
import pytest

from tests.support.call_records import (
    ADA,
    BOB,
    QUEUE,
    UID,
    claim,
    complete,
    offering,
    queued,
    succeeded,
)
from tests.support.waiting import PATIENCE, async_eventually
from warmrun.contracts.invoker import BYTES, Reply
from warmrun.durable import queue as queue_module
from warmrun.durable.queue import UNHELD, Round, Settlement
from warmrun_api.errors import (
    Busy,
    Conflict,
    DatabaseUnavailable,
    HandlerError,
    IdempotencyKeyReused,
    QueueFull,
)
from warmrun_api.machines.call import CallEvent
from warmrun_api.models import CallRecord


@pytest.fixture
async def records(open_records):
    return await open_records()


async def ids(records, **filters):
    return [record.id for record in await records.page(QUEUE, 1000, **filters)]


async def test_a_record_comes_back_as_it_was_written(records, open_records):
    record = queued(b'"\\u0000 \xc3\xa9"', tool="t", priority=-(2**31), timeout=0.25, depth=3)
    await records.submit(record)
    assert await (await open_records()).get(QUEUE, record.id, with_input=True) == record
    assert await records.get("default/other", record.id) is None


async def test_a_result_keeps_all_of_its_reply(records):
    record, lease = await records.submit(queued()), await records.take(QUEUE)
    [running] = await claim(records, lease)
    reply = Reply(b'"AA=="', BYTES, {"k": "v"}, "two\nlines\0")
    await records.advance(QUEUE, lease, Round([Settlement(running, CallEvent.SUCCEEDED, reply)]))
    seen = CallRecord.model_validate_json(
        orjson.dumps((await records.get(QUEUE, record.id)).document())
    )
    assert (seen.phase, seen.attempts, seen.revision) == ("Succeeded", 1, "rev")
    assert (seen.output, seen.content_type) == ("AA==", BYTES)
    assert (seen.outputs, seen.logs) == (reply.outputs, reply.logs)


async def test_calls_are_claimed_once_by_priority_and_then_age(records):
    low, first, high, second = [await records.submit(queued(priority=p)) for p in (-1, 0, 5, 0)]
    lease = await records.take(QUEUE)
    claims = [await claim(records, lease, places) for places in (3, 3, 3)]
    assert [[each.id for each in some] for some in claims] == [
        [high.id, first.id, second.id],
        [low.id],
        [],
    ]
    stored = {each.id: each.placement for each in await records.running_calls(QUEUE)}
    assert stored[second.id] == "place-2"


async def test_a_call_waits_for_its_start_time(records):
    soon, later = queued(starts_in=0.05), queued(starts_in=3000)
    await asyncio.gather(records.submit(later), records.submit(soon))
    lease = await records.take(QUEUE)
    [claimed] = await async_eventually(lambda: claim(records, lease))
    assert claimed.id == soon.id and claimed.dispatch_time >= soon.wake_time
    assert not await claim(records, lease)


async def test_a_round_with_no_offers_tells_of_a_call_that_has_come_due(records):
    lease = await records.take(QUEUE)
    await records.submit(queued(starts_in=3000))
    assert not (await records.advance(QUEUE, lease, Round())).more
    await records.submit(queued(starts_in=-1))
    assert (await records.advance(QUEUE, lease, Round())).more


async def test_a_hurried_wait_answers_with_the_record_as_it_stands(records):
    record = await records.submit(queued())
    waiting = asyncio.create_task(records.wait(QUEUE, record.id, 1000))
    await records.get(QUEUE, record.id)
    records.hurry()
    assert (await asyncio.wait_for(waiting, PATIENCE)).phase == "Queued"


async def test_a_call_that_waits_too_long_expires_and_says_why(records):
    record, lease = await records.submit(queued(expires_in=-1)), await records.take(QUEUE)
    progress = await records.advance(QUEUE, lease, offering(1)._replace(obstacle="no Pod"))
    expired = await records.get(QUEUE, record.id)
    assert (progress.claimed, progress.active, expired.phase) == ([], 0, "Expired")
    assert expired.problem()["executed"] == "no" and "no Pod" in expired.problem()["detail"]


async def test_a_key_gives_one_call_however_many_send_it_at_once(open_records):
    programs = [await open_records(), await open_records()]
    keyed = [queued(key_digest="k", input_digest="i") for _ in range(20)]
    answers = await asyncio.gather(*(programs[n % 2].submit(r) for n, r in enumerate(keyed)))
    assert [*{answer.id for answer in answers}] == await ids(programs[0])


async def test_a_refusal_spares_the_writes_that_share_its_commit(records):
    first = await records.submit(queued(key_digest="k", input_digest="i"))
    clash, other = queued(key_digest="k", input_digest="j"), queued()
    answers = await asyncio.gather(*map(records.submit, (clash, other)), return_exceptions=True)
    assert isinstance(answers[0], IdempotencyKeyReused) and first.id in answers[0].detail
    assert await ids(records) == [other.id, first.id]


@pytest.mark.parametrize("limit", [{"max_queued": 3}, {"max_queued_bytes": 35}])
async def test_a_full_queue_refuses_until_a_call_ends(open_records, limit):
    records = await open_records(**limit)
    spawns = [records.submit(queued(b"1" * 10)) for _ in range(5)]
    answers = await asyncio.gather(*spawns, return_exceptions=True)
    assert [isinstance(each, QueueFull) for each in answers] == [False] * 3 + [True] * 2
    assert str(*limit.values()) in answers[-1].detail
    await records.submit(queued()._replace(queue="default/other"))
    await records.cancel(QUEUE, answers[0].id)
    await records.submit(queued(b"1" * 10))


@pytest.mark.parametrize("limit", [{"max_kept": 3}, {"max_kept_bytes": 3500}])
async def test_the_oldest_ended_records_go_first_and_no_others(open_records, limit):
    records = await open_records(**limit)
    waiting = await records.submit(queued(starts_in=3000))
    calls = [await records.submit(queued()) for _ in range(6)]
    await complete(records, await records.take(QUEUE), b"1" * 1000)
    assert await ids(records) == [each.id for each in (*calls[:2:-1], waiting)]


async def test_only_ended_records_past_their_retention_are_pruned(records, open_records):
    ended, waiting = await records.submit(queued()), await records.submit(queued())
    await records.cancel(QUEUE, ended.id)
    await records.prune()
    assert len(await ids(records)) == 2
    await (await open_records(retention="1ns")).prune()
    assert await ids(records) == [waiting.id]


async def test_a_stale_lease_can_neither_settle_nor_claim(records):
    record, _ = await records.submit(queued()), await records.submit(queued())
    stale = await records.take(QUEUE)
    [running] = await claim(records, stale, 1)
    assert await records.take(QUEUE) is None and await records.unheld() == []
    await records.take(QUEUE, force=True)
    for work in (Round([succeeded(running)]), offering(1)):
        with pytest.raises(Conflict):
            await records.advance(QUEUE, stale, work)
    assert await ids(records, phases=["Running"]) == [record.id]


async def test_a_lease_that_ran_out_or_was_released_can_be_taken(records, monkeypatch):
    await records.submit(queued())
    await records.release(QUEUE, await records.take(QUEUE))
    monkeypatch.setattr(queue_module, "DISPATCHER_LEASE_SECONDS", 0)
    for _ in range(2):
        assert await records.unheld() == [QUEUE] and await records.take(QUEUE)


async def test_a_settlement_counts_once_and_only_for_its_own_try(records):
    record, lease = await records.submit(queued()), await records.take(QUEUE)
    [first] = await claim(records, lease)
    refused = Round([Settlement(first, CallEvent.REFUSED, Busy("later"))])
    await records.advance(QUEUE, lease, refused)
    [second] = await claim(records, lease)
    assert (second.sends, second.attempts) == (2, 1)
    for work in (refused, Round([succeeded(second)]), Round([succeeded(second, b"3")])):
        progress = await records.advance(QUEUE, lease, work)
    done = await records.get(QUEUE, record.id)
    assert (progress.active, done.error, done.result[-1:]) == (0, None, b"2")


async def test_a_cancelled_call_is_not_tried_again_but_may_still_succeed(records):
    await asyncio.gather(records.submit(queued()), records.submit(queued()))
    lease = await records.take(QUEUE)
    failing, lucky = await claim(records, lease)
    for record in (failing, lucky):
        assert (await records.cancel(QUEUE, record.id)).phase == "Running"
    retry = Settlement(failing, CallEvent.RETRIED, HandlerError("boom"))
    await records.advance(QUEUE, lease, Round([retry, succeeded(lucky)]))
    cancelled = await records.get(QUEUE, failing.id)
    assert (cancelled.phase, cancelled.problem()["executed"]) == ("Cancelled", "unknown")
    assert (await records.cancel(QUEUE, lucky.id)).phase == "Succeeded"


async def test_calls_of_a_deleted_function_never_go_to_its_namesake(records):
    old, new = await records.submit(queued(function_uid="gone")), await records.submit(queued())
    progress = await records.advance(QUEUE, await records.take(QUEUE), offering(2))
    assert [each.id for each in progress.claimed] == [new.id] and progress.strays
    await records.cancel_deleted(QUEUE, "gone")
    assert await ids(records, phases=["Cancelled"]) == [old.id]


async def test_pages_are_newest_first_and_can_be_filtered(records):
    made = [await records.submit(queued(submitter=[ADA, BOB][n % 2])) for n in range(6)]
    newest = [record.id for record in reversed(made)]
    await claim(records, await records.take(QUEUE), 1)
    await records.cancel(QUEUE, made[3].id)
    assert [each.id for each in await records.page(QUEUE, 2, before=newest[1])] == newest[2:4]
    assert await ids(records, submitter=BOB) == newest[::2]
    assert await ids(records, phases=["Running", "Cancelled"]) == [made[3].id, made[0].id]
    assert await ids(records, phases=["Running", "Cancelled"], submitter=ADA) == [made[0].id]


async def test_waiters_and_dispatchers_are_told(records, open_records, engine):
    other = await open_records() if engine == "postgres" else records
    called = asyncio.Event()
    with other.listening(UNHELD, lambda _: called.set()):
        calls = await asyncio.gather(*(records.submit(queued()) for _ in range(100)))
        await asyncio.wait_for(called.wait(), PATIENCE)
    assert (await other.wait(QUEUE, calls[0].id, 0.01)).phase == "Queued"
    assert await other.wait(QUEUE, calls[0].id, 1000, submitter=BOB) is None
    waits = asyncio.gather(*(other.wait(QUEUE, call.id, 1000) for call in calls))
    lease = await records.take(QUEUE)
    claimed = await claim(records, lease)
    await other.get(QUEUE, calls[0].id)  # The waiters' first reads are then over.
    await records.advance(QUEUE, lease, Round([*map(succeeded, claimed)]))
    assert {each.phase for each in await asyncio.wait_for(waits, PATIENCE)} == {"Succeeded"}


async def test_the_counts_stay_true_through_any_mix_of_changes(open_records, database):
    records, chance = await open_records(max_kept=20, max_queued=30), random.Random(1)
    lease, known = await records.take(QUEUE), []

    async def submit():
        with suppress(QueueFull):
            known.append(await records.submit(queued(b"1" * chance.randint(1, 50))))

    async def cancel():
        await records.cancel(QUEUE, chance.choice(known).id)

    async def dispatch():
        failure = HandlerError("x" * chance.randint(1, 50))
        endings = [(CallEvent.REFUSED, Busy("no")), (CallEvent.SUCCEEDED, Reply(b"22"))]
        endings += [(CallEvent.RETRIED, failure), (CallEvent.FAILED, failure)]
        claimed = await claim(records, lease, 3)
        ended = [Settlement(each, *chance.choice(endings)) for each in claimed]
        await records.advance(QUEUE, lease, Round(ended, function_uid=UID))

    await submit()
    for _ in range(30):
        steps = chance.choices([submit, cancel, dispatch], [3, 1, 2], k=10)
        await asyncio.gather(*(step() for step in steps))
    with closing(database().connect()) as connection:
        [counts] = connection.execute(
            "SELECT active, active_bytes, kept, kept_bytes FROM call_queues"
        )
        rows = connection.execute("SELECT completion_time, error, result, input FROM calls")
    active, kept = [], []
    for completion_time, *blobs in rows:
        (kept if completion_time else active).append(sum(len(blob or b"") for blob in blobs))
    assert counts == (len(active), sum(active), 20, sum(kept)) and len(kept) == 20


async def test_the_tables_of_a_later_release_are_refused(records, open_records, database):
    await records.submit(queued())
    with closing(database().connect()) as connection:
        connection.execute("UPDATE calls_version SET version_num = 'v999'")
    with pytest.raises(DatabaseUnavailable, match=r"v999.*Upgrade warmrun"):
        await (await open_records()).submit(queued())
