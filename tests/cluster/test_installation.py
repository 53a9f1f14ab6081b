"""Upgrades and removal. These run last and in this order, with those that wait for time to pass."""

import base64
import http.client
import json
import time
from contextlib import suppress
from datetime import timedelta

import httpx

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import NAMESPACES, has_condition, place_of, until
from tests.cluster.harness.plain_pods import steady_caller
from tests.cluster.harness.release import HOME, NAMESPACE
from tests.cluster.harness.workloads import Workloads, inline, reason
from warmrun.security.authority import Authority
from warmrun.store.kinds import POD, ROLE, SECRET
from warmrun_api import names
from warmrun_api.resources import RUN, RUNTIME

DOOMED = "warmrun-test-doomed"
OURS = f"{names.PART_OF_LABEL}=warmrun"
BASH = {"source": inline("handler() { cat; }", "app.sh")}


def test_an_upgrade_rolls_every_server_and_serves_a_new_namespace(
    cluster, release, workloads, ledger
):
    function = workloads.function(ledger.code(), pool={"minWorkers": 1, "maxWorkers": 4})
    before = {place_of(pod) for pod in release.pods("gateway") + workloads.pods_of("python")}

    serving = cluster.get(SECRET, HOME, names.GATEWAY_SERVING_SECRET)

    def replaced():
        return not any(cluster.get(POD, *place) for place in before)

    with steady_caller(release, function) as answered:
        until(ledger.executions)
        release.values["namespaces"] = [NAMESPACE, DOOMED]
        release.values["env"] = [{"name": "UPGRADED", "value": "yes"}]
        # Less than a third of this is left of each certificate.
        release.values["tls"] = {"certificateLifetime": "2400h"}
        release.install()
        until(replaced, timeout=300)
        release.wait()
    assert [number for number, _ in ledger.executions()] == answered
    assert workloads.current(serving)["data"]["tls.crt"] != serving["data"]["tls.crt"]
    assert release.connection(DOOMED) == release.connection(NAMESPACE)


def test_nothing_stays_terminating_after_deletions_without_a_controller(
    cluster, release, workloads
):
    elsewhere = Workloads(release, DOOMED)
    elsewhere.function()
    plain, homeless = workloads.run(), workloads.run(runtime="bash", **BASH)
    with release.controller_down():
        workloads.delete(plain)
        cluster.delete(RUNTIME, NAMESPACE, "bash")
        workloads.delete(homeless)
        cluster.delete(NAMESPACES, None, DOOMED)
        for run in (plain, homeless):
            workloads.gone(run)
    release.values["namespaces"] = [NAMESPACE]
    until(lambda: cluster.get(NAMESPACES, None, DOOMED) is None)


def test_deleting_the_authority_replaces_it_with_no_restart(cluster, release, workloads):
    old = release.connection()
    cluster.delete(SECRET, HOME, names.AUTHORITY_SECRET)
    until(lambda: release.connection() != old)
    bundle = base64.b64encode(release.connection()["ca.crt"].encode()).decode()
    until(
        lambda: {s["data"].get("ca.crt") for s in cluster.list(SECRET, NAMESPACE, OURS)} == {bundle}
    )
    for pod in release.pods("gateway") + cluster.ready_pods(NAMESPACE, OURS):
        cluster.remount(pod)

    def works():
        with calling(release) as caller, suppress(httpx.ConnectError):
            return caller.call(run).status_code == 200

    # On a new Pod, so that the gateway must shake hands afresh.
    run = workloads.run(runtime=workloads.runtime())
    assert run["status"]["endpoint"]["caBundle"] == bundle
    until(works)


def test_an_idle_connection_outlasts_the_minute_of_common_proxies(caller):
    with caller.connect() as connection:
        for pause in (65, 0):
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: gateway\r\n\r\n")
            with http.client.HTTPResponse(connection) as reply:
                reply.begin()
                assert (reply.status, json.load(reply)) == (200, {"status": "ok"})
            time.sleep(pause)


def test_an_expired_token_gets_401(ageing_token, workloads, caller):
    run = workloads.run()
    expiry = json.loads(base64.urlsafe_b64decode(ageing_token.split(".")[1] + "=="))["exp"]
    while time.time() < expiry - 3:
        assert caller.output(run, 1, token=ageing_token) == 1
        time.sleep(1)
    until(lambda: time.time() > expiry)
    refused = caller.call(run, token=ageing_token)
    assert (refused.status_code, refused.json()["executed"]) == (401, "no")


def test_uninstalling_keeps_runs_and_kubectl_alone_installs_again(cluster, release, workloads):
    own_runtime = workloads.runtime()
    functions = [workloads.function(), workloads.function(runtime=own_runtime)]
    run = workloads.run()
    release.uninstall()
    for function in functions:
        marked = workloads.when(function, lambda status: not has_condition({"status": status}))
        assert (reason(marked), marked["status"]["readyReplicas"]) == ("Uninstalled", 0)
    cluster.delete(RUNTIME, NAMESPACE, own_runtime)
    until(lambda: not cluster.list(POD, NAMESPACE) and not cluster.list(POD, HOME), timeout=180)
    until(lambda: not cluster.list(ROLE, NAMESPACE))
    assert workloads.current(run)
    assert not [r for r in cluster.list(RUN, NAMESPACE) if r["metadata"].get("finalizers")]

    # From nothing, as GitOps would, with a certificate of somebody else's and no fixed user.
    workloads.close()
    release.remove()
    issuer = Authority.create()
    pair = issuer.issue([f"{names.GATEWAY_SERVICE}.{HOME}.svc"], timedelta(days=1))
    files = {"ca.crt": issuer.certificate, "tls.crt": pair.certificate, "tls.key": pair.key}
    literals = [f"--from-literal={name}={text.decode()}" for name, text in files.items()]
    cluster.ensure("secret", "generic", "-n", HOME, "our-certificate", *literals)
    release.values["tls"] = {"existingSecret": "our-certificate"}
    release.values["fixedUser"] = False
    manifests = release.render()
    cluster.kubectl("apply", "-f", "-", stdin=manifests)
    try:
        release.wait()
        assert release.connection()["ca.crt"] == issuer.certificate.decode()
        for pod in workloads.pods_of("python"):
            assert pod["spec"]["securityContext"].keys() == {"runAsNonRoot", "seccompProfile"}
        # The user and groups that OpenShift would assign.
        assigned = {"runAsUser": 1000680000, "runAsGroup": 0, "fsGroup": 1000680000}
        runtime = workloads.runtime(pod={"securityContext": assigned})
        whoami = workloads.function(
            "import os\ndef handler(_): return os.getuid()", runtime=runtime
        )
        with calling(release) as caller:
            assert caller.output(workloads.function(), 1) == 1
            assert caller.output(whoami) == assigned["runAsUser"]
    finally:
        cluster.kubectl("delete", "-f", "-", "--wait=false", stdin=manifests)
