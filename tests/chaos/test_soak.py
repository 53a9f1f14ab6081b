"""Memory and descriptors stay flat, whatever becomes of the calls."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random
from statistics import median_low
from typing import NamedTuple

import psutil

from tests.chaos import mixed_calls, soak_calls
from tests.chaos.connection import Connection
from tests.chaos.local_site import gateway_of
from tests.chaos.mixed_calls import POOL, make_call
from tests.support.local import LocalServer
from tests.support.runs import NS, function_when
from tests.support.waiting import eventually
from warmrun_api.names import FUNCTION_LABEL

KINDS = mixed_calls.KINDS + soak_calls.KINDS
LASTING = (mixed_calls.FUNCTIONS.keys() - {"fragile"}) | soak_calls.LASTING.keys()
CALLERS = 8
CALLS_PER_STAGE = 100_000
STAGES, SHORT_STAGES = 10, 2
# Under four bytes for each call between the halves. The smallest leak, one pointer, is eight.
GROWTH_BYTES = 2 * 1024 * 1024
NEW_CONNECTION_SHARE = 0.01


class Usage(NamedTuple):
    memory: int
    descriptors: int


def make_calls(gateway, kinds, count, seed):
    random, codes = Random(seed), Counter()
    with closing(Connection(gateway)) as private, closing(Connection(gateway, True)) as public:
        for kind in random.choices(kinds, [kind.share for kind in kinds], k=count):
            connection = public if kind.public else private
            make_call(connection, kind)
            codes[kind.code or "hung up"] += 1
            if not kind.code or random.random() < NEW_CONNECTION_SHARE:
                connection.close()
                codes["(connections closed)"] += 1
    return codes


def burst(gateway):
    with closing(Connection(gateway)) as connection:
        make_call(connection, soak_calls.BURST)


def scaled_size(server):
    """The Runs that `scaled` has, counting those that are still going."""
    return len(runs_of(server, "scaled"))


def runs_of(server, name):
    return server.api.list_runs(NS, label_selector=f"{FUNCTION_LABEL}={name}").items


def lasting_processes(server):
    """The server, its templates, and the processes of every Function that keeps its workers."""
    found = {"server": psutil.Process(server.process.pid)}
    for template in found["server"].children():
        found[f"template {template.pid}"] = template
    for name in LASTING:
        for run in runs_of(server, name):
            own = [each for each in server.descendants() if run.metadata.uid in each.cwd()]
            assert len(own) >= POOL["maxWorkers"], name
            found |= {f"{name} {process.pid}": process for process in own}
    return dict(sorted(found.items()))


def at_rest(processes):
    """What each process uses, once the server has seen to the last hang-up and crash."""
    usage = None
    while usage != (usage := {name: usage_of(each) for name, each in processes.items()}):
        time.sleep(1)
    return usage


def usage_of(process):
    memory = process.memory_full_info()
    return Usage(memory.rss + memory.swap, process.num_fds())


def growth_of(usages):
    """Memory swings by a few MiB between samples, so this compares the medians of two halves."""
    memory, descriptors = zip(*usages, strict=True)
    half = len(memory) // 2
    rise = median_low(memory[-half:]) - median_low(memory[:half])
    return Usage(rise, max(descriptors) - descriptors[0])


def test_memory_and_descriptors_stay_flat(tmp_path, short, random):
    stages = SHORT_STAGES if short else STAGES
    with LocalServer(tmp_path / "home") as server, ThreadPoolExecutor(CALLERS) as threads:
        mixed_calls.deploy(server)
        soak_calls.deploy(server)
        gateway, share = gateway_of(server), CALLS_PER_STAGE // CALLERS

        def stage(kinds=KINDS):
            list(threads.map(burst, [gateway] * CALLERS))
            assert scaled_size(server) > 1
            seeds = [random.random() for _ in range(CALLERS)]
            codes = sum(threads.map(partial(make_calls, gateway, kinds, share), seeds), Counter())
            eventually(lambda: not scaled_size(server), interval=0.2)
            return codes

        # Logs and caches fill up to their limits.
        stage(soak_calls.FILLING)
        stage()
        processes, codes = lasting_processes(server), Counter()
        samples = [at_rest(processes)]
        for _ in range(stages):
            codes += stage()
            samples.append(at_rest(processes))
            print(f"server: {samples[-1]['server']}", flush=True)
        function_when(server, "canaried", "Canary")  # Its trial went on to the end.

    print(f"{stages * CALLS_PER_STAGE:,} calls: {dict(codes.most_common())}\n")
    print("| process | memory at first, KiB | growth, KiB | descriptors at first | growth |")
    print("|---|--:|--:|--:|--:|")
    growths = {}
    for name, first in samples[0].items():
        growth = growths[name] = growth_of([sample[name] for sample in samples])
        kibibytes = f"{first.memory // 1024:,} | {growth.memory // 1024:,}"
        print(f"| {name} | {kibibytes} | {first.descriptors} | {growth.descriptors} |")
    assert not {n: g for n, g in growths.items() if g.memory > GROWTH_BYTES or g.descriptors}
