"""A router's waiting room and its measure of demand. The test plays the Runs and the controller."""

import asyncio
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.objects import function, function_run
from tests.support.waiting import async_eventually
from warmrun.common.tasks import running
from warmrun.contracts.invoker import Envelope, Reply
from warmrun.routing import balancer, traffic, waiting_room
from warmrun.routing.router import Router
from warmrun_api.errors import (
    ConnectionLost,
    HandlerError,
    InvalidInput,
    NotReady,
    QueueFull,
    QueueTimeout,
    WarmrunError,
)
from warmrun_api.names import FUNCTION_LABEL, REVISION_LABEL

KEY = ("default", "f")


class Rig:
    def __init__(self, replicas=0, **pool):
        self.router = Router(None, self, self)
        self.reports, self.calls, self.running = [], [], {}
        self._versions, self._pool = count(1), pool
        self.serve(replicas)
        self.load = self.router.reporter.loads[KEY]

    def serve(self, replicas, *, scales=True):
        """Each Run takes one call at a time, and three are the most."""
        directory, uids = self.router.directory, [f"run-{n}" for n in range(replicas)]
        for uid in uids:
            status = {"phase": "Ready", "concurrency": 1}
            directory.runs.remember(self.stored(function_run(uid), status))
        made = function("f", pool=self._pool, scaling={"maxReplicas": 3} if scales else None)
        runs = [{"uid": uid, "serving": True, "phase": "Ready", "revision": "r"} for uid in uids]
        directory.functions.remember(self.stored(made, {"runs": runs}))

    def stored(self, document, status):
        document["metadata"] |= {
            "namespace": "default",
            "uid": document["metadata"]["name"],
            "resourceVersion": str(next(self._versions)),
            "labels": {FUNCTION_LABEL: "f", REVISION_LABEL: "r"},
        }
        return document | {"status": status}

    async def call(self, name, priority=0):
        async def call():
            with self.router.admit(await self.router.function(*KEY), 0) as admission:
                return await admission.send(Envelope(b"", name, priority=priority), "")

        self.calls.append(task := asyncio.create_task(call()))
        await settled()
        return task

    async def invoke(self, call):
        name = call.envelope.invocation_id
        self.running[name] = call.target.uid, asyncio.Future()
        try:
            return await self.running[name][1]
        finally:
            del self.running[name]

    async def end(self, name, error=None):
        future = self.running[name][1]
        future.set_exception(error("")) if error else future.set_result(Reply(b""))
        await settled()

    async def report(self, report):
        self.reports.append(report)

    async def close(self):
        for call in self.calls:
            call.cancel()
        await asyncio.gather(*self.calls, return_exceptions=True)


async def settled():
    for _ in range(6):
        await asyncio.sleep(0)


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(traffic, "monotonic", lambda: now[0])
    return now


async def test_a_new_replica_takes_the_most_urgent_waiting_call():
    rig = Rig(1)
    for name, priority in (("first", 0), ("early", 0), ("urgent", 5), ("late", 0), ("last", 0)):
        await rig.call(name, priority)
    assert list(rig.running) == ["first"]
    rig.serve(2)
    await settled()
    assert rig.running["urgent"][0] == "run-1"
    await rig.end("first")
    assert list(rig.running) == ["urgent", "early"]
    rig.serve(3)  # No replica can come any more, so the Runs' own queues take the rest.
    await settled()
    assert len(rig.running) == 4
    await rig.close()


async def test_waiting_is_bounded_by_the_pools_queue_settings():
    rig = Rig(1, maxQueueSize=1, queueTimeout="50ms")
    calls = [await rig.call(str(number)) for number in range(5)]
    with pytest.raises(QueueFull, match="limit of 3 waiting"):
        await calls[4]
    with pytest.raises(QueueTimeout, match="50ms"):
        await calls[1]
    await rig.close()


