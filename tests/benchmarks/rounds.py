"""Takes measurements in turns, so that the machine's moods fall on all of them alike."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import partial

from tests.benchmarks import wrk


@dataclass(frozen=True)
class Rounds:
    count: int
    seconds: int

    def loads(self, *subjects, connections, body=wrk.SMALL_BODY):
        """For each subject, the median of each figure."""
        for subject in subjects:
            wrk.load(subject, connections, 1, body)  # starts the workers that this load needs
        loads = [partial(wrk.load, each, connections, self.seconds, body) for each in subjects]
        return [wrk.Load.median(results) for results in interleaved(loads, self.count)]

    def samples(self, *measurements):
        """For each quick measurement, the median of many."""
        taken = interleaved(measurements, max(3, self.seconds) * self.count)
        return [statistics.median(results) for results in taken]


def interleaved(measurements, count):
    return zip(*([measure() for measure in measurements] for _ in range(count)), strict=True)


def milliseconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - began)


def python_start():
    return milliseconds(subprocess.check_call, [sys.executable, "-c", "import json"])
