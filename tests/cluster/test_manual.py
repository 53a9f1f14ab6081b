"""The commands of docs/reference/kubernetes.md as they are written, but for the image's name."""

import os
import random
import re
import sys
from pathlib import Path

import pytest

from tests.cluster.harness.cluster import has_condition, run, until
from tests.cluster.harness.plain_pods import restricted_pod
from tests.cluster.harness.release import PROJECT
from warmrun.store.kinds import POD
from warmrun_api import names
from warmrun_api.resources import FUNCTION

PAGE = (PROJECT / "docs/reference/kubernetes.md").read_text()
BLOCKS = re.findall(r"(?ms)^```(?:sh|yaml)\n(.*?)^```", PAGE)


class Reader:
    """Follows the page in a copy of the checkout. `unread` holds the blocks that are left."""

    def __init__(self, cluster, folder):
        self.unread = list(BLOCKS)
        self._folder = folder
        for name in ("charts", "docs"):
            (folder / name).symlink_to(PROJECT / name)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self._env = os.environ | {"PATH": path, "KRT_CONTEXT": cluster.context}

    def block(self, words):
        [block] = [block for block in BLOCKS if words in block]
        self.unread = [other for other in self.unread if other != block]
        repository, _, tag = os.environ["IMAGE"].rpartition(":")
        block = re.sub(r"(?m)^docker .*", "", block)  # The cluster has the image already.
        block = re.sub(r"(image\.tag=|/warmrun:)[\d.]+", rf"\g<1>{tag}", block)
        return block.replace("registry.example.com/warmrun", repository)

    def follow(self, words):
        return self.shell(self.block(words))

    def shell(self, script, stdin=""):
        options = ["-euo", "pipefail", "-c", f"cd {self._folder}\n{script}"]
        return run("bash", *options, env=self._env, stdin=stdin)


def call_from_a_pod(cluster, reader):
    reader.follow("rolebinding my-app-calls")
    cluster.ensure("serviceaccount", "my-app")
    spec = restricted_pod(os.environ["IMAGE"], "-c", "import signal; signal.pause()")
    spec["serviceAccountName"] = "my-app"
    spec["volumes"] = [{"name": "warmrun", "configMap": {"name": names.CONNECTION_CONFIG_MAP}}]
    spec["containers"][0]["volumeMounts"] = [{"name": "warmrun", "mountPath": "/etc/warmrun"}]
    pod = cluster.create(POD, "default", {"metadata": {"name": "my-app"}, "spec": spec})
    until(lambda: has_condition(cluster.get(POD, "default", "my-app")))
    assert "Ada" in cluster.execute(pod, "main", "krt", "invoke", "hello", '{"name": "Ada"}')
    # The image has no curl. The test cluster's node has, and reads the Pod's files from copies.
    command = reader.block("curl --cacert")
    if os.environ.get("ON_CLUSTER_NETWORK"):
        for path in set(re.findall(r"/(?:etc|var)/[\w./]+", command)):
            reader.shell(f"kubectl exec my-app -- cat {path} >{Path(path).name}")
            command = command.replace(path, Path(path).name)
        assert "Hello, Ada!" in reader.shell(f"export LOCALDOMAIN=cluster.local\n{command}")


def apply_a_large_folder(reader, folder):
    folder.mkdir()
    (folder / "main.py").write_text("def handler(event): return 'large'")
    (folder / "model.bin").write_bytes(random.Random(1).randbytes(200_000))
    commands = reader.block("--dry-run >").replace("docs/examples/hello.py", str(folder))
    # `kubectl describe` fails if a Run goes while it reads, as those of the old version will.
    commands = commands.partition("kubectl get")[0]
    with pytest.raises(AssertionError, match="annotations: Too long"):
        reader.shell(commands.replace("--server-side --force-conflicts", ""))
    reader.shell(commands)
    assert "large" in reader.shell("krt wait hello; krt invoke hello")


@pytest.mark.usefixtures("uninstalled")
def test_every_command_works_as_written(cluster, tmp_path):
    reader = Reader(cluster, tmp_path)
    try:
        assert "Hello, Ada!" in reader.follow("helm install")
        assert "Events:" in reader.follow("--dry-run >")
        call_from_a_pod(cluster, reader)
        apply_a_large_folder(reader, tmp_path / "large")
        reader.follow("--user=ada")
        may = "kubectl auth can-i --as=ada create"
        reader.shell(f"{may} serviceaccounts/{names.DEPLOYER_ROLE} --subresource=token")
        reader.shell(f"{may} pods --subresource=portforward --namespace=warmrun-system")
        reader.shell("kubectl apply --dry-run=server -f -", stdin=reader.block("kind: Runtime"))
        reader.follow("rolebinding python-calls")
        runtime = f"system:serviceaccount:default:{names.RUNTIME_PREFIX}python"
        reader.shell(f"kubectl auth can-i --as={runtime} create functions --subresource=invoke")
        reader.follow("helm upgrade")
        assert has_condition(cluster.get(FUNCTION, "default", "hello"))
        reader.follow("helm uninstall")
        until(lambda: not has_condition(cluster.get(FUNCTION, "default", "hello")))
        reader.follow("kubectl delete crd")

        rendering = reader.block("helm template")
        reader.shell(rendering)
        reader.shell("kubectl wait --for=condition=Established crd/runtimes.kruntimes.io")
        reader.shell(rendering.partition("\n")[2].replace("kubectl apply", "kubectl delete"))
        assert reader.unread == []
    finally:
        reader.shell(
            "helm uninstall warmrun --namespace warmrun-system --ignore-not-found\n"
            "kubectl delete --ignore-not-found --wait=false namespace/warmrun-system pod/my-app "
            "serviceaccount/my-app rolebinding/my-app-calls rolebinding/ada "
            "rolebinding/python-calls"
        )
