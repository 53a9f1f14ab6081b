from contextlib import closing

import pytest

from tests.cluster.harness.cluster import Cluster
from tests.krm.cluster.installation import installed_evaluator


@pytest.fixture(scope="session")
def evaluator(tmp_path_factory):
    with (
        closing(Cluster(tmp_path_factory.mktemp("cluster"))) as cluster,
        installed_evaluator(cluster) as evaluator,
    ):
        yield evaluator
