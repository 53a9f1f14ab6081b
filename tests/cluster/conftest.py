import pytest

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import Cluster
from tests.cluster.harness.plain_pods import LEDGER, Ledger, plain_pod
from tests.cluster.harness.release import HOME, NAMESPACE, Release
from tests.cluster.harness.workloads import Workloads
from warmrun.store.kinds import POD
from warmrun_api import names


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


@pytest.fixture(scope="session")
def installed(cluster):
    """The chart, which may not be running yet."""
    release = Release(cluster)
    release.install()
    return release


@pytest.fixture
def release(installed):
    installed.wait()
    return installed


@pytest.fixture
def workloads(release):
    workloads = Workloads(release)
    yield workloads
    workloads.close()


@pytest.fixture
def caller(release):
    with calling(release) as caller:
        yield caller


@pytest.fixture
def ledger(release):
    with plain_pod(release, LEDGER) as pod:
        yield Ledger(release.cluster, pod)


@pytest.fixture(scope="session")
def ageing_token(cluster):
    """A caller's token of the shortest life that Kubernetes gives, taken as early as can be.

    Its ServiceAccount is not the chart's, so that it outlasts each installation.
    """
    cluster.ensure("namespace", NAMESPACE)
    cluster.ensure("serviceaccount", "-n", NAMESPACE, "ageing")
    rights = [f"--role={names.CALLER_ROLE}", f"--serviceaccount={NAMESPACE}:ageing"]
    cluster.ensure("rolebinding", "-n", NAMESPACE, "ageing", *rights)
    return cluster.token(NAMESPACE, "ageing", "--duration=10m")


@pytest.fixture
def uninstalled(cluster, ageing_token):
    """The chart, on a cluster that holds nothing of it. The token ages meanwhile."""
    release = Release(cluster)
    release.remove()
    return release


def pytest_collection_modifyitems(items):
    """The first need an empty cluster, and the last take the installation apart."""
    places = {"test_manual.py": -2, "test_upgrade.py": -1, "test_installation.py": 1}
    items.sort(key=lambda item: places.get(item.path.name, 0))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Shows what the servers said last beside a failure."""
    report = yield
    fixtures = getattr(item, "funcargs", {})
    release = fixtures.get("installed") or fixtures.get("uninstalled")
    if report.failed and release:
        for namespace in (HOME, *release.values["namespaces"]):
            for pod in release.cluster.list(POD, namespace):
                for container in pod["spec"]["containers"]:
                    if lines := release.cluster.logs(pod, container["name"]).splitlines()[-5:]:
                        title = f"{pod['metadata']['name']} {container['name']}"
                        report.sections.append((title, "\n".join(lines)))
    return report
