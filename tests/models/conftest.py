"""These tests install packages from an index, and download a model from huggingface.co."""

import os

import pytest

from tests.local.executor.conftest import bash, python, serve  # noqa: F401
from tests.support.local import LocalServer

NO_TELEMETRY = {"HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    passed = {*NO_TELEMETRY, *(name for name in os.environ if name.startswith("HF_HUB_"))}
    env = NO_TELEMETRY | {"KRT_PASS_ENV": ",".join(passed)}
    with LocalServer(tmp_path_factory.mktemp("server") / "home", env=env) as running:
        yield running
