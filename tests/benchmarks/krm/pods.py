"""A small list on a cluster: a built-in and a warm Pod, beside the start of a Pod."""

from contextlib import closing
from functools import partial
from itertools import count

from tests.benchmarks.report import Row
from tests.benchmarks.rounds import milliseconds
from tests.cluster.harness.cluster import Cluster
from tests.krm.cluster.installation import installed_evaluator
from tests.krm.lists import config_map, resource, resource_list

ITEMS = [resource("Service", f"web-{index}", spec={"ports": [{"port": 80}]}) for index in range(5)]
TEXT = resource_list(ITEMS, config_map(namespace="prod"))


def measure(bench):
    with closing(Cluster(bench.folder)) as cluster, installed_evaluator(cluster) as evaluator:
        tags = (f"v{number}" for number in count())

        def new_image():
            """They all have one digest, so the node pulls only the first."""
            return evaluator.registry.push("public/cat", next(tags), "cat", ["/cat"])

        def call(image):
            return milliseconds(evaluator.porch.evaluate, image, TEXT)

        warm_image = new_image()
        call(warm_image)
        assert evaluator.porch.evaluate("set-namespace", TEXT).resource_list.count(b": prod") == 6
        [start] = bench.slow_samples(lambda: call(new_image()))
        builtin, warm = bench.rounds.samples(
            partial(call, "set-namespace"), partial(call, warm_image)
        )
    return [
        Row("Starting a Pod", "ms", start, "a built-in call", builtin, at_least=100),
        Row("Starting a Pod", "ms", start, "a call to a warm Pod", warm),
    ]
