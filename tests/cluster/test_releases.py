"""Revisions, canaries and rollbacks on real Pods, and what `kubectl` shows of them."""

import base64
from collections import Counter

import pytest

from tests.cluster.harness.caller import failures
from tests.cluster.harness.cluster import place_of, until
from tests.cluster.harness.release import NAMESPACE
from tests.cluster.harness.workloads import inline, reason
from warmrun import Client
from warmrun.store.kinds import EVENT, SECRET
from warmrun_api import names
from warmrun_api.resources import REVISION

RAISES = "def handler(event): raise ValueError('bad')"
READS = "import os\ndef handler(event): return os.environ['WORD']"


def returning(value):
    return f"def handler(event): return {value!r}"


def events_of(cluster, function):
    uid = function["metadata"]["uid"]
    events = (e for e in cluster.list(EVENT, NAMESPACE) if e["involvedObject"].get("uid") == uid)
    return {event["reason"]: event for event in events}


def in_state(workloads, function, state, timeout=60):
    until(lambda: reason(workloads.current(function), "Updated") == state, timeout)
    return workloads.current(function)


def test_a_bad_canary_is_withdrawn_and_a_good_one_promoted(cluster, workloads, caller):
    function = workloads.function(returning("stable"), replicas=2)
    name, stable = function["metadata"]["name"], function["status"]["revision"]
    specs = [run["spec"] for run in workloads.runs_of(function)]
    assert {(s.get("source"), s["sourceRevision"]) for s in specs} == {(None, f"{name}-{stable}")}
    with pytest.raises(AssertionError, match="handler cannot be changed"):
        cluster.patch(REVISION, NAMESPACE, f"{name}-{stable}", {"spec": {"handler": "a.b"}})

    workloads.edit(function, source=inline(RAISES), canary={"percent": 10})
    bad = in_state(workloads, function, "Canary")["status"]["revision"]
    with caller.steadily(function, callers=2) as replies:
        in_state(workloads, function, "CanaryWithdrawn", timeout=30)
    seen = Counter((r.status_code, r.headers[names.REVISION_HEADER]) for r in replies.values())
    assert seen.keys() == {(200, stable), (500, bad)}
    assert seen[500, bad] <= 10 * (len(replies) // 100 + 2)  # Each gateway has a deck of its own.
    event = until(lambda: events_of(cluster, function).get("CanaryWithdrawn"))
    assert event["type"] == "Warning" and "(100%), and the stable revision 0 of" in event["message"]
    assert "CanaryWithdrawn" in cluster.kubectl("get", "-n", NAMESPACE, "function", name)

    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        until(lambda: len(workloads.runs_of(function)) == 2)
        with caller.steadily(function, callers=2) as replies:
            workloads.edit(function, source=inline(returning("good")))
            client.wait(name)
            client.promote(name)
            until(lambda: caller.output(function) == "good")
            assert client.rollback(name).status.revision == stable
        assert not failures(replies)
        assert [each.state for each in client.history(name)] == ["Serving", "Replaced", "Failed"]
    workloads.delete(function)
    until(lambda: not cluster.list(REVISION, NAMESPACE, f"{names.FUNCTION_LABEL}={name}"))


def test_an_edit_of_a_secret_rolls_it_and_kubectl_sees_one_that_fails(cluster, workloads, caller):
    def data(word):
        return {"word": word and base64.b64encode(word.encode()).decode()}

    grant = {names.GRANT_LABEL_PREFIX + "python": names.GRANT_LABEL_VALUE}
    secret = workloads.create(SECRET, None, grant, data=data("old"))
    key = {"name": secret["metadata"]["name"], "key": "word"}
    env = [{"name": "WORD", "valueFrom": {"secretKeyRef": key}}]
    function = workloads.function(READS, env=env, restartOnChange=True)
    wait = ["wait", "-n", NAMESPACE, f"function/{function['metadata']['name']}"]
    with caller.steadily(function, callers=2) as replies:
        cluster.patch(SECRET, *place_of(secret), {"data": data(None)})
        cluster.kubectl(*wait, "--for=condition=Stalled")
        with pytest.raises(AssertionError, match=r"not met|timed out"):
            cluster.kubectl(*wait, "--for=condition=Updated", "--timeout=0s")
        cluster.patch(SECRET, *place_of(secret), {"data": data("new")})
        cluster.kubectl(*wait, "--for=condition=Updated")
        until(lambda: caller.output(function) == "new")
    assert not failures(replies)
    assert "has no key word" in events_of(cluster, function)["RevisionFailed"]["message"]
