"""The chart, installed with Helm."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

from tests.cluster.harness.cluster import has_condition, run, until
from warmrun.control.runtimes.parts import DEPLOYMENT
from warmrun.store.kinds import CONFIG_MAP, LEASE, POD
from warmrun_api import names
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, SCHEDULE

PROJECT = Path(__file__).parents[3]
CHART = PROJECT / "charts" / "warmrun"
EXAMPLES = PROJECT / "docs" / "examples"
HOME = "warmrun-test-system"
NAMESPACE = "warmrun-test"
# Everything must fit on one small node.
SMALL = {"requests": {"cpu": "10m", "memory": "64Mi"}}


class Release:
    """`values` go over the tests' own, and may be changed before each `install`."""

    def __init__(self, cluster, **values):
        self.cluster = cluster
        self.chart = CHART
        self.image = os.environ["IMAGE"]
        repository, _, tag = self.image.rpartition(":")
        self.values = {
            "image": {"repository": repository, "tag": tag},
            "namespaces": [NAMESPACE],
            "controller": {"resources": SMALL},
            "gateway": {"resources": SMALL},
            "runtimed": {"resources": SMALL},
            "runtimes": {
                "python": {"resources": SMALL, "replicas": 2},
                "bash": {"resources": SMALL},
            },
        } | values

    def install(self):
        """Installs or upgrades. Every namespace enforces the `restricted` Pod Security level."""
        for namespace in (HOME, *self.values["namespaces"]):
            self.cluster.ensure("namespace", namespace)
            level = "pod-security.kubernetes.io/enforce=restricted"
            self.cluster.kubectl("label", "--overwrite", "namespace", namespace, level)
        self._helm("upgrade", "--install", "--force-conflicts")

    def render(self):
        return self._helm("template")

    def uninstall(self):
        run("helm", "uninstall", "--ignore-not-found", "-n", HOME, "warmrun")

    def remove(self):
        """Uninstalls, and deletes our CRDs with all their objects."""
        self.uninstall()
        crds = [f"{kind.plural}.{kind.group}" for kind in (FUNCTION, RUN, RUNTIME, SCHEDULE)]
        self.cluster.kubectl("delete", "crd", "--ignore-not-found", *crds)

    def wait(self):
        """Until every Deployment has rolled out, and every namespace has its Runtimes."""
        until(lambda: all(map(rolled_out, self.cluster.list(DEPLOYMENT, HOME))), timeout=300)
        for namespace in self.values["namespaces"]:
            for runtime in ("python", "bash"):
                self.wait_for_runtime(namespace, runtime)

    def wait_for_runtime(self, namespace, name):
        def ready():
            deployment = self.cluster.get(DEPLOYMENT, namespace, names.RUNTIME_PREFIX + name)
            runtime = self.cluster.get(RUNTIME, namespace, name)
            if not (deployment and rolled_out(deployment) and has_condition(runtime)):
                return False
            if deployment["spec"]["replicas"]:  # An earlier release's, which makes the Pods.
                return True
            seen = runtime["status"].get("observedGeneration") == runtime["metadata"]["generation"]
            return seen and has_condition(runtime, "Updated") and has_condition(runtime, "Scaled")

        until(ready, timeout=300, what=f"Runtime {namespace}/{name} is ready")

    def connection(self, namespace=NAMESPACE):
        return self.cluster.get(CONFIG_MAP, namespace, names.CONNECTION_CONFIG_MAP)["data"]

    def pods(self, component):
        return self.cluster.ready_pods(HOME, f"{names.COMPONENT_LABEL}={component}")

    def leader(self):
        """The controller's Pod that holds the Lease, or None."""
        lease = self.cluster.get(LEASE, HOME, names.CONTROLLER_NAME) or {}
        holder = lease.get("spec", {}).get("holderIdentity")
        return holder and self.cluster.get(POD, HOME, holder)

    @contextmanager
    def controller_down(self):
        place = (DEPLOYMENT, HOME, names.CONTROLLER_NAME)
        replicas = self.cluster.get(*place)["spec"]["replicas"]
        self.cluster.patch(*place, {"spec": {"replicas": 0}})
        try:
            until(lambda: not self.cluster.list(POD, HOME, f"{names.COMPONENT_LABEL}=controller"))
            yield
        finally:
            self.cluster.patch(*place, {"spec": {"replicas": replicas}})

    def _helm(self, *command):
        target = ["-n", HOME, "warmrun", self.chart, "--values", "-"]
        return run("helm", *command, *target, stdin=json.dumps(self.values))


def rolled_out(deployment):
    status, wanted = deployment["status"], deployment["spec"]["replicas"]
    counts = (status.get(count, 0) for count in ("replicas", "updatedReplicas", "readyReplicas"))
    seen = status.get("observedGeneration") == deployment["metadata"]["generation"]
    return seen and all(count == wanted for count in counts)
