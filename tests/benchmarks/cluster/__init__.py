"""The benchmarks of the chart, with one gateway. Start them through tests/cluster/run."""

import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tests.benchmarks import baselines
from tests.benchmarks.rounds import Rounds
from tests.benchmarks.wrk import Subject
from tests.cluster.harness.caller import Caller, calling
from tests.cluster.harness.cluster import Cluster
from tests.cluster.harness.release import NAMESPACE, SMALL, Release
from tests.cluster.harness.workloads import Workloads
from warmrun import Client
from warmrun_api.resources import FUNCTION

SUM_COUNTS = """
import pathlib, sys
files = pathlib.Path(sys.argv[1]).iterdir()
print(sum(int.from_bytes(file.read_bytes(), sys.byteorder) for file in files))
"""


@dataclass(frozen=True)
class Bench:
    rounds: Rounds
    workloads: Workloads
    caller: Caller
    floor: Subject

    @contextmanager
    def deployed(self, handler):
        """A handler of programs/handlers.py, as `krt deploy` sets it up."""
        cluster, counts = self.workloads.cluster, f"/tmp/{handler}"
        [pod] = self.workloads.pods_of("python")
        cluster.execute(pod, "runtime", "mkdir", "-p", counts)
        with Client(context=cluster.context, namespace=NAMESPACE) as client:
            source, env = baselines.PROGRAMS / "handlers.py", {"COUNTS": counts}
            function = client.deploy(handler, source, handler=f"handlers.{handler}", env=env)

        def executions():
            return int(cluster.execute(pod, "runtime", "python", "-c", SUM_COUNTS, counts))

        host, port = self.caller.address
        path = urlsplit(function.status.endpoint.url).path
        yield Subject(f"https://{host}:{port}{path}", self.caller.token, executions)
        cluster.delete(FUNCTION, NAMESPACE, handler)


@contextmanager
def bench(rounds):
    with tempfile.TemporaryDirectory() as folder, closing(Cluster(Path(folder))) as cluster:
        single = {"resources": SMALL, "replicas": 1}
        release = Release(cluster, gateway=single, runtimes={"python": single, "bash": single})
        release.install()
        release.wait()
        with (
            closing(Workloads(release)) as workloads,
            calling(release) as caller,
            baselines.floor() as floor,
        ):
            yield Bench(rounds, workloads, caller, floor)
