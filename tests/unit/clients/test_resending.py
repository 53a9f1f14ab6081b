"""Both Python clients against a server that follows a script, for faults that no real one shows."""

import asyncio
import inspect
import threading
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from tests.support.resending import DONE, HANG_UP, Last, ResendCases
from warmrun_api import errors, limits
from warmrun_api.async_client import AsyncClient
from warmrun_api.client import Client


async def settled(value):
    return await value if inspect.isawaitable(value) else value


@pytest.fixture(params=[Client, AsyncClient])
def connect(request):
    @asynccontextmanager
    async def connect(server):
        client = request.param(server)
        try:
            yield client
        finally:
            await settled(client.close())

    return connect


async def call(client, event=None):
    return (
        await settled(client.invoke_function("default", "f", event, invocation_id="mine"))
    ).output


class TestResendCases(ResendCases):
    @pytest.fixture
    def invoke(self, connect):
        async def invoke(server, calls):
            async with connect(server) as client:
                try:
                    return [{"output": await call(client)} for _ in range(calls)][-1]
                except errors.WarmrunError as error:
                    assert type(error) is errors.ERRORS.get(error.code, errors.WarmrunError)
                    return error.problem()

        return lambda server, calls: asyncio.run(invoke(server, calls))


@pytest.mark.parametrize(
    ("event", "cause"),
    [(float("nan"), "no JSON form"), ({1}, "type set"), ("x" * limits.REQUEST_BODY_BYTES, "limit")],
    ids=["nan", "set", "large"],
)
async def test_an_input_that_cannot_travel_is_not_sent(scripted, connect, event, cause):
    async with connect(scripted.server) as client:
        with pytest.raises(errors.WarmrunError, match=cause) as caught:
            await call(client, event)
    assert (caught.value.executed, scripted.received) == ("no", [])


async def test_an_untrusted_certificate_is_named_as_the_cause(scripted, connect):
    async with connect(replace(scripted.server, ca_bundle=None, retry_seconds=0)) as client:
        with pytest.raises(errors.Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
            await call(client)


async def test_a_connection_that_the_server_closed_costs_no_call(scripted, connect):
    scripted.script = [Last(DONE)]
    async with connect(scripted.server) as client:
        await call(client)
        scripted.hung_up.wait()  # blocks the loop, which so cannot notice the close
        assert await call(client) == 1


async def test_a_delete_that_may_have_run_is_not_sent_again(scripted, connect):
    scripted.script = [DONE, HANG_UP]
    async with connect(scripted.server) as client:
        await call(client)
        with pytest.raises(errors.ConnectionLost):
            await settled(client.delete_run("default", "r"))
    assert len(scripted.received) == 2


async def test_silence_past_read_seconds_proves_nothing(scripted, connect):
    given_up = threading.Event()
    scripted.script = [lambda: given_up.wait() and DONE]
    async with connect(replace(scripted.server, read_seconds=0.05)) as client:
        with pytest.raises(errors.ConnectionLost, match="Timeout"):
            await call(client)
    given_up.set()
