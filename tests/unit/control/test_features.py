"""A Run that uses a new field goes only to a Pod that knows it."""

import pytest

from tests.support.objects import task_run
from tests.unit.control.test_plane import NS, Cluster, phase
from warmrun.contracts import features
from warmrun.store.kinds import POD
from warmrun.store.pods import heartbeat_condition
from warmrun_api.features import Feature, RunField
from warmrun_api.models import Run


@pytest.fixture(autouse=True)
def new_field(monkeypatch):
    """As if `retryPolicy.maxAttempts` were new, and reached the worker."""
    field = RunField(("retry_policy", "max_attempts"), 1, (Feature.WEB,), "maxAttempts")
    monkeypatch.setattr(features, "RUN_FIELDS", [field])


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ({}, {}),
        ({"retryPolicy": {"maxAttempts": 1}}, {}),
        ({"retryPolicy": {"maxAttempts": 2}}, {"maxAttempts": 2}),
    ],
)
def test_a_field_counts_only_when_it_differs_from_its_default(spec, options):
    spec = Run.model_validate(task_run("a", **spec)).spec
    assert features.worker_options(spec) == options
    needs = {"web"} if options else set()
    assert features.needed_by_run(spec) == features.needed_by_options(options) == needs


async def test_the_run_names_the_feature_and_waits_for_a_pod_that_has_it(sqlite_store):
    cluster = Cluster(sqlite_store)
    for name in ("old", "upgraded"):
        await cluster.add_pod(name)
    async with cluster.control():
        assert (await cluster.add_run("plain"))["assignedPod"] == "old"
        status = await cluster.add_run("new", retryPolicy={"maxAttempts": 2})
        assert status["phase"] == "Pending"
        assert "No Pod of Runtime bash has the feature `web`" in status["message"]

        conditions = [{"type": "Ready", "status": "True"}, heartbeat_condition({"web", "later"})]
        await sqlite_store.patch_status(POD, NS, "upgraded", {"status": {"conditions": conditions}})
        assert (await cluster.status("new", phase("Scheduled")))["assignedPod"] == "upgraded"


@pytest.mark.parametrize(("handler", "needs"), [("shop.*", {"tools"}), ("shop.handler", set())])
def test_a_run_of_tools_needs_their_feature(handler, needs):
    document = task_run("a")
    document["spec"]["mode"] = {"function": {"handler": handler}}
    assert features.needed_by_run(Run.model_validate(document).spec) == needs
