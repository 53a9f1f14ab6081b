from contextlib import closing

from tests.chaos.cluster_site import FAULTS, LONG_FAULTS, PAIRS, UPGRADE, ClusterSite
from tests.chaos.faults import at_once, paired, shuffled
from tests.chaos.partition import cut_off_node
from tests.chaos.report import assert_covered, faults_without_spawned_calls, judge
from tests.chaos.round import Round
from tests.cluster.harness.cluster import Cluster
from tests.cluster.harness.release import HOME, NAMESPACE, SMALL, Release
from tests.support.postgres import PostgresServer
from warmrun_api import names
from warmrun_api.limits import PEER_SILENCE_SECONDS


def test_the_guarantees_hold_on_a_cluster(tmp_path, short, random, count):
    if short:
        first = [("cut a node off", cut_off_node(PEER_SILENCE_SECONDS + 5))]
        rest, least = paired(FAULTS, *PAIRS), {}
    else:
        first = [("cut a node off", cut_off_node()), UPGRADE]
        rest = FAULTS | LONG_FAULTS | at_once(FAULTS, *PAIRS)
        least = {"calls": 50_000, "spawned": 8_000}
    with closing(Cluster(tmp_path)) as cluster, PostgresServer(cluster.address[0]) as database:
        cluster.ensure("namespace", HOME)
        url = f"--from-literal=uri={database.url}"
        cluster.kubectl("create", "secret", "generic", "-n", HOME, "calls", url)
        release = Release(
            cluster, calls={"database": {"secret": "calls"}}, dispatcher={"resources": SMALL}
        )
        release.values["public"] = {"namespaces": [NAMESPACE]}
        release.values["runtimes"]["python"]["hostCapabilities"] = ["invoke"]
        release.install()
        account = f"--serviceaccount={NAMESPACE}:{names.RUNTIME_PREFIX}python"
        role = f"--role={names.CALLER_ROLE}"
        cluster.kubectl("create", "rolebinding", "-n", NAMESPACE, "nested-calls", role, account)
        release.wait()
        site = ClusterSite(release, database)
        history = Round(site, random.random()).play(first + shuffled(rest, random), **least)
    judge([history], site.recovery_seconds)
    assert_covered([history])
    assert not faults_without_spawned_calls(history)
    count([history])
