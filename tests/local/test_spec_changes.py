"""A change to the spec alone reaches the running server, and a new route cannot be forgotten."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.local import KRT, LocalServer
from tests.support.objects import function
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import INVOCATION_ID_BYTES

PROJECT = Path(__file__).parents[2]


def regenerated(root, change):
    """Generates from a changed copy of the spec, and gives the environment that runs the result."""
    shutil.copytree(PROJECT / "spec", root / "spec")
    path = root / "spec" / "warmrun.yaml"
    spec = yaml.safe_load(path.read_text())
    change(spec)
    path.write_text(yaml.safe_dump(spec, sort_keys=False))
    subprocess.run([sys.executable, "-m", "codegen", "--root", root], cwd=PROJECT, check=True)
    return {"PYTHONPATH": str(root / "generated")}


def test_a_changed_limit_reaches_the_gateway_the_contract_the_docs_and_the_tests(tmp_path):
    limit = INVOCATION_ID_BYTES - 51
    env = regenerated(
        tmp_path, lambda spec: spec["limits"]["invocationIdBytes"].update(value=limit)
    )
    contract = yaml.safe_load((tmp_path / "generated/openapi.yaml").read_text())
    assert contract["components"]["parameters"]["invocationId"]["schema"]["maxLength"] == limit
    assert f"at most {limit} bytes" in (tmp_path / "docs/reference/http.md").read_text()
    assert f'"1" * {limit + 1}' in (tmp_path / "tests/contract/test_boundaries.py").read_text()
    with LocalServer(tmp_path / "home", env=env) as server:
        server.api.create_function("default", function("echo"))
        assert server.client.invoke("echo", 7, invocation_id="i" * limit) == 7
        with pytest.raises(InvalidRequest, match=f"limit of {limit}"):
            server.client.invoke("echo", 7, invocation_id="i" * (limit + 1))


def test_a_new_route_stops_the_server_from_starting_until_it_has_a_handler(tmp_path):
    route = {"doc": "Greets.", "group": "probes", "method": "GET", "path": "/hi", "reply": "Health"}

    def add_route(spec):
        spec.setdefault("http", {}).setdefault("routes", {})["sayHello"] = route

    env = LocalServer(tmp_path / "home", env=regenerated(tmp_path, add_route)).env
    started = subprocess.run(
        [KRT, "dev", "--port", "0"], env=env, capture_output=True, text=True, timeout=60
    )
    assert started.returncode != 0
    assert "abstract" in started.stderr
    assert "say_hello" in started.stderr
