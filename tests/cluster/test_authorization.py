"""Who may call, as the real API server decides it."""

import json
import time

import pytest

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import until
from tests.cluster.harness.plain_pods import plain_pod
from tests.cluster.harness.release import NAMESPACE
from warmrun.control.runtimes.parts import ROLE_BINDING, SERVICE_ACCOUNT
from warmrun.store.kinds import EVENT, ROLE
from warmrun_api import limits, names
from warmrun_api.resources import FUNCTION, RUN


@pytest.fixture
def account(cluster, workloads):
    """Makes a ServiceAccount with these rules, and returns its binding and its token."""

    def account(*rules):
        name = workloads.create(SERVICE_ACCOUNT)["metadata"]["name"]
        workloads.create(ROLE, name, rules=[{"apiGroups": ["kruntimes.io"], **r} for r in rules])
        binding = workloads.create(
            ROLE_BINDING,
            name,
            roleRef={"kind": "Role", "name": name},
            subjects=[{"kind": "ServiceAccount", "name": name}],
        )
        return binding, cluster.token(NAMESPACE, name)

    return account


def only(document, resource, verb):
    return {
        "resources": [resource],
        "verbs": [verb],
        "resourceNames": [document["metadata"]["name"]],
    }


def test_a_young_token_is_accepted(ageing_token, workloads, caller):
    assert caller.output(workloads.run(), 1, token=ageing_token) == 1


def test_a_right_covers_one_object_until_it_is_revoked(cluster, workloads, caller, account):
    run, other_run, function = workloads.run(), workloads.run(), workloads.function()
    binding, token = account(only(run, "runs", "get"))
    _, invoker = account(only(function, "functions/invoke", "create"))

    assert caller.output(run, 1, token=token) == 1
    assert caller.output(function, 2, token=invoker) == 2
    for target, holder in [(other_run, token), (function, token), (run, invoker)]:
        refused = caller.call(target, token=holder)
        assert (refused.status_code, refused.json()["executed"]) == (403, "no")

    cluster.delete(ROLE_BINDING, NAMESPACE, binding["metadata"]["name"])
    until(lambda: caller.call(run, token=token).status_code == 403, limits.GRANT_CACHE_SECONDS + 15)


def test_a_token_that_is_not_for_kubernetes_gets_401(cluster, workloads, caller):
    run = workloads.run()
    elsewhere = cluster.token(NAMESPACE, names.CALLER_ROLE, "--audience=elsewhere")
    for token in (elsewhere, "nonsense"):
        assert caller.call(run, token=token).status_code == 401


def test_the_gateway_lends_nobody_its_rights(caller):
    # The gateway itself may list Runs. The caller's role may not.
    assert caller.request("GET", f"/v1/namespaces/{NAMESPACE}/runs").status_code == 403


def test_a_plain_pod_finds_the_gateway_and_calls(cluster, release, workloads):
    name = workloads.function()["metadata"]["name"]
    with plain_pod(release, account=names.CALLER_ROLE) as pod:
        printed = cluster.execute(pod, "main", "krt", "invoke", name, '{"from": "a Pod"}')
    assert json.loads(printed) == {"from": "a Pod"}


def test_no_token_reaches_a_worker_a_status_or_a_log(cluster, release, workloads, caller):
    code = """
        import os

        def handler(event, context):
            return [dict(os.environ), [str(getattr(context, name)) for name in dir(context)]]
    """
    run = workloads.run(code)
    pod = workloads.owner_of(run)
    seen = [
        caller.output(run),
        workloads.current(run),
        *(cluster.logs(pod, container) for container in ("runtime", "runtimed")),
        *(cluster.logs(gateway, "gateway") for gateway in release.pods("gateway")),
    ]
    assert caller.token.rpartition(".")[2] not in str(seen)


def test_warm_calls_leave_the_api_server_alone(cluster, release, workloads):
    # The API server counts everybody's requests, those that clear earlier tests away too.
    until(lambda: not cluster.list(RUN, NAMESPACE) and not cluster.list(FUNCTION, NAMESPACE))
    function = workloads.function()
    with calling(release, pod=release.pods("gateway")[0]) as caller:
        caller.output(function)
        started, before = time.monotonic(), cluster.requests_served()
        for number in range(1000):
            assert caller.output(function, number) == number
        served = cluster.requests_served() - before
        seconds = time.monotonic() - started

    ours = {"runs", "runs/status", "functions", "functions/status"}
    assert {key: n for key, n in served.items() if key[1] in ours and key[0] != "WATCH"} == {}
    # Kubernetes writes Events of its own at any time, so ours are told by what they are about.
    uids = {each["metadata"]["uid"] for each in (function, *workloads.runs_of(function))}
    events = cluster.list(EVENT, NAMESPACE)
    reasons = {event["reason"] for event in events if event["involvedObject"].get("uid") in uids}
    assert reasons <= {"Starting", "RolledOut"}  # Those of the deploy.
    assert served["LIST", "pods"] == 0
    # A kubelet reads a Pod now and then, when it reports the Pod's status. Heartbeats go on too.
    pods = len(cluster.kubectl("get", "pods", "-A", "--no-headers").splitlines())
    beats = pods * (seconds / limits.HEARTBEAT_SECONDS + 1)
    assert served["GET", "pods"] <= beats
    assert served["PATCH", "pods/status"] <= 2 * beats
    # The gateway and the owner each keep a cache.
    renewals = 2 * (seconds // limits.GRANT_CACHE_SECONDS + 1)
    assert served["POST", "selfsubjectaccessreviews"] <= renewals
    assert served["POST", "selfsubjectreviews"] <= renewals
