"""Runs Schemathesis, with all its checks, against a live server: `make contract`.

With KRT_URL set, that is the server, and KRT_NAMESPACE must name a scratch namespace there.
Otherwise it starts a `krt dev` of its own.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.openapi.fixture import FUNCTION, HANDLER
from tests.support.local import LocalServer
from tests.support.objects import function
from warmrun import Client
from warmrun_api.errors import WarmrunError

HERE = Path(__file__).parent


def main():
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if not os.environ.get("KRT_URL"):
            server = stack.enter_context(LocalServer(scratch / "home"))
            os.environ.update(KRT_URL=server.url, KRT_TOKEN=server.token, KRT_NAMESPACE="default")
            os.environ["KRT_CA_FILE"] = str(server.ca_file)
        client = stack.enter_context(Client())
        namespace = os.environ.get("KRT_NAMESPACE")
        if not namespace or objects_in(client, namespace):
            return "This writes and deletes objects. Set KRT_NAMESPACE to an empty namespace."
        stack.callback(delete_all, client, namespace)
        client.api.create_function(namespace, function(FUNCTION, HANDLER))
        client.wait(FUNCTION)
        return schemathesis(scratch).returncode


def objects_in(client, namespace):
    return [*client.api.list_functions(namespace).items, *client.api.list_runs(namespace).items]


def delete_all(client, namespace):
    for each in objects_in(client, namespace):
        if not each.metadata.owner_references:
            client.delete(f"{each.kind.lower()}/{each.metadata.name}", wait=False)


def schemathesis(scratch):
    project = HERE.parents[1]
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "--config-file", HERE / "config.toml"),
        *("run", project / "generated/openapi.yaml", "--url", os.environ["KRT_URL"]),
        *("--tls-verify", os.environ.get("KRT_CA_FILE") or "true", "--checks", "all"),
        *sys.argv[1:],
    ]
    return subprocess.run(command, cwd=scratch, env=os.environ | {"PYTHONPATH": str(project)})


try:
    sys.exit(main())
except WarmrunError as error:
    sys.exit(f"error: {error.code}: {error.detail}")
