from contextlib import closing

from tests.chaos.cluster_site import FAULTS, LONG_FAULTS, UPGRADE, ClusterSite
from tests.chaos.faults import shuffled
from tests.chaos.report import judge
from tests.chaos.round import Round
from tests.cluster.harness.cluster import Cluster
from tests.cluster.harness.release import Release


def test_the_guarantees_hold_on_a_cluster(tmp_path, short, random):
    faults, calls = (FAULTS, 0) if short else (FAULTS | LONG_FAULTS, 40_000)
    with closing(Cluster(tmp_path)) as cluster:
        release = Release(cluster)
        release.install()
        release.wait()
        site = ClusterSite(release)
        history = Round(site, random.random()).play([UPGRADE, *shuffled(faults, random)], calls)
    judge([history], site.recovery_seconds)
