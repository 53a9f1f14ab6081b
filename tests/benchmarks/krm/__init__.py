"""The benchmarks of KRM functions. `pods` needs the cluster of tests/cluster/run."""

import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.rounds import Rounds


class Bench(NamedTuple):
    rounds: Rounds
    folder: Path

    def slow_samples(self, *measurements):
        return replace(self.rounds, seconds=1).samples(*measurements)


@contextmanager
def bench(rounds):
    with tempfile.TemporaryDirectory() as folder:
        yield Bench(rounds, Path(folder))
