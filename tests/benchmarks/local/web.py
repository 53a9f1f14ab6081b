"""A FastAPI app, beside the same app on uvicorn. Both are called over TLS."""

from tests.benchmarks import baselines
from tests.benchmarks.local import unique_name
from tests.benchmarks.report import Row
from tests.benchmarks.wrk import Subject


def measure(bench):
    client, name = bench.server.client, unique_name()
    function = client.deploy(name, baselines.PROGRAMS / "fastapi_app.py")
    app = Subject(function.status.web_url, client.server.token, pid=bench.server.process.pid)
    with baselines.over_tls("fastapi_app:app") as peer:
        ours, theirs = bench.rounds.loads(app, peer, connections=1)
        yield Row("FastAPI, p50", "µs", ours.p50, "uvicorn", theirs.p50)
        ours, theirs = bench.rounds.loads(app, peer, connections=32)
        yield Row.of_rates("FastAPI, throughput", ours, "uvicorn", theirs, at_least=0.8)
    client.delete(name)
