import asyncio
import math
from contextlib import asynccontextmanager

import pytest

from tests.support.waiting import async_eventually
from warmrun.common.tasks import stop
from warmrun.runtimed import pacing
from warmrun.runtimed.cores import Cores, own_cpu_limit, server_cpu_limit
from warmrun.runtimed.pacing import Load, Pacer, Urgency


class TwoCores:
    count = 2

    def __init__(self, unused):
        self.unused = lambda: unused


class Loads:
    """Loads that last until they are told to end."""

    def __init__(self, pacer):
        self.pacer, self.begun, self.loads, self.tasks = pacer, [], {}, {}

    async def ask(self, names, urgency=Urgency.RESTORED, workers=1):
        for name in names:
            self.loads[name] = Load(urgency, workers)
            self.tasks[name] = asyncio.create_task(self._load(name))
        return await self.settled()

    async def end(self, name):
        await stop([self.tasks[name]])
        return await self.settled()

    async def settled(self):
        await asyncio.sleep(0.02)
        return "".join(self.begun)

    async def _load(self, name):
        async with self.pacer.turn(self.loads[name]):
            self.begun.append(name)
            await asyncio.Future()


@asynccontextmanager
async def paced(unused=0, turn_seconds=math.inf):
    loads = Loads(Pacer(TwoCores(unused), turn_seconds))
    yield loads
    await stop(loads.tasks.values())


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(pacing, "_TICK_SECONDS", 0.001)


async def test_each_core_takes_one_load_and_one_that_gives_up_takes_none():
    async with paced() as loads:
        assert await loads.ask("abcde") == "ab"
        assert await loads.end("c") == "ab"
        assert await loads.end("a") == "abd"


async def test_a_load_counts_for_each_of_its_workers():
    async with paced() as loads:
        assert await loads.ask("ab", workers=3) == "a"
        assert await loads.end("a") == "ab"


async def test_a_called_function_goes_first_and_then_a_new_one():
    async with paced() as loads:
        await loads.ask("abcde")
        await loads.ask("n", Urgency.NEW)
        for name in "de":
            loads.pacer.hurry(loads.loads[name])
        assert await loads.settled() == "abd"
        assert await loads.end("a") == "abde"
        await loads.end("d")
        assert await loads.end("e") == "abden"


async def test_loads_that_leave_the_cores_unused_let_others_begin_up_to_a_bound():
    async with paced(unused=2) as loads:
        await loads.ask("abcdefghijklmnopqrstuvwxyz")
        await async_eventually(lambda: len(loads.begun) == 16)
        assert len(await loads.settled()) == 16


async def test_loads_that_wait_for_one_another_cannot_deadlock_on_busy_cores():
    async with paced(turn_seconds=0.005) as loads:
        await loads.ask("abcdefg")
        await async_eventually(lambda: len(loads.begun) == 7)


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"cpu.max": "150000 100000\n"}, 1.5),
        ({"cpu.max": "max 100000\n"}, math.inf),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, math.inf),
        ({}, math.inf),
    ],
)
def test_a_containers_limit_is_read_from_its_cgroup(tmp_path, files, limit):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert own_cpu_limit(tmp_path) == limit


@pytest.mark.parametrize(
    ("limits", "cores"), [({"cpu": "500m"}, 0.5), ({"cpu": "4"}, 4), ({}, math.inf)]
)
def test_a_runtime_servers_limit_is_read_from_its_pod(limits, cores):
    containers = [{"resources": {"limits": limits}}, {"resources": {"limits": {"cpu": "9"}}}]
    assert server_cpu_limit({"spec": {"containers": containers}}) == cores
    assert Cores(cores).count == min(cores, Cores().count)
