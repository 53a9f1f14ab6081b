"""Once sent, a call belongs to its Pod, and not to a connection."""

import asyncio
import json

import pytest

from tests.support.waiting import async_eventually
from warmrun.apps.local.runtimes import NAMESPACE
from warmrun.common.peers import GATEWAY_PEER
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Reply
from warmrun.contracts.spawned import CallAttempt
from warmrun.routing import attempts as attempts_module
from warmrun.transport.stream import service
from warmrun_api import limits
from warmrun_api.errors import Busy, ExecutionTimeout, Forbidden, InvalidOutput, Unsupported
from warmrun_api.resources import RUN


async def test_a_call_outlives_its_dispatcher_and_runtimed(pod, attempts):
    await pod.deploy()
    first, its_process = await pod.new_dispatcher()
    attempt, sending = await pod.hold(first)
    sending.cancel()
    await its_process.stop()

    following = asyncio.create_task(attempts.follow(CallAttempt.from_json(attempt.to_json())))
    await pod.runtimed.restart()
    assert not following.done()
    pod.open("gate")

    assert (await following).output == b"1"
    assert (await attempts.follow(attempt)).output == b"1", "it is kept until it is released"
    assert pod.began() == [attempt.id]


async def test_an_attempt_that_was_never_seen_never_runs(pod, attempts):
    await pod.deploy()
    frozen, _ = await pod.new_dispatcher()
    attempt = await pod.reserve(frozen)

    assert (await attempts.follow(attempt)).executed == "no"
    assert (await pod.send(frozen, attempt, {})).executed == "no"
    assert pod.began() == []
    assert isinstance(await pod.call(frozen, {}), Reply)


async def test_another_boot_refuses_the_send_and_does_not_know_what_ran(pod, attempts):
    await pod.deploy(pool={"maxWorkers": 4})
    unsent = await pod.reserve(attempts)
    _, sending = await pod.hold(attempts)
    await pod.server.restart()

    assert (await sending).executed == "unknown"
    assert isinstance(await pod.call(attempts, {}), Reply)
    refusal = await pod.send(attempts, unsent, {})
    assert (refusal.executed, "restarted" in refusal.detail) == ("no", True)
    assert (await attempts.follow(unsent)).executed == "unknown"


async def test_a_call_is_unknown_once_its_pod_is_silent_and_its_run_is_gone(
    pod, attempts, monkeypatch
):
    monkeypatch.setattr(attempts_module, "PEER_CONNECT_SECONDS", 0)
    await pod.deploy()
    attempt, sending = await pod.hold(attempts)
    await pod.runtimed.stop()
    await asyncio.sleep(0.3)
    assert not sending.done()

    await pod.store.delete(RUN, NAMESPACE, attempt.target.name)
    await pod.store.patch(RUN, NAMESPACE, attempt.target.name, {"metadata": {"finalizers": None}})
    assert (await sending).executed == "unknown"


@pytest.mark.parametrize(("limit", "value"), [("KEPT_RESULTS", 1), ("KEPT_RESULT_BYTES", 1)])
async def test_a_full_store_refuses_calls_until_a_result_is_released(
    pod, attempts, monkeypatch, limit, value
):
    monkeypatch.setattr(limits, limit, value)
    await pod.deploy(pool={"maxWorkers": 4})
    first, second = await pod.reserve(attempts), await pod.reserve(attempts)
    await pod.send(attempts, first, {})

    assert isinstance(await pod.send(attempts, second, {}), Busy)
    assert await attempts.reserve(NAMESPACE, "work", 1, wait=0.15) == []
    attempts.release(first)
    assert isinstance(await pod.call(attempts, {}), Reply)
    assert second.id not in pod.began()


async def test_a_result_that_nobody_collects_goes_and_is_not_taken_for_never_seen(
    pod, attempts, monkeypatch
):
    monkeypatch.setattr(limits, "KEPT_RESULT_SECONDS", 0)
    await pod.deploy()
    attempt = await pod.reserve(attempts)
    await pod.send(attempts, attempt, {})

    async def forgotten():
        outcome = await attempts.follow(attempt)
        return None if isinstance(outcome, Reply) else outcome

    assert (await async_eventually(forgotten)).executed == "unknown"


async def test_dispatchers_share_a_runs_room_and_leave_some_for_live_callers(pod, attempts):
    await pod.deploy(pool={"maxWorkers": 4})
    await pod.hold(attempts)
    other, _ = await pod.new_dispatcher()

    reserved = await other.reserve(NAMESPACE, "work", 10, wait=60)
    assert len(reserved) == 2
    assert await other.reserve(NAMESPACE, "work", 10, wait=0) == []
    other.give_back(reserved)
    assert len(await other.reserve(NAMESPACE, "work", 10, wait=60)) == 2


async def test_a_call_that_waits_behind_a_slow_one_is_handed_back(pod, attempts, monkeypatch):
    monkeypatch.setattr(limits, "SPAWNED_WAIT_SECONDS", 0)
    await pod.deploy(pool={"maxWorkers": 1})
    other, _ = await pod.new_dispatcher()
    late = await pod.reserve(other)
    await pod.hold(attempts)

    assert isinstance(await pod.send(other, late, {}), Busy)
    assert late.id not in pod.began()


async def test_cancelling_frees_the_worker_of_a_handler_that_does_not_stop(
    pod, attempts, monkeypatch
):
    monkeypatch.setattr(limits, "STOP_GRACE_SECONDS", 0.05)
    await pod.deploy(pool={"maxWorkers": 1})
    attempt, sending = await pod.hold(attempts, timeout=3600)

    assert (await attempts.cancel(attempt)).code == (await sending).code == "Cancelled"
    assert isinstance(await pod.call(attempts, {}), Reply)


async def test_a_call_has_its_own_timeout_its_submitter_and_one_output(pod, attempts):
    await pod.deploy(pool={"executionTimeout": "1h"})

    who = await pod.call(attempts, {"who": True}, submitter=Identity("ada"))
    assert json.loads(who.output)["username"] == "ada"
    assert (await pod.call(attempts, {"items": [1, {"a": 2}]})).output == b'[1,{"a":2}]'
    too_much = {"items": ["x" * (limits.OUTPUT_BYTES // 4)], "times": 4}
    assert isinstance(await pod.call(attempts, too_much), InvalidOutput)
    assert isinstance(await pod.call(attempts, {"gate": "shut"}, timeout=0.05), ExecutionTimeout)


async def test_only_a_dispatcher_may_send(pod, attempts):
    await pod.deploy()
    gateway, _ = await pod.new_dispatcher(GATEWAY_PEER)

    assert isinstance(await pod.send(gateway, await pod.reserve(attempts), {}), Forbidden)
    assert pod.began() == []


async def test_a_pod_without_the_feature_is_refused_by_name(pod, attempts, monkeypatch):
    await pod.deploy()
    monkeypatch.setattr(service, "OWN_FEATURES", frozenset())

    with pytest.raises(Unsupported, match="spawnedCalls"):
        await pod.reserve(attempts)
