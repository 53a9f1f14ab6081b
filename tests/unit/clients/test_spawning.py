"""The SDK's spawned calls against a server that follows a script."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.lost_replies import ACCEPTED, SpawnCases
from tests.support.resending import ScriptedServer, problem
from warmrun.sdk import spawning
from warmrun.sdk.errors import WaitTimeout
from warmrun_api import errors
from warmrun_api.exchange.async_session import AsyncSession
from warmrun_api.exchange.session import Session


def blocking(server, timeout=None):
    session = Session(server)
    try:
        record = spawning.carry_out(spawning.spawn(server, "default", "f", None), session)
        return spawning.SpawnedCall(session, "default", record).result(timeout)
    finally:
        session.close()


def on_a_loop(server, timeout=None):
    async def run():
        session = AsyncSession(server)
        try:
            steps = spawning.spawn(server, "default", "f", None)
            record = await spawning.carry_out_async(steps, session)
            call = spawning.AsyncSpawnedCall(session, session, "default", record)
            return await call.result(timeout)
        finally:
            await session.close()

    return asyncio.run(run())


@pytest.fixture(params=[blocking, on_a_loop])
def result(request):
    return request.param


class TestSpawnCases(SpawnCases):
    @pytest.fixture
    def spawn(self, result):
        def spawn(server):
            try:
                return {"output": result(server)}
            except errors.WarmrunError as error:
                return error.problem()

        return spawn


def test_an_outage_is_never_taken_for_a_call_that_did_not_run(tmp_path, result):
    with ScriptedServer(tmp_path) as scripted:
        scripted.script = [ACCEPTED, *[problem(errors.DatabaseUnavailable)] * 10]
        with pytest.raises(WaitTimeout, match="cannot be read") as caught:
            result(replace(scripted.server, retry_seconds=0), timeout=0.05)
    assert caught.value.executed == "unknown"
