"""Installs the client from its path into a copy of this folder, and runs the tests there."""

import json
import os
import shutil
import subprocess
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest

from tests.support.lost_replies import SpawnCases
from tests.support.resending import ResendCases, as_json
from warmrun.security.authority import Authority

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1] / "generated/typescript"
RUNTIME = HERE.parents[1] / "codegen/runtime/typescript"
NPM = ("npm", "--no-audit", "--no-fund", "--no-update-notifier")


def run_in(folder, *command, env=os.environ):
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = partial(run_in, shutil.copytree(HERE, tmp_path_factory.mktemp("node") / "app"))
    run(*NPM, "ci")
    run(*NPM, "install", "--install-links", PACKAGE)
    run("node_modules/.bin/tsc")
    return run


def test_the_source_is_formatted_and_agrees_with_its_types(run):
    run("node_modules/.bin/prettier", "--print-width=100", "--check", RUNTIME, *HERE.glob("*.ts"))
    options = "--noEmit --checkJs --strict --noUnusedLocals --module nodenext --target es2022"
    run("node_modules/.bin/tsc", *options.split(), "--types", "node", *PACKAGE.glob("*.[jt]s"))


def test_it_works_against_a_live_server(run, server):
    report = run("node", "--test-reporter=tap", "built/client.test.js", env=server.env)
    assert report.count("\nok ") == (HERE / "client.test.ts").read_text().count("\ntest(")


def test_sandboxes(run, server):
    report = run("node", "--test-reporter=tap", "built/sandbox.test.js", env=server.env)
    assert report.count("\nok ") == (HERE / "sandbox.test.ts").read_text().count("\ntest(")


def test_an_input_can_be_streamed(run, server, tmp_path):
    authority, identity = Authority.create(), tmp_path / "pair.pem"
    authority.issue(["127.0.0.1"], timedelta(days=1)).save(identity)
    env = {**server.env, "PROXY_IDENTITY": identity, "PROXY_CA": authority.certificate.decode()}
    report = run("node", "--test-reporter=tap", "built/upload.test.js", env=env)
    assert report.count("\nok ") == (HERE / "upload.test.ts").read_text().count("\ntest(")


class TestResendCases(ResendCases):
    @pytest.fixture
    def invoke(self, run):
        return lambda *order: json.loads(run("node", "built/invoke.js", as_json(*order)))


class TestSpawnCases(SpawnCases):
    @pytest.fixture
    def spawn(self, run):
        return lambda server: json.loads(
            run("node", "built/invoke.js", as_json(server, spawn=True))
        )
