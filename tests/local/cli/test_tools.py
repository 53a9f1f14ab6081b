"""Tools, from `krt deploy` to a model's choice."""

import json
from pathlib import Path

import pytest

from warmrun_api.errors import InvalidInput, InvalidRequest, NotFound, UnknownTool

SHOP = Path(__file__).parents[3] / "docs" / "examples" / "shop.py"


def test_the_example_is_served_listed_and_described(server, name):
    client = server.client
    assert client.deploy(name, SHOP).spec.handler == "shop.*"
    refund = {"order": "A1", "cents": 500}
    done = server.krt("invoke", name, "--tool", "refund", json.dumps(refund), "--invocation-id=i")
    assert json.loads(done.stdout) == refund | {"reference": "i"}
    assert client.invoke(name, tool="audit") == ["A1 is paid", "B2 is paid"]
    with pytest.raises(InvalidInput, match="cents: Field required") as caught:
        client.invoke(name, {"order": "A1"}, tool="refund")
    assert (caught.value.status, caught.value.executed) == (422, "no")
    with pytest.raises(UnknownTool, match="audit, price, refund"):
        client.invoke(name, tool="steal")

    price, *_ = client.tools(name)
    schema = price["inputSchema"]
    common = {"name": f"{name}_price", "description": "Gives what an order cost, in cents."}
    assert common | {"input_schema": schema} in client.tools(format="anthropic")
    function = common | {"parameters": schema}
    assert {"type": "function", "function": function} in client.tools(format="openai")
    assert client.invoke(common["name"], {"order": "B2"}) == 450
    assert server.krt("logs", common["name"]).stdout == server.krt("logs", name).stdout
    assert "refund(order: string, cents: integer, reason?: " in server.krt("describe", name).stdout


def test_a_listing_needs_no_run_and_follows_a_redeploy(server, name, tmp_path):
    client = server.client
    client.deploy(name, SHOP)
    client.deploy(name, SHOP, replicas=0)
    assert [tool["name"] for tool in client.tools(name)] == ["price", "refund", "audit"]
    (tmp_path / "plain.py").write_text("def handler(event): ...")
    client.deploy(name, tmp_path / "plain.py", replicas=1)
    assert client.tools(name) == []
    with pytest.raises(NotFound):
        client.tools("absent")
    with pytest.raises(InvalidRequest, match="mcp, openai, anthropic"):
        client.tools(format="gemini")
