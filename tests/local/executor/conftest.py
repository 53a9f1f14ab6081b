import logging
from contextlib import AsyncExitStack

import pytest

from tests.local.executor.harness import Server
from warmrun.executor.server import Executor
from warmrun_api.models import Language
from warmrun_api.settings import HostSettings, PoolSettings


@pytest.fixture
async def serve(tmp_path, caplog):
    """Starts Executors. An exception in any of their callbacks is logged, and fails the test."""
    async with AsyncExitStack() as stack:

        async def start(language=Language.PYTHON, host=None, **settings):
            executor = Executor(
                language,
                tmp_path / "workspace",
                tmp_path / "data",
                pool=PoolSettings(**{"ready_timeout_ms": 60_000} | settings),
                host=HostSettings(**host or {}),
                drain_seconds=0,
            )
            await stack.enter_async_context(executor)
            main = "app.py" if language is Language.PYTHON else "app.sh"
            return Server(executor, tmp_path / "workspace", main)

        yield start
    records = caplog.get_records("call") + caplog.records
    assert [each.getMessage() for each in records if each.levelno >= logging.ERROR] == []


@pytest.fixture
async def python(serve):
    return await serve()


@pytest.fixture
async def bash(serve):
    return await serve(Language.BASH)
