"""A streamed input, through the gateway, runtimed and the Runtime Server."""

import io
import queue

from tests.cluster.harness.release import NAMESPACE
from warmrun import Client
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun_api.features import Feature
from warmrun_api.resources import RUN

SOURCE = """
def handler(stream):
    if hasattr(stream, "read"):
        return sum(map(len, stream))
    return (2 * item for item in stream)
"""


def test_bytes_and_items_stream_and_the_pod_says_that_they_can(cluster, release, tmp_path, name):
    (tmp_path / "app.py").write_text(SOURCE)
    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        function = client.deploy(name, tmp_path / "app.py")
        try:
            assert client.invoke(name, io.BytesIO(bytes(2**25))) == 2**25

            inputs, doubled = queue.Queue(), []
            inputs.put(1)
            for item in client.stream(name, iter(inputs.get, 8)):
                doubled.append(item)
                inputs.put(item)
            assert doubled == [2, 4, 8]

            run = cluster.get(RUN, NAMESPACE, function.status.runs[0].name)
            pod = cluster.get(POD, NAMESPACE, run["status"]["assignedPod"])
            assert RuntimePod.parse(pod).features == set(Feature) - {Feature.ISOLATION}
        finally:
            client.delete(name)
