"""MCP on a cluster: each caller's own rights, and `krt mcp --context`."""

import os

import pytest
from mcp import MCPError

from tests.cluster.harness.release import EXAMPLES, NAMESPACE
from tests.cluster.test_tools import token_to_call
from tests.support.mcp_clients import MODES, names_of, over_http, over_stdio
from tests.support.waiting import async_eventually
from warmrun import Client

ORDER = {"order": "A1"}


@pytest.fixture
def shops(cluster, release):
    with Client(context=cluster.context, namespace=NAMESPACE) as client:
        try:
            for name in ("north", "south"):
                client.deploy(name, EXAMPLES / "shop.py")
            yield
        finally:
            for name in ("north", "south"):
                client.delete(name, wait=False)


async def test_each_caller_sees_and_calls_only_its_own_tools(cluster, workloads, caller, shops):
    url = "https://{}:{}/v1/namespaces/{}/mcp".format(*caller.address, NAMESPACE)
    as_in_a_pod = {"host": caller.host, "extensions": {"sni_hostname": caller.host}}
    pairs = [("north", "south"), ("south", "north")]
    for (own, other), mode in zip(pairs, MODES.values(), strict=True):
        token = token_to_call(cluster, workloads, own)
        async with over_http(url, token, caller.trust, mode=mode, **as_in_a_pod) as client:
            listed = await async_eventually(lambda: names_of(client))
            assert listed == [f"{own}_{tool}" for tool in ("price", "refund", "audit")]
            price = await client.call_tool(f"{own}_price", ORDER)
            assert price.structured_content == {"result": 1999}
            with pytest.raises(MCPError, match="there is no tool"):
                await client.call_tool(f"{other}_price", ORDER)

    async with over_stdio(os.environ, "--context", cluster.context, "-n", NAMESPACE) as client:
        assert {"north_price", "south_price"} <= set(await names_of(client))
        heard = []

        async def listen(progress, total, message):
            heard.append(message)

        audit = await client.call_tool("south_audit", progress_callback=listen)
        assert audit.structured_content == {"result": ["A1 is paid", "B2 is paid"]}
        await async_eventually(lambda: heard == audit.structured_content["result"])
