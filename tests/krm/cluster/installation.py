"""The evaluator, installed alone on the test cluster, with a registry of its own."""

import json
import os
from contextlib import closing, contextmanager

from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import HOME, SMALL, Release
from tests.krm.cluster.registry import HOST, LOGIN, running_registry
from tests.krm.lists import function_config
from tests.krm.porch import Porch
from warmrun.store.kinds import POD, SECRET, SERVICE
from warmrun_api import names, ports
from warmrun_api.resources import FUNCTION_CONFIG

FUNCTIONS = "warmrun-test-functions"
# The evaluator reads this registry through a mirror. On the node, its port is closed.
UNREACHABLE = "localhost:1"


class Installation:
    def __init__(self, cluster, registry):
        self.cluster, self.registry = cluster, registry
        evaluator = {
            "enabled": True,
            "podNamespace": FUNCTIONS,
            "defaultImagePrefix": f"{HOST}/public",
            "allowedImagePrefixes": [HOST, UNREACHABLE],
            "registryMirrors": {HOST: registry.url, UNREACHABLE: registry.url},
            "pullSecrets": ["login"],
            "scanInterval": "200ms",
            "resources": SMALL,
            "podResources": SMALL,
        }
        alone = {"enabled": False}
        self.release = Release(
            cluster, controller=alone, namespaces=[FUNCTIONS], evaluator=evaluator
        )
        self.release.install()
        self.wait()
        service = cluster.get(SERVICE, HOME, names.EVALUATOR_SERVICE)
        self.porch = Porch(f"{service['spec']['clusterIP']}:{ports.EVALUATOR_GRPC}")

    def wait(self, component="evaluator"):
        return until(lambda: self.release.pods(component))

    def add_login(self):
        logins = json.dumps({"auths": {HOST: {"auth": LOGIN}}})
        secret = {
            "type": "kubernetes.io/dockerconfigjson",
            "stringData": {".dockerconfigjson": logins},
        }
        self.cluster.create(SECRET, FUNCTIONS, {"metadata": {"name": "login"}, **secret})

    def configure(self, image, name=None, **spec):
        """Returns the FunctionConfig's status once the evaluator has read it."""
        self.cluster.create(FUNCTION_CONFIG, FUNCTIONS, function_config(image, name, **spec))
        return until(
            lambda: self.cluster.get(FUNCTION_CONFIG, FUNCTIONS, name or image).get("status")
        )

    def pods(self, image):
        """Those of an image that are not being deleted."""
        return [
            pod
            for pod in self.cluster.list(POD, FUNCTIONS)
            if pod["metadata"]["annotations"][names.FUNCTION_IMAGE_ANNOTATION] == image
            and "deletionTimestamp" not in pod["metadata"]
        ]

    def close(self):
        self.porch.close()
        self.release.uninstall()
        self.cluster.kubectl("delete", "-n", FUNCTIONS, "secrets", "--all")
        self.cluster.kubectl("delete", "crd", f"{FUNCTION_CONFIG.plural}.{FUNCTION_CONFIG.group}")


@contextmanager
def installed_evaluator(cluster):
    assert os.environ.get("ON_CLUSTER_NETWORK"), "this needs the node of tests/cluster/run"
    with (
        running_registry(cluster.folder, cluster.address[0]) as registry,
        closing(Installation(cluster, registry)) as installation,
    ):
        yield installation
