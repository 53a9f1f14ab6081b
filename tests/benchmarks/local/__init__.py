"""The benchmarks of `krt dev`."""

import sys
import tempfile
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks import baselines
from tests.benchmarks.rounds import Rounds
from tests.benchmarks.wrk import Subject
from tests.support.local import LocalServer


@dataclass(frozen=True)
class Bench:
    rounds: Rounds
    folder: Path
    server: LocalServer
    floor: Subject

    @contextmanager
    def deployed(self, handler, server=None, module="handlers", **options):
        """A handler of a module in programs/, as `krt deploy` sets it up."""
        server = server or self.server
        client = server.client
        name = unique_name()
        counts = self.folder / name
        counts.mkdir()
        function = client.deploy(
            name,
            baselines.PROGRAMS / f"{module}.py",
            handler=f"{module}.{handler}",
            env={"COUNTS": str(counts)},
            **options,
        )

        def executions():
            return sum(
                int.from_bytes(file.read_bytes(), sys.byteorder) for file in counts.iterdir()
            )

        url = function.status.endpoint.url
        yield Subject(url, client.server.token, executions, pid=server.process.pid)
        client.delete(name)


def unique_name():
    return f"bench-{uuid.uuid4().hex[:8]}"


@contextmanager
def bench(rounds):
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder, "home")) as server,
        baselines.floor() as floor,
    ):
        yield Bench(rounds, Path(folder), server, floor)
