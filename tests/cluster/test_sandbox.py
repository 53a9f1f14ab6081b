"""What a sandbox needs from the hops of a cluster: streams both ways, and runtimed's keep-alive."""

import random

import pytest

from tests.cluster.harness.release import NAMESPACE
from warmrun import Client, Sandbox
from warmrun_api import limits

# The cluster reaches no index.
MAKE_WHEEL = """
import zipfile
with zipfile.ZipFile("tiny-1-py3-none-any.whl", "w") as wheel:
    wheel.writestr("tiny.py", "class Tiny:\\n def _repr_html_(self): return 'tiny'")
    wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
    wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
    wheel.writestr("tiny-1.dist-info/RECORD", "")
"""


@pytest.mark.filterwarnings("ignore::warmrun.sdk.sandbox.IsolationWarning")
def test_an_agents_work(cluster, workloads, tmp_path):
    with (
        Client(context=cluster.context, namespace=NAMESPACE) as client,
        Sandbox.create(client=client, idle_timeout=2) as sandbox,
    ):
        server = sandbox.start("python -m http.server 0 --bind 127.0.0.1")
        port = next(server.output()).split()[5]

        heard = []
        code = MAKE_WHEEL + "%pip install ./tiny-1-py3-none-any.whl\nimport tiny\ntiny.Tiny()"
        result = sandbox.run_code(code, on_output=heard.append)
        assert (result.error, result.stderr) == (None, "".join(heard))
        assert [each.data for each in result.results] == ["tiny"]

        large = random.Random(0).randbytes(8 * limits.REQUEST_BODY_BYTES)
        (tmp_path / "large").write_bytes(large)
        sandbox.upload(tmp_path, "~/data")
        assert sandbox.read_file("~/data/large") == large

        with Sandbox.create(client=client, idle_timeout=3) as other:
            assert not other.run("test -e ~/data || python -c 'import tiny'").ok
            client.wait(other.name, "Timeout", timeout=30)
        fetch = f"import urllib.request as u; u.urlopen('http://127.0.0.1:{port}').status"
        assert sandbox.run_code(f"import asyncio; await asyncio.sleep(0); {fetch}").value == "200"
        Sandbox.connect(sandbox.name, client=client).process(server.id).kill()
        assert "GET / " in server.wait().stderr
