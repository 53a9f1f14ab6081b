import os

from tests.cluster.harness.release import NAMESPACE
from tests.support.pages import Reader


def test_the_tutorials_last_part_works_as_written(cluster, release, tmp_path):
    # The reader's context is in the namespace that the chart serves.
    kubeconfig = tmp_path / "kubeconfig"
    kubeconfig.write_text(cluster.kubectl("config", "view", "--minify", "--flatten"))
    in_namespace = ("config", "set-context", "--current", f"--namespace={NAMESPACE}")
    cluster.kubectl(f"--kubeconfig={kubeconfig}", *in_namespace)
    env = os.environ | {"KUBECONFIG": str(kubeconfig)}
    Reader("docs/tutorial.md", tmp_path, env).follow("The same on a cluster")
