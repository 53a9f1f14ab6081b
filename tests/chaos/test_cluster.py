from contextlib import closing

from tests.chaos.cluster_site import FAULTS, LONG_FAULTS, UPGRADE, ClusterSite
from tests.chaos.faults import shuffled
from tests.chaos.report import judge
from tests.chaos.round import Round
from tests.cluster.harness.cluster import Cluster
from tests.cluster.harness.release import Release


def test_the_guarantees_hold_on_a_cluster(tmp_path, short, random):
    rounds, calls = ([FAULTS], 0) if short else ([FAULTS | LONG_FAULTS, FAULTS], 20_000)
    with closing(Cluster(tmp_path)) as cluster:
        release = Release(cluster)
        release.install()
        release.wait()
        site = ClusterSite(release)
        histories = [
            Round(site, random.random()).play([UPGRADE, *shuffled(faults, random)], calls)
            for faults in rounds
        ]
    judge(histories, site.recovery_seconds)
