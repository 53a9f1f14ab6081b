"""Single-use Pods: which Run gets one, and what is in it."""

import pytest

from tests.support.objects import function_run, runtime
from tests.unit.control.test_plane import NS, Cluster, phase
from warmrun.control.runtimes.single_use import single_use_template
from warmrun.store.kinds import POD
from warmrun.store.pods import heartbeat_condition, pod_labels
from warmrun_api import names
from warmrun_api.models import Runtime
from warmrun_api.resources import RUN
from warmrun_api.settings import ControllerSettings


class Isolating(Cluster):
    async def add_single_use_pod(self, name, features=("isolation",)):
        pod = {"name": name, "labels": pod_labels("bash") | {names.SINGLE_USE_LABEL: "true"}}
        await self.store.create(POD, NS, {"metadata": pod})
        conditions = [{"type": "Ready", "status": "True"}, heartbeat_condition({*features})]
        await self.store.patch_status(POD, NS, name, {"status": {"conditions": conditions}})

    async def add_isolated_run(self, name):
        run = function_run(name, runtime="bash", mode={"function": {"isolation": {}}})
        await self.store.create(RUN, NS, run)
        return await self.status(name, lambda status: status.get("conditions"))


@pytest.fixture
def cluster(sqlite_store):
    return Isolating(sqlite_store)


async def test_a_pod_takes_one_isolated_run_ever_and_no_other(cluster):
    await cluster.add_single_use_pod("once")
    async with cluster.control():
        assert (await cluster.add_run("ordinary"))["phase"] == "Pending"
        await cluster.add_pod("shared", runs=9)
        assert (await cluster.add_isolated_run("first"))["assignedPod"] == "once"
        assert "Waiting for a single-use" in (await cluster.add_isolated_run("second"))["message"]
        await cluster.store.delete(RUN, NS, "first")
    async with cluster.control():
        await cluster.catch_up()
        assert (await cluster.status("second"))["phase"] == "Pending"
        await cluster.add_single_use_pod("fresh")
        assert (await cluster.status("second", phase("Scheduled")))["assignedPod"] == "fresh"


async def test_an_older_pod_is_passed_over_by_name(cluster):
    await cluster.add_single_use_pod("old", features=())
    async with cluster.control():
        assert "the feature `isolation`" in (await cluster.add_isolated_run("run"))["message"]


def test_its_code_has_no_volume_that_is_shared_or_holds_a_credential():
    sources = {"scratch": "emptyDir", "data": "persistentVolumeClaim", "keys": "secret"}
    mounts = [{"name": name, "mountPath": f"/{name}"} for name in sources]
    pod = {
        "containers": [{"name": "runtime", "image": "x", "volumeMounts": mounts}],
        "volumes": [{"name": name, source: {}} for name, source in sources.items()],
    }
    document = runtime(
        "r",
        builtin="python",
        template={"spec": pod},
        workspace={"hostPath": {"path": "/work"}},
        hostCapabilities=["invoke"],
    )
    settings = ControllerSettings(daemon_container='{"image": "x"}')
    made = single_use_template(Runtime.model_validate(document), settings)["spec"]
    volumes = {each["name"]: each for each in made["volumes"]}
    mounted = {each["name"] for each in made["containers"][0]["volumeMounts"]}
    assert {"scratch", "workspace"} <= mounted and "warmrun-relay" not in mounted
    assert all("emptyDir" in volumes[name] for name in mounted)
