"""Memory requests and limits, from `krt` and the SDK through a real `krt dev`."""

import pytest

from warmrun.formats.quantities import amount
from warmrun.sdk.errors import DeployFailed
from warmrun_api.errors import InvalidRequest, WorkerCrashed

LEAKY = """
import os, time

def handler(event):
    kept = b"x" * (event << 20)
    time.sleep(event)
    return os.getpid()
"""


@pytest.fixture
def leaky(tmp_path):
    (tmp_path / "app.py").write_text(LEAKY)
    return tmp_path / "app.py"


def test_a_function_that_leaks_fails_only_its_own_calls(server, name, leaky):
    client, neighbour = server.client, f"{name}-neighbour"
    client.deploy(neighbour, leaky)
    server.krt("deploy", name, leaky, "--memory", "64Mi", "--preload")
    before = client.invoke(neighbour, 0)
    with pytest.raises(WorkerCrashed, match=r"ran out of memory.*64 MiB") as raised:
        client.invoke(name, 80)
    assert raised.value.executed == "unknown"
    assert client.invoke(name, 0) != client.invoke(neighbour, 0) == before


def test_requests_count_against_the_machines_memory(server, name, leaky):
    client, second = server.client, f"{name}-second"
    offered = amount(client.api.get_runtime("default", "python").spec.capacity.resources["memory"])
    client.deploy(name, leaky, memory=offered * 2 // 3)
    with pytest.raises(DeployFailed, match=r"enough `memory` free. The Run asks for \d+ MiB"):
        client.deploy(second, leaky, memory=offered * 2 // 3)
    client.deploy(second, leaky, memory=offered * 2 // 3, memory_request="1Mi")
    client.delete(name)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"memory": "1GB"}, "such as 4 or 512Mi"),
        ({"memory": "512"}, "512 bytes, which no worker fits"),
        ({"memory": "1Gi", "memory_request": "2Gi"}, "above the limit of 1Gi"),
    ],
)
def test_a_senseless_size_is_refused(server, name, leaky, options, reason):
    with pytest.raises(InvalidRequest, match=reason):
        server.client.deploy(name, leaky, **options)
