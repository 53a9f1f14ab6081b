"""`helm upgrade` from each release's image and chart to today's."""

import base64
import copy

import pytest

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import until
from tests.cluster.harness.plain_pods import LEDGER, Ledger, plain_pod, steady_caller
from tests.cluster.harness.release import HOME, NAMESPACE
from tests.cluster.harness.workloads import Workloads, inline
from tests.compatibility.releases import RELEASES
from warmrun.store.kinds import POD, SECRET
from warmrun_api import names
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, SCHEDULE

READS_ENV = "import os\ndef handler(event): return os.environ[event]"


def as_released(today, release):
    old = copy.copy(today)
    repository = today.values["image"]["repository"]
    old.chart, old.image = release.source / "charts" / "warmrun", f"{repository}:{release}"
    old.values = today.values | {"image": {"repository": repository, "tag": release.commit}}
    return old


@pytest.fixture
def may_change_owners(cluster):
    """The first release's controller lacks rights that this cluster demands, as OpenShift does."""
    name, account = "may-change-owners", f"--serviceaccount={HOME}:{names.CONTROLLER_NAME}"
    rights = ["--verb=delete", "--resource=serviceaccounts,roles,rolebindings"]
    cluster.ensure("namespace", NAMESPACE)
    cluster.ensure("role", "-n", NAMESPACE, name, *rights)
    cluster.ensure("rolebinding", "-n", NAMESPACE, name, f"--role={name}", account)
    yield
    cluster.kubectl("delete", "-n", NAMESPACE, f"role/{name}", f"rolebinding/{name}")


def stored(cluster):
    """What users made, as far as an upgrade must leave it. A Function's Runs go with their Pods."""
    own_runs = cluster.list(RUN, NAMESPACE, f"!{names.FUNCTION_LABEL}")
    found = {}
    for each in (*cluster.list(FUNCTION, NAMESPACE), *own_runs):
        status = {field: each["status"].get(field) for field in ("revision", "endpoint", "outputs")}
        found[each["metadata"]["uid"]] = each["spec"], status
    for each in cluster.list(RUNTIME, NAMESPACE):
        is_the_chart_s = each["metadata"].get("ownerReferences")
        found[each["metadata"]["uid"]] = None if is_the_chart_s else each["spec"]
    return found


def fill(workloads):
    """Functions and Runs that answer "kept" when they are called with "WORD"."""
    grant = {names.GRANT_LABEL_PREFIX + "python": names.GRANT_LABEL_VALUE}
    workloads.create(SECRET, "words", grant, data={"word": base64.b64encode(b"kept").decode()})
    secret = [{"name": "WORD", "valueFrom": {"secretKeyRef": {"name": "words", "key": "word"}}}]
    plain = [{"name": "WORD", "value": "kept"}]
    bash = inline("""handler() { echo '"kept"'; }""", "app.sh")
    return [
        workloads.function(READS_ENV, env=secret, replicas=2),
        workloads.function(runtime="bash", source=bash),
        # Its Runtime Server keeps the release's image, beside today's runtimed.
        workloads.function(READS_ENV, env=plain, runtime=workloads.runtime()),
        workloads.run(READS_ENV, env=plain, retryPolicy={"maxAttempts": 5}),
    ]


@pytest.mark.usefixtures("may_change_owners")
@pytest.mark.parametrize("earlier", RELEASES, ids=str)
def test_it_fails_no_call_and_loses_no_object(cluster, uninstalled, earlier, request):
    today, old = uninstalled, as_released(uninstalled, earlier)
    old.install()
    old.wait()
    workloads = Workloads(old)
    request.addfinalizer(workloads.close)
    callable_ones = fill(workloads)
    source = {"inline": f'echo answer=42 > "${names.OUTPUTS_VARIABLE}"'}
    task = workloads.create(RUN, spec={"runtime": "bash", "mode": {"task": {}}, "source": source})
    workloads.in_phase(task, "Succeeded")
    ours = f"{names.PART_OF_LABEL}=warmrun"

    def old_pods():
        pods = cluster.list(POD, HOME, ours) + cluster.list(POD, NAMESPACE, ours)
        containers = (container for pod in pods for container in pod["spec"]["containers"])
        return [c for c in containers if c["image"] == old.image and c["name"] != "runtime"]

    with plain_pod(old, LEDGER) as pod:
        ledger = Ledger(cluster, pod)
        function = workloads.function(ledger.code())
        before, connection = stored(cluster), old.connection()
        assert old_pods()
        # The caller is the release's SDK, and sends no call twice.
        with steady_caller(old, function) as answered:
            until(ledger.executions)
            today.install()
            until(lambda: not old_pods(), timeout=400)
            today.wait()
            successor = workloads.owner_of(workloads.runs_of(workloads.updated(function))[0])
            until(lambda: ledger.executions()[-1][1] == successor["metadata"]["name"])
        assert [number for number, _ in ledger.executions()] == answered

    assert {each["image"] for each in successor["spec"]["containers"]} == {today.image}
    with calling(today) as caller:
        for each in callable_ones:
            workloads.ready(each)
            assert caller.output(each, "WORD") == "kept"
    assert workloads.current(task)["status"]["phase"] == "Succeeded"
    schedule = workloads.create(SCHEDULE, spec={"function": "any", "cron": "@yearly"})
    assert schedule["kind"] == SCHEDULE.name  # The upgrade has installed the newer CRDs.
    assert (stored(cluster), today.connection()) == (before, connection)
