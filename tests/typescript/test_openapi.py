"""The OpenAPI file, in the hands of other people's tools."""

import os
import shutil
from functools import partial

import pytest

from tests.support.openapi import PROJECT
from tests.typescript.test_typescript import HERE, NPM, run_in

OPENAPI = PROJECT / "generated/openapi.yaml"
QUIET = os.environ | {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = shutil.copytree(HERE / "openapi", tmp_path_factory.mktemp("openapi") / "app")
    run = partial(run_in, folder, env=QUIET)
    run(*NPM, "ci", "--ignore-scripts")
    return run


def test_redocly_finds_no_error(run):
    assert '"errors": 0' in run("node_modules/.bin/redocly", "lint", "--format=json", OPENAPI)


def test_ordinary_code_on_openapi_typescript_compiles_and_runs(run, server, name):
    run("node_modules/.bin/openapi-typescript", OPENAPI, "--output", "api.ts")
    options = "--strict --skipLibCheck --module nodenext --target es2022 --types node"
    run("node_modules/.bin/tsc", *options.split(), "user.ts")
    trusting = QUIET | {"NODE_EXTRA_CA_CERTS": str(server.ca_file)}
    run("node", "user.js", server.url, server.token, name, env=trusting)
    assert server.api.get_function("default", name).metadata.labels == {"user": name}
