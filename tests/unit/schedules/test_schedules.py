"""Rival dispatchers on a real store and real records, with a clock that the test sets."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.waiting import async_eventually
from warmrun.common.tasks import running
from warmrun.durable.records import Records
from warmrun.durable.schedules import Schedules
from warmrun.durable.spawner import Spawner
from warmrun.durable.sqlite import Sqlite
from warmrun.routing.directory import Directory
from warmrun.store import admission
from warmrun_api.errors import InvalidRequest, StoreUnavailable
from warmrun_api.models import Schedule
from warmrun_api.names import TRIGGER_ANNOTATION
from warmrun_api.resources import FUNCTION, SCHEDULE
from warmrun_api.settings import CallsSettings

QUEUE = "default/job"


class Site:
    """No Run takes the calls, so each stays queued until the test cancels it."""

    def __init__(self, store, records, directory):
        self.store, self.records, self.now = store, records, datetime.now(UTC)
        self.rivals = [
            Schedules(store, Spawner(records, directory), directory, lambda: self.now)
            for _ in range(3)
        ]

    async def create(self, kind, metadata=None, **spec):
        header = {"apiVersion": kind.api_version, "kind": kind.name}
        metadata = {"name": "job"} | (metadata or {})
        await self.store.create(kind, "default", header | {"metadata": metadata, "spec": spec})

    async def schedule(self, metadata=None, **spec):
        await self.create(SCHEDULE, metadata, **{"function": "job", "cron": "@yearly"} | spec)
        return await self.until(lambda status: status.state != "Pending")

    async def edit(self, **spec):
        edited = await self.store.patch(SCHEDULE, "default", "job", {"spec": spec})
        generation = edited["metadata"]["generation"]
        return await self.until(lambda status: status.observed_generation == generation)

    async def until(self, condition):
        async def reached():
            status = Schedule.model_validate(
                await self.store.get(SCHEDULE, "default", "job")
            ).status
            return not status.due_time and condition(status) and status

        return await async_eventually(reached)

    async def pass_ticks(self, count=1, late=timedelta()):
        first = (await self.until(lambda status: status.next_time)).next_time
        self.now = first.replace(year=first.year + count - 1) + late
        for rival in self.rivals:
            rival.queue.add(("default", "job"))
        return await self.until(lambda status: status.next_time > first)

    async def calls(self):
        return (await self.records.page(QUEUE, 100))[::-1]


@pytest.fixture
async def site(sqlite_store, tmp_path):
    records = Records(Sqlite(tmp_path / "calls.db"), CallsSettings())
    directory = Directory(sqlite_store)
    site = Site(sqlite_store, records, directory)
    await site.create(FUNCTION, runtime="python", handler="app.handler")
    ready, done = asyncio.Event(), asyncio.Event()

    async def serve():
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(records.running())
            loops = [each.run() for each in (directory.runs, directory.functions, *site.rivals)]
            await stack.enter_async_context(running(*loops))
            ready.set()
            await done.wait()

    serving = asyncio.create_task(serve())
    await ready.wait()
    yield site
    done.set()
    await serving


async def test_each_tick_gives_one_call(site):
    await site.schedule(overlap="Allow", input={"report": [1, 2]})
    for _ in range(5):
        status = await site.pass_ticks()
    calls = await site.calls()
    assert [call.id for call in calls] == status.active_calls
    assert (len(calls), status.last_time) == (5, site.now)
    last = await site.records.get(QUEUE, calls[-1].id, with_input=True)
    assert (last.input, last.origin) == (b'{"report":[1,2]}', "schedule")


async def test_a_tick_calls_the_tool_that_the_schedule_names(site):
    await site.schedule(tool="price")
    await site.pass_ticks()
    assert [call.tool for call in await site.calls()] == ["price"]


async def test_a_spawn_whose_status_was_not_saved_is_not_repeated(site, monkeypatch):
    await site.schedule(overlap="Allow")
    save, lost = site.store.patch_status, []

    async def failing(kind, namespace, name, patch):
        if "activeCalls" in patch["status"] and len(lost) < 5:
            lost.append(patch)
            raise StoreUnavailable("the store is away")
        return await save(kind, namespace, name, patch)

    monkeypatch.setattr(site.store, "patch_status", failing)
    status = await site.pass_ticks()
    assert len(lost) == 5
    assert [call.id for call in await site.calls()] == status.active_calls != []


async def test_a_tick_is_skipped_until_the_call_before_it_ends(site):
    await site.schedule()
    [first] = (await site.pass_ticks()).active_calls
    status = await site.pass_ticks()
    assert status.last_skip == f"{site.now:%Y}-01-01T00:00:00Z: an earlier call had not ended"
    await site.records.cancel(QUEUE, first)
    status = await site.until(lambda status: status.last_result)
    assert (status.last_call, status.last_result, status.active_calls) == (first, "Cancelled", [])
    await site.pass_ticks()
    assert len(await site.calls()) == 2


async def test_replace_cancels_the_call_before(site):
    await site.schedule(overlap="Replace")
    await site.pass_ticks()
    await site.pass_ticks()
    assert [call.phase for call in await site.calls()] == ["Cancelled", "Queued"]


async def test_missed_ticks_are_made_up_for_one_at_a_time(site):
    await site.schedule(missedTicks="All")
    status = await site.pass_ticks(3, late=timedelta(days=1))
    for count in (1, 2):
        assert len(await site.calls()) == count
        await site.records.cancel(QUEUE, status.active_calls[0])
        status = await site.until(lambda new, old=status: new.last_time > old.last_time)
    assert (len(await site.calls()), status.last_time.year) == (3, site.now.year)


async def test_ticks_that_pass_while_it_is_suspended_are_not_made_up_for(site):
    await site.schedule(missedTicks="All")
    status = await site.edit(suspend=True)
    assert (status.state, status.next_time) == ("Suspended", None)
    site.now += timedelta(days=1000)
    status = await site.edit(suspend=False)
    assert (status.state, status.next_time.year) == ("Active", site.now.year + 1)
    assert await site.calls() == []


async def test_a_new_rule_counts_from_now(site):
    await site.schedule()
    site.now = datetime(2100, 6, 1, 12, tzinfo=UTC)
    status = await site.edit(cron="0 9 * * *", timeZone="Asia/Tokyo")
    assert status.next_time == datetime(2100, 6, 2, tzinfo=UTC)
    assert status.rule == "At 09:00 every day (Asia/Tokyo)"
    assert await site.calls() == []


async def test_only_a_new_value_of_the_trigger_makes_a_call(site):
    await site.schedule({"annotations": {TRIGGER_ANNOTATION: "copied"}}, suspend=True)
    patch = {"metadata": {"annotations": {TRIGGER_ANNOTATION: "new"}}}
    await site.store.patch(SCHEDULE, "default", "job", patch)
    status = await site.until(lambda status: status.trigger == "new")
    assert [call.id for call in await site.calls()] == [status.triggered_call]


async def test_a_missing_function_shows_until_it_comes(site):
    assert (await site.schedule(function="later")).state == "NoFunction"
    assert "later" in (await site.pass_ticks()).last_skip
    await site.create(FUNCTION, {"name": "later"}, runtime="python", handler="app.handler")
    assert (await site.until(lambda status: status.state == "Active")).message is None


async def test_a_bad_rule_is_refused_or_else_shows_in_the_status(site, monkeypatch):
    await site.schedule()
    with pytest.raises(InvalidRequest, match="no time zone 'Paris'"):
        await site.edit(timeZone="Paris")
    monkeypatch.setattr(admission, "check_spec", lambda *_: None)  # As Kubernetes stores it.
    status = await site.edit(cron="0 25 * * *")
    assert (status.state, status.next_time) == ("Invalid", None)
    assert "bad hour" in status.message
