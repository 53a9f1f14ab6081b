"""A Run's memory limit, with real workers that really allocate."""

import asyncio
import subprocess
import sys

import psutil
import pytest

from tests.local.executor.harness import PID, has_exited
from tests.support.waiting import async_eventually
from warmrun.pool.process.usage import Meter
from warmrun_api.errors import InvalidRequest, WorkerCrashed

MIB = 2**20
LIMIT = {"memory": "64Mi"}
EVALUATING = """
    import os, subprocess, sys, time

    kept = []

    def leak(mib):
        kept.append(b"x" * (mib << 20))

    def handler(code):
        eval(code)
        return os.getpid()
"""
WITH_WEIGHTS = EVALUATING + "\n    leak(40)\n"
HOARDER = "import time; kept = b'x' * (80 << 20); time.sleep(600)"


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr("warmrun_api.limits.MEMORY_CHECK_MILLIS", 20)


@pytest.mark.parametrize("options", [LIMIT, LIMIT | {"preload": True}], ids=["plain", "preloaded"])
async def test_a_leak_costs_only_the_worker_that_leaks(python, options):
    neighbour = await python.deploy(PID, options=LIMIT)
    leaky = await python.deploy(EVALUATING, {"min_workers": 2, "max_workers": 2}, options=options)
    before = await neighbour()
    sibling = await leaky.start(
        "[time.sleep(0.005) for _ in iter(lambda: os.path.exists('go'), 1)]"
    )
    with pytest.raises(WorkerCrashed, match=r"out of memory: .* \d+ MiB, .* limit is 64 MiB"):
        await leaky("leak(80), time.sleep(600)")
    (leaky.folder / "go").touch()
    await sibling
    await leaky("None")
    assert await neighbour() == before
    metrics = await leaky.metrics()
    assert (metrics.memory_kills, metrics.memory_limit_bytes) == (1, 64 * MIB)
    assert 0 < metrics.memory_bytes < 64 * MIB


async def test_a_daemon_counts_against_the_worker_that_started_it(python):
    function = await python.deploy(EVALUATING, options=LIMIT)
    start = f'os.system(f"""setsid -f {{sys.executable}} -c "{HOARDER}" """), time.sleep(600)'
    with pytest.raises(WorkerCrashed, match="out of memory"):
        await function(start)


async def test_shared_pages_count_once(python):
    options = {"memory": "96Mi", "preload": True}
    function = await python.deploy(WITH_WEIGHTS, {"min_workers": 4}, options=options)
    pids = set(await asyncio.gather(*(function("time.sleep(0.1)") for _ in range(4))))
    assert sum(psutil.Process(pid).memory_info().rss for pid in pids) > 160 * MIB
    metrics = await function.metrics()
    assert metrics.memory_kills == 0 and 40 * MIB < metrics.memory_bytes < 96 * MIB


async def test_a_pool_does_not_grow_past_its_limit(python):
    function = await python.deploy(WITH_WEIGHTS, {"min_workers": 1}, options={"memory": "80Mi"})
    assert len(set(await asyncio.gather(*(function("time.sleep(0.05)") for _ in range(3))))) == 1
    assert (await function.metrics()).startups == {"ready": 1}
    (said,) = await function.logs()
    assert "no further worker starts" in said.message


@pytest.mark.parametrize("preload", [False, True])
@pytest.mark.parametrize("after", ["", "time.sleep(600)"], ids=["quick", "slow"])
async def test_a_handler_that_does_not_fit_fails_to_load(python, preload, after):
    source = f"{EVALUATING}\n    leak(80)\n    {after}"
    with pytest.raises(InvalidRequest, match=r"ran out of memory.* limit is 64 MiB"):
        await python.deploy(source, options=LIMIT | {"preload": preload})


async def test_an_idle_worker_is_checked_too(python):
    function = await python.deploy(EVALUATING, options=LIMIT)
    pid = await function("__import__('threading').Timer(0.05, leak, [80]).start()")
    await async_eventually(lambda: has_exited(pid))
    assert await function("None") != pid


async def test_a_pool_with_no_limit_is_measured_and_left_alone(python):
    function = await python.deploy(EVALUATING)
    await function("leak(80)")
    metrics = await function.metrics()
    assert metrics.memory_bytes > 80 * MIB and metrics.memory_limit_bytes == 0


def test_a_system_that_hides_shared_pages_still_has_them_counted_once(monkeypatch):
    def refuse(process):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil.Process, "memory_full_info", refuse)
    forking = "import os; kept = b'x' * (40 << 20); os.fork(); print(flush=True); os.read(0, 1)"
    with subprocess.Popen(
        [sys.executable, "-c", forking],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as parent:
        parent.stdout.read(2)
        (sizes,) = Meter().read([frozenset([parent.pid])])
    assert 40 * MIB < sizes[parent.pid] < 70 * MIB
