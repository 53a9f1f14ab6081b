"""A Function's logs, merged from those of its Runs."""

import json

import httpx
import pytest

from warmrun.contracts.dataplane import LogQuery
from warmrun.gateway.routes.logs import LogReader
from warmrun_api.errors import ConnectionLost

LOGS = "/v1/namespaces/default/functions/pair/logs"


@pytest.fixture
async def pair(rig):
    uids = await rig.add_function("pair", replicas=2)
    for number in range(10):
        rig.dataplane.print(uids[number % 3 == 0], str(number))
    return uids


@pytest.mark.parametrize("tail", [0, 1, 5, 9, 10, 2**31 - 1])
@pytest.mark.parametrize("front", ["fast"])
async def test_a_tail_is_the_last_lines_of_all_runs_together(rig, pair, tail):
    reply = await rig.client.get(LOGS, params={"tail": tail})
    numbers = [int(json.loads(line)["message"]) for line in reply.text.splitlines()]
    assert numbers == list(range(max(0, 10 - tail), 10))


@pytest.mark.parametrize("front", ["fast"])
async def test_lines_are_read_only_as_they_are_passed_on(rig, pair):
    class Counting:
        async def logs(self, *arguments):
            async for line in rig.dataplane.logs(*arguments):
                read.append(line)
                yield line

    read, router = [], rig.gateway().router
    async with router.running():
        await router.function("default", "pair")
        reader = LogReader(router.directory, Counting(), LogQuery(), "token")
        unsent = [
            len(read) - int(line.message) async for line in reader.of_function("default", "pair")
        ]
    assert (len(unsent), max(unsent)) == (10, len(pair))


@pytest.mark.parametrize("front", ["fast", "plain", "hypercorn"])
async def test_a_log_that_breaks_halfway_cannot_pass_for_whole(rig, pair, monkeypatch):
    async def breaking(target, query, token):
        yield rig.dataplane.lines[target.uid][0]
        raise ConnectionLost("the Pod is gone")

    monkeypatch.setattr(rig.dataplane, "logs", breaking)
    with pytest.raises(httpx.TransportError):
        await rig.client.get(LOGS)
    assert (await rig.client.get(LOGS, params={"follow": "true"})).is_success
