"""Memory and descriptors stay flat, whatever becomes of the calls."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from statistics import median_low
from typing import NamedTuple

import psutil

from tests.chaos.connection import Connection
from tests.chaos.local_site import gateway_of
from tests.chaos.mixed_calls import FUNCTIONS, KINDS, POOL, deploy, make_call
from tests.support.local import LocalServer
from tests.support.runs import NS
from warmrun_api.names import FUNCTION_LABEL

CALLERS = 8
CALLS_PER_STAGE = 100_000
STAGES = 10
# Under four bytes for each call between the halves. The smallest leak, one pointer, is eight.
GROWTH_BYTES = 2 * 1024 * 1024
NEW_CONNECTION_SHARE = 0.01


class Usage(NamedTuple):
    memory: int
    descriptors: int


def make_calls(gateway, count, seed):
    random, codes = Random(seed), Counter()
    with closing(Connection(gateway)) as connection:
        for kind in random.choices(KINDS, [kind.share for kind in KINDS], k=count):
            make_call(connection, kind)
            codes[kind.code or "hung up"] += 1
            if not kind.code or random.random() < NEW_CONNECTION_SHARE:
                connection.close()
                codes["(connections closed)"] += 1
    return codes


def lasting_processes(server):
    """The server, its templates, and the workers of every Function but `fragile`."""
    found = {"server": psutil.Process(server.process.pid)}
    for template in found["server"].children():
        found[f"template {template.pid}"] = template
    for name in FUNCTIONS.keys() - {"fragile"}:
        runs = server.api.list_runs(NS, label_selector=f"{FUNCTION_LABEL}={name}").items
        for worker in server.descendants():
            if runs[0].metadata.uid in worker.cwd():
                found[f"{name} worker {worker.pid}"] = worker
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


def test_memory_and_descriptors_stay_flat(tmp_path, random):
    with LocalServer(tmp_path / "home") as server, ThreadPoolExecutor(CALLERS) as threads:
        deploy(server)
        gateway, share = gateway_of(server), CALLS_PER_STAGE // CALLERS

        def stage():
            seeds = [random.random() for _ in range(CALLERS)]
            return sum(threads.map(lambda seed: make_calls(gateway, share, seed), seeds), Counter())

        stage()  # Logs and caches fill up to their limits.
        processes, codes = lasting_processes(server), Counter()
        samples = [at_rest(processes)]
        for _ in range(STAGES):
            codes += stage()
            samples.append(at_rest(processes))
            print(f"server: {samples[-1]['server']}", flush=True)

    print(f"{STAGES * CALLS_PER_STAGE:,} calls: {dict(codes.most_common())}\n")
    print("| process | memory at first, KiB | growth, KiB | descriptors at first | growth |")
    print("|---|--:|--:|--:|--:|")
    growths = {}
    for name, first in samples[0].items():
        growth = growths[name] = growth_of([sample[name] for sample in samples])
        kibibytes = f"{first.memory // 1024:,} | {growth.memory // 1024:,}"
        print(f"| {name} | {kibibytes} | {first.descriptors} | {growth.descriptors} |")
    assert sum("worker" in name for name in growths) == (len(FUNCTIONS) - 1) * POOL["maxWorkers"]
    assert not {n: g for n, g in growths.items() if g.memory > GROWTH_BYTES or g.descriptors}
