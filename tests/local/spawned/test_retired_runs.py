"""What a Run with a spawned call outlasts, and what cuts it short."""

import asyncio

import pytest

from tests.support.objects import document
from tests.support.waiting import async_eventually
from warmrun.apps.local.runtimes import NAMESPACE
from warmrun.contracts.invoker import Call, Envelope
from warmrun.store.kinds import POD, SECRET
from warmrun_api import limits, names
from warmrun_api.errors import NotReady
from warmrun_api.resources import FUNCTION, RUN


@pytest.fixture(autouse=True)
def no_time_to_drain(monkeypatch):
    """An ordinary call would be cancelled at once."""
    monkeypatch.setattr(limits, "LONGEST_DRAIN_SECONDS", 0.001)


async def is_retired(pod, attempt):
    """Its owner has seen that it is deleted."""
    try:
        await pod.daemon.dispatcher.invoke(Call(attempt.target, Envelope(b"{}"), token="token"))
    except NotReady:
        return True
    return False


async def comes_to_be_gone(pod, attempt):
    async def gone():
        return attempt.target.uid not in await pod.runs()

    await async_eventually(gone)


async def test_a_call_outlasts_a_redeploy_and_its_run_goes_once_it_is_collected(pod, attempts):
    await pod.deploy(pool={"maxWorkers": 2})
    attempt, sending = await pod.hold(attempts, timeout=3600)
    await pod.deploy(revision=2)
    await async_eventually(lambda: is_retired(pod, attempt))
    await pod.runtimed.restart()

    assert (await pod.call(attempts, {})).output == b"2"
    pod.open("gate")
    assert (await sending).output == b"1"
    await asyncio.sleep(0.2)
    assert attempt.target.uid in await pod.runs()
    attempts.release(attempt)
    await comes_to_be_gone(pod, attempt)


async def test_an_uncollected_result_keeps_its_run_only_for_the_timeout(pod, attempts):
    await pod.deploy()
    await pod.call(attempts, {})
    attempt = await pod.reserve(attempts)
    outcome = await pod.send(attempts, attempt, {}, timeout=0.5)
    await pod.store.patch(FUNCTION, NAMESPACE, "work", {"spec": {"replicas": 0}})

    await comes_to_be_gone(pod, attempt)
    assert repr(await attempts.follow(attempt)) == repr(outcome)


@pytest.mark.parametrize("how", ["delete the Run", "cancel the Run", "delete the Function"])
async def test_what_cuts_a_call_short(pod, attempts, how):
    await pod.deploy(pool={"maxWorkers": 2})
    attempt, sending = await pod.hold(attempts, timeout=3600)
    run = RUN, NAMESPACE, attempt.target.name
    if how == "delete the Run":
        await pod.store.delete(*run)
    else:
        await pod.store.patch(FUNCTION, NAMESPACE, "work", {"spec": {"replicas": 0}})
        await async_eventually(lambda: is_retired(pod, attempt))
        if how == "cancel the Run":
            await pod.store.patch(*run, {"spec": {"cancelRequested": True}})
        else:
            await pod.store.delete(FUNCTION, NAMESPACE, "work")

    assert (await sending).code == "Cancelled"
    await comes_to_be_gone(pod, attempt)


async def evict(pod, grace):
    name = pod.pod.name
    await pod.store.patch(POD, NAMESPACE, name, {"metadata": {"finalizers": ["test.io/kubelet"]}})
    await pod.store.delete(POD, NAMESPACE, name)
    await pod.daemon.drain(grace)


async def test_an_evicted_pod_waits_until_the_result_is_collected(pod, attempts):
    await pod.deploy(pool={"maxWorkers": 2})
    attempt, sending = await pod.hold(attempts, timeout=3600)
    draining = asyncio.create_task(evict(pod, grace=3600))
    # No other Pod could take a successor, so the Function gives up the Run.
    await pod.store.patch(FUNCTION, NAMESPACE, "work", {"spec": {"replicas": 0}})
    await async_eventually(lambda: is_retired(pod, attempt))
    pod.open("gate")

    assert (await sending).output == b"1"
    await asyncio.sleep(0.2)
    assert not draining.done()
    attempts.release(attempt)
    await draining


async def test_an_evictions_grace_cuts_a_call_short(pod, attempts):
    await pod.deploy()
    _, sending = await pod.hold(attempts, timeout=3600)
    await evict(pod, grace=0.1)

    assert (await sending).code == "Cancelled"


async def test_a_restart_of_runtimed_that_cannot_read_a_secret_leaves_the_call_alone(pod, attempts):
    secret = document(
        SECRET, "key", {}, labels={f"{names.GRANT_LABEL_PREFIX}python": names.GRANT_LABEL_VALUE}
    )
    await pod.store.create(SECRET, NAMESPACE, secret | {"data": {"key": "eA=="}})
    await pod.deploy(
        env=[{"name": "KEY", "valueFrom": {"secretKeyRef": {"name": "key", "key": "key"}}}]
    )
    attempt, sending = await pod.hold(attempts)
    await pod.store.patch(SECRET, NAMESPACE, "key", {"data": {"key": None}})
    await pod.runtimed.restart()

    async def failed_to_load():
        run = (await pod.runs())[attempt.target.uid]
        return "could not be loaded again" in run["status"]["message"]

    await async_eventually(failed_to_load)
    pod.open("gate")
    assert (await sending).output == b"1"


async def test_a_run_does_not_count_as_idle_while_a_result_is_uncollected(pod, attempts):
    await pod.deploy()
    attempt = await pod.reserve(attempts)
    await pod.send(attempts, attempt, {}, timeout=3600)
    registration = pod.daemon.dispatcher._attempts[attempt.target.uid].registration

    async def is_idle():
        return not (await pod.executor.status(registration)).in_flight

    assert not await is_idle()
    attempts.release(attempt)
    await async_eventually(is_idle)
