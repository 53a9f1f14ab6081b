"""The commands of the production guide, for a Runtime of the tests."""

import re

from tests.cluster.harness.cluster import run
from tests.cluster.harness.release import NAMESPACE, PROJECT

PAGE = (PROJECT / "docs" / "guides" / "production.md").read_text()


def follow(words, runtime):
    """Runs the block that has those words, and returns what it printed."""
    [block] = [each for each in re.findall(r"(?ms)^```sh\n(.*?)^```", PAGE) if words in each]
    script = block.replace("python", runtime).replace("kubectl ", f"kubectl -n {NAMESPACE} ")
    return run("bash", "-euc", script)
