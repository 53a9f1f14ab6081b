"""Gives the Go tests beside this file a server, which they find as any program would."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.lost_replies import SpawnCases
from tests.support.resending import ResendCases, as_json

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]


def run(*command, cwd=HERE, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_source_is_formatted_and_vetted():
    assert run("gofmt", "-d", HERE, PROJECT / "generated/go", PROJECT / "codegen/runtime/go") == ""
    run("go", "vet", "./...", cwd=PROJECT / "generated/go")


def test_both_layers_work_against_a_live_server(server):
    assert "--- PASS" in run("go", "test", "-v", "-count=1", ".", env=server.env)


def test_the_modules_path_follows_the_spec(tmp_path):
    path = "example.com/team/warmrun/generated/go"
    spec = (PROJECT / "spec/warmrun.yaml").read_text()
    (tmp_path / "spec").mkdir()
    (tmp_path / "spec/warmrun.yaml").write_text(
        spec.replace("goModule: warmrun", f"goModule: {path}")
    )
    run(sys.executable, "-m", "codegen", "--root", tmp_path, cwd=PROJECT)
    module = tmp_path / "generated/go"
    run("go", "vet", "./...", cwd=module)
    assert {path, f"{path}/sandbox"} <= {*run("go", "list", "./...", cwd=module).split()}


@pytest.fixture(scope="module")
def invoke(tmp_path_factory):
    program = tmp_path_factory.mktemp("go") / "invoke"
    run("go", "build", "-o", program, "./invoke")
    return lambda *order, **how: json.loads(run(program, as_json(*order, **how)))


class TestResendCases(ResendCases):
    pass


class TestSpawnCases(SpawnCases):
    @pytest.fixture
    def spawn(self, invoke):
        return lambda server: invoke(server, spawn=True)
