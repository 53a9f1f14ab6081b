from contextlib import closing

from tests.chaos.cluster_site import FAULTS, LONG_FAULTS, UPGRADE, ClusterSite
from tests.chaos.faults import shuffled
from tests.chaos.partition import cut_off_node
from tests.chaos.report import judge
from tests.chaos.round import Round
from tests.cluster.harness.cluster import Cluster
from tests.cluster.harness.release import HOME, SMALL, Release
from tests.support.postgres import PostgresServer
from warmrun_api.limits import PEER_SILENCE_SECONDS


def test_the_guarantees_hold_on_a_cluster(tmp_path, short, random):
    faults, sizes = (FAULTS, ()) if short else (FAULTS | LONG_FAULTS, (40_000, 15_000))
    cut = "cut a node off", cut_off_node(PEER_SILENCE_SECONDS + 5 if short else None)
    with closing(Cluster(tmp_path)) as cluster, PostgresServer(cluster.address[0]) as database:
        cluster.ensure("namespace", HOME)
        url = f"--from-literal=uri={database.url}"
        cluster.kubectl("create", "secret", "generic", "-n", HOME, "calls", url)
        release = Release(
            cluster, calls={"database": {"secret": "calls"}}, dispatcher={"resources": SMALL}
        )
        release.install()
        release.wait()
        site = ClusterSite(release, database)
        in_order = [cut, UPGRADE, *shuffled(faults, random)]
        history = Round(site, random.random()).play(in_order, *sizes)
    judge([history], site.recovery_seconds)
