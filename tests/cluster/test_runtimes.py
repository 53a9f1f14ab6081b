"""What the controller makes of a Runtime."""

import json

import httpx
import pytest

from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import EXAMPLES, HOME, NAMESPACE
from tests.cluster.harness.workloads import Workloads, inline, reason
from warmrun.control.runtimes import parts
from warmrun.store.kinds import POD, ROLE, SECRET, SERVICE
from warmrun_api import names, ports
from warmrun_api.resources import RUNTIME

PARTS = (
    parts.DEPLOYMENT,
    SERVICE,
    parts.SERVICE_ACCOUNT,
    ROLE,
    parts.ROLE_BINDING,
    parts.BUDGET,
    parts.NETWORK_POLICY,
    SECRET,
    POD,
)


def parts_of(cluster, runtime):
    selector = f"{names.RUNTIME_LABEL}={runtime}"
    return {kind for kind in PARTS if cluster.list(kind, NAMESPACE, selector)}


def runtime_spec(image, container=(), **spec):
    server = {"name": "runtime", "image": image, **dict(container)}
    return {"template": {"spec": {"containers": [server]}}, **spec}


def test_a_custom_server_that_speaks_only_executor_v1(cluster, workloads, caller):
    script = (EXAMPLES / "runtime_server.py").read_text()
    command = {"command": ["tini", "--", "python", "-c", script, "[::]:9200"]}
    runtime = workloads.runtime(command, builtin=None, port=9200)
    assert parts_of(cluster, runtime) == set(PARTS)
    template = {"source": inline("Hello, $name", "a.txt"), "function": {"handler": "a.txt"}}
    run = workloads.run(runtime=runtime, **template)
    assert caller.output(run, {"name": "Ada"}) == "Hello, Ada"

    cluster.delete(RUNTIME, NAMESPACE, runtime)
    workloads.in_phase(run, "Failed")
    until(lambda: not parts_of(cluster, runtime))


def test_only_runtimed_holds_the_token_and_the_key(cluster, workloads):
    pod = workloads.pods_of("python")[0]
    search = "find /var/run/ -name token -o -name tls.key"
    assert cluster.execute(pod, "runtime", *search.split()) == ""
    found = cluster.execute(pod, "runtimed", *search.split())
    assert "token" in found
    assert "tls.key" in found


def test_a_deleted_runtime_of_the_chart_comes_back(cluster, release):
    name = names.RUNTIME_PREFIX + "bash"
    uid = cluster.get(RUNTIME, NAMESPACE, "bash")["metadata"]["uid"]
    cluster.delete(RUNTIME, NAMESPACE, "bash")

    def owner():
        deployment = cluster.get(parts.DEPLOYMENT, NAMESPACE, name)
        return deployment and deployment["metadata"]["ownerReferences"][0]["uid"]

    until(lambda: owner() not in (None, uid))
    release.wait_for_runtime(NAMESPACE, "bash")
    assert parts_of(cluster, "bash") == set(PARTS)


@pytest.mark.parametrize(
    ("namespace", "fields", "why", "words"),
    [
        (HOME, {}, "NamespaceNotServed", "`namespaces`"),
        (NAMESPACE, {"port": ports.RUNTIMED_GRPC}, "Refused", "spec.port"),
        (NAMESPACE, {"container": {"comand": ["x"]}}, "Refused", "comand"),
        (NAMESPACE, {"container": {"env": {"A": "b"}}}, "Refused", "env must be a list"),
        (
            NAMESPACE,
            {"container": {"securityContext": {"runAsUser": 0}}},
            "NoReadyPod",
            "PodSecurity",
        ),
    ],
    ids=["namespace", "port", "misspelt", "malformed", "root"],
)
def test_a_runtime_says_why_it_has_no_pod(release, namespace, fields, why, words):
    workloads = Workloads(release, namespace)
    runtime = workloads.create(RUNTIME, spec=runtime_spec(release.image, **fields))
    try:
        assert reason(workloads.when(runtime, lambda status: words in str(status), 30)) == why
    finally:
        workloads.close()


def test_a_runtime_takes_over_nothing_of_somebody_else_s(release, workloads):
    theirs = workloads.create(
        SERVICE, f"{names.RUNTIME_PREFIX}taken", spec={"ports": [{"port": 80}]}
    )
    runtime = workloads.create(RUNTIME, "taken", spec=runtime_spec(release.image))
    workloads.when(runtime, lambda status: "Service runtime-taken exists" in str(status))
    assert workloads.current(theirs) == theirs


def test_every_server_logs_json_and_has_metrics(cluster, release, workloads, caller):
    function = workloads.function("def handler(event): print('hello'); raise ValueError")
    caller.call(function, headers={"X-Kruntime-Invocation-ID": "sought"})
    [run] = workloads.runs_of(function)
    pod = workloads.owner_of(run)
    servers = [
        (until(release.leader), "controller", ports.CONTROLLER_STATUS),
        *((gateway, "gateway", ports.GATEWAY_STATUS) for gateway in release.pods("gateway")),
        (pod, "runtimed", ports.RUNTIMED_STATUS),
        (pod, "runtime", ports.SERVER_STATUS),
    ]
    records, metrics = [], {}
    for server, container, port in servers:
        records += map(json.loads, cluster.logs(server, container).splitlines())
        with cluster.reach(server, port) as (host, reached):
            text = httpx.get(f"http://{host}:{reached}/metrics").raise_for_status().text
        metrics[container] = metrics.get(container, "") + text

    about = {"runtime": "python", "run_uid": run["metadata"]["uid"], "invocation_id": "sought"}
    assert any(about.items() <= record.items() for record in records)
    for container in ("gateway", "runtime"):
        assert f'function="{function["metadata"]["name"]}"' in metrics[container]
    assert "sought" not in str(metrics)
