"""Breaks a copy of the gateway in three ways, and sees both kinds of contract test fail."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.openapi import PROJECT

INVOCATIONS = "warmrun/gateway/routes/invocations.py"
INVOKE = "POST /v1/namespaces/{namespace}/functions/{name}:invoke"
# A file, its right text, and the bug.
BUGS = [
    ("warmrun_api/routes.py", "status=201", "status=200"),
    (INVOCATIONS, """b'{"invocationId":%b,""", """b'{"id":%b,"""),
    (INVOCATIONS, """b'{"type":"%b""", """b'{"kind":"%b"""),
]


@pytest.fixture(scope="module")
def failures_of(tmp_path_factory):
    copy = tmp_path_factory.mktemp("broken")
    for package in ("handwritten/warmrun", "generated/warmrun_api"):
        shutil.copytree(PROJECT / package, copy / package.partition("/")[2])
    for file, right, bug in BUGS:
        source = (copy / file).read_text()
        assert right in source
        (copy / file).write_text(source.replace(right, bug))

    def failures_of(*command):
        env = os.environ | {"PYTHONPATH": str(copy), "KRT_URL": "", "COLUMNS": "400"}
        done = subprocess.run(
            [sys.executable, "-m", *command], cwd=PROJECT, env=env, capture_output=True, text=True
        )
        assert done.returncode == 1, done.stdout + done.stderr
        return done.stdout

    return failures_of


def test_the_generated_tests_catch_each(failures_of):
    report = failures_of("pytest", "-q", "--tb=no", "tests/contract/test_routes.py", "-k", "a_real")
    assert re.search(r"FAILED .*POST \S+/functions\].* has no status 200", report)
    assert re.search(rf"FAILED .*{re.escape(INVOKE)}\].*'invocationId' is a required", report)
    assert re.search(rf"FAILED .*{re.escape(INVOKE)}-application.*'type' is a required", report)


def test_schemathesis_catches_each(failures_of):
    chosen = "--include-operation-id-regex=^(createFunction|invokeFunction)$"
    report = failures_of(
        "tests.openapi", chosen, "--phases=examples,coverage", "--continue-on-failure"
    )
    assert re.search(r"Undocumented status code\s+Received: 200", report)
    assert re.search("""["']invocationId["'] is a required property""", report)
    assert "'type' is a required property" in report
