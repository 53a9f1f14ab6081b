"""Who may see and change a call record."""

from contextlib import asynccontextmanager

import pytest

from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import Envelope
from warmrun.durable.records import Records
from warmrun.durable.spawner import Spawner
from warmrun.durable.sqlite import Sqlite
from warmrun.gateway.routes.calls import Calls
from warmrun.routing.router import Router
from warmrun_api.errors import Forbidden, HandlerError, NotFound, NotReplayable
from warmrun_api.models import CallOrigin
from warmrun_api.settings import CallsSettings

ECHO = {"namespace": "default", "name": "echo"}
# Each token is its holder's name.
RIGHTS = {
    "ada": {("create", "invoke")},
    "bob": {("create", "invoke")},
    "auditor": {("get", "calls")},
    "operator": {("update", "calls")},
    "stranger": set(),
}


class Rights:
    async def authorize(self, token, access):
        if (access.verb, access.subresource) not in RIGHTS[token]:
            raise Forbidden(f"{token} may not")

    async def identify(self, token):
        return Identity(token)


@pytest.fixture
def front():
    return "fast"


@asynccontextmanager
async def routes(rig, folder):
    records, router = Records(Sqlite(folder / "calls.db"), CallsSettings()), Router(rig.store, None)
    async with records.running(), router.running():
        await router.directory.functions.synced.wait()
        spawner = Spawner(records, router.directory)
        yield spawner, Calls(spawner, router.slots, Rights())


async def test_another_persons_record_needs_a_right_of_its_own(rig, tmp_path):
    async with routes(rig, tmp_path) as (spawner, calls):
        record = await spawner.spawn("default", "echo", Envelope(b"1", "i"), Identity("ada"))
        one = ECHO | {"call_id": record.id}

        async def sees(who):
            page = await calls.list_calls(who, **ECHO, phase=None, limit=None, continue_token=None)
            return bool(page["items"])

        assert [await sees(who) for who in ("ada", "bob", "auditor")] == [True, False, True]
        for who, refusal in (("bob", NotFound), ("stranger", Forbidden)):
            with pytest.raises(refusal):
                await calls.get_call(who, **one, wait=300, with_input=True)
        for who, refusal in (("bob", NotFound), ("auditor", Forbidden)):
            with pytest.raises(refusal):
                await calls.cancel_call(who, **one)
            with pytest.raises(refusal):
                await calls.replay_call(who, **one, idempotency_key=None)
        assert (await calls.cancel_call("operator", **one))["phase"] == "Cancelled"
        assert (await calls.replay_call("ada", **one, idempotency_key=None))["submitter"] == "ada"


async def test_keys_are_apart_for_each_submitter_and_for_schedules(rig, tmp_path):
    async with routes(rig, tmp_path) as (spawner, _):

        async def spawned(who, **options):
            call = Envelope(b"1", "i")
            return (await spawner.spawn("default", "echo", call, who, key="k", **options)).id

        ada = await spawned(Identity("ada"))
        assert await spawned(Identity("ada", groups=("new",))) == ada
        assert await spawned(Identity("bob")) != ada
        assert await spawned(Identity("ada"), origin=CallOrigin.SCHEDULE) != ada


async def test_a_failure_without_its_input_cannot_be_replayed(rig, tmp_path):
    async with routes(rig, tmp_path) as (spawner, calls):
        failure = Envelope(b"1", "i"), Identity("ada"), HandlerError("boom")
        record = await spawner.record_failure("default", "echo", *failure)
        with pytest.raises(NotReplayable, match="--keep-inputs"):
            await calls.replay_call("ada", **ECHO, call_id=record.id, idempotency_key=None)


async def test_with_no_database_the_routes_say_what_to_set(rig):
    problem = (await rig.client.post(rig.path().replace(":invoke", ":spawn"))).json()
    assert (problem["code"], problem["executed"]) == ("Unsupported", "no")
    assert "calls.database.secret" in problem["detail"]