async def test_waking_outlasts_the_queue_timeout_up_to_its_own_limit(monkeypatch):
    for module in (waiting_room, balancer):
        monkeypatch.setattr(module, "WAKE_SECONDS", 0.05)
    rig = Rig(0, queueTimeout="1ms", maxQueueSize=0)
    for call in [await rig.call("held"), await rig.call("waiting")]:
        with pytest.raises(NotReady, match=r"limit of 0\.05 s"):
            await call


async def test_a_first_call_is_reported_without_waiting_for_the_tick(monkeypatch):
    monkeypatch.setattr(traffic.limits, "TRAFFIC_REPORT_SECONDS", 3600)
    rig = Rig()
    async with running(rig.router.reporter.run()):
        await async_eventually(lambda: rig.reports)
        await rig.call("first")
        await async_eventually(lambda: rig.reports[-1].functions)
    assert rig.reports[-1].functions[0].demand > 0
    await rig.close()


async def test_the_call_that_wakes_a_function_never_goes_to_its_loading_canary():
    rig = Rig()
    directory = rig.router.directory
    directory.runs.remember(rig.stored(function_run("canary"), {"phase": "Running"}))
    runs = [{"uid": "canary", "serving": False, "phase": "Running", "revision": "r"}]
    status = {"revision": "r", "canary": {"percent": 0}, "runs": runs}
    directory.functions.remember(rig.stored(function("f", scaling={"minReplicas": 0}), status))
    await rig.call("first")
    assert not rig.running
    await rig.close()


async def test_demand_is_weighted_by_time_and_counts_waiting_calls(clock):
    rig = Rig(1)
    for name in "abc":
        await rig.call(name)
    clock[0] += 1
    await rig.end("a")
    await rig.end("b")
    clock[0] += 3
    assert rig.load.report().demand == (3 * 1 + 1 * 3) / 4
    await rig.close()


async def test_a_refused_call_counts_for_as_long_as_calls_take(clock):
    rig = Rig(3)
    for _ in range(50):
        rig.load.count("r", 2, 0)
    rig.load.report()
    await rig.call("refused")
    for _ in range(3):
        await rig.end("refused", QueueFull)
    clock[0] += 1
    assert rig.load.report().demand == pytest.approx(2, abs=0.01)
    await rig.close()


async def test_only_a_revisions_own_faults_count_as_its_failures():
    rig = Rig(1)
    for error in (None, HandlerError, InvalidInput, ConnectionLost):
        await rig.call("call")
        await rig.end("call", error)
    [(revision, tally)] = rig.load.report().tallies.items()
    assert (revision, tally.calls, tally.failures) == ("r", 3, 2)
    assert not rig.load.report().tallies
    await rig.close()


STEPS = st.one_of(
    st.tuples(st.just("call"), st.integers(0, 2)),
    st.tuples(st.just("hang up"), st.integers(0, 30)),
    st.tuples(st.just("end"), st.sampled_from([None, HandlerError, QueueFull, NotReady])),
    st.tuples(st.just("serve"), st.integers(0, 3)),
    st.tuples(st.just("stop scaling"), st.integers(0, 3)),
)


@settings(max_examples=100)
@given(st.lists(STEPS, max_size=30))
def test_counts_return_to_zero_after_any_mix_of_failures_and_hang_ups(steps):
    async def play():
        rig = Rig(maxQueueSize=2)
        loads = {rig.load}
        for number, (step, argument) in enumerate(steps):
            unanswered = [name for name, (_, reply) in rig.running.items() if not reply.done()]
            if step == "call":
                await rig.call(str(number), argument)
            elif step == "hang up" and rig.calls:
                # The next step comes before the call has noticed.
                rig.calls[argument % len(rig.calls)].cancel()
            elif step == "end" and unanswered:
                await rig.end(unanswered[0], argument)
            elif step in ("serve", "stop scaling"):
                rig.serve(argument, scales=step == "serve")
            loads.update(rig.router.reporter.loads.values())
        await rig.close()
        for call in rig.calls:
            assert call.cancelled() or isinstance(call.exception(), WarmrunError | None)
        assert {(load.calls, load.waiting) for load in loads} == {(0, 0)}
        assert not next(rig.router.rooms.collect()).samples

    asyncio.run(play())
