"""A change to the spec alone reaches the running server, and a new route cannot be forgotten."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from codegen import tree
from codegen.emitters import http
from codegen.loader import load
from tests.support.local import KRT, LocalServer
from tests.support.objects import function
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import INVOCATION_ID_BYTES

PROJECT = Path(__file__).parents[2]


def changed_spec(root, change):
    shutil.copytree(PROJECT / "spec", root / "spec")
    path = root / "spec" / "warmrun.yaml"
    spec = yaml.load(path.read_text(), yaml.CSafeLoader)
    change(spec)
    path.write_text(yaml.safe_dump(spec, sort_keys=False))
    return path


def server_on_generated(root):
    return LocalServer(root / "home", env={"PYTHONPATH": str(root / "generated")})


def test_a_changed_limit_reaches_the_gateway_the_contract_the_docs_and_the_tests(tmp_path):
    limit = INVOCATION_ID_BYTES - 51
    changed_spec(tmp_path, lambda spec: spec["limits"]["invocationIdBytes"].update(value=limit))
    subprocess.run([sys.executable, "-m", "codegen", "--root", tmp_path], cwd=PROJECT, check=True)
    contract = yaml.load((tmp_path / "generated/openapi.yaml").read_text(), yaml.CSafeLoader)
    assert contract["components"]["parameters"]["invocationId"]["schema"]["maxLength"] == limit
    assert f"at most {limit} bytes" in (tmp_path / "docs/reference/generated/http.md").read_text()
    assert f'"1" * {limit + 1}' in (tmp_path / "tests/contract/test_boundaries.py").read_text()
    with server_on_generated(tmp_path) as server:
        server.api.create_function("default", function("echo"))
        assert server.client.invoke("echo", 7, invocation_id="i" * limit) == 7
        with pytest.raises(InvalidRequest, match=f"limit of {limit}"):
            server.client.invoke("echo", 7, invocation_id="i" * (limit + 1))


def test_a_new_route_stops_the_server_from_starting_until_it_has_a_handler(tmp_path):
    route = {"doc": "Greets.", "group": "probes", "method": "GET", "path": "/hi", "reply": "Health"}

    def add_route(spec):
        spec["http"]["routes"]["sayHello"] = route

    shutil.copytree(PROJECT / "generated/warmrun_api", tmp_path / "generated/warmrun_api")
    files = dict(http.emit(load(changed_spec(tmp_path, add_route))))
    tree.write(tmp_path, files, files)
    env = server_on_generated(tmp_path).env
    started = subprocess.run(
        [KRT, "dev", "--port", "0"], env=env, capture_output=True, text=True, timeout=60
    )
    assert started.returncode != 0
    assert "abstract" in started.stderr
    assert "say_hello" in started.stderr
