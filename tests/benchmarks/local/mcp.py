"""Calls of an MCP tool per second on 32 connections, at each revision."""

import json

from tests.benchmarks import baselines
from tests.benchmarks.report import Row

NEW, OLD = "2026-07-28", "2025-11-25"


def measure(bench):
    with (
        bench.deployed("echo", module="tools") as function,
        baselines.over_tls("mcp_peer:app") as peer,
    ):
        collection, _, name = function.url.removesuffix(":invoke").partition("/functions/")
        ours = function._replace(url=f"{collection}/mcp")
        for revision in (NEW, OLD):
            sides = [_calling(ours, f"{name}_echo", revision), _calling(peer, "echo", revision)]
            tool, sdk = bench.rounds.loads(*sides, connections=32)
            yield Row.of_rates(f"MCP tool, {revision}", tool, "SDK", sdk, at_least=0.8)


def _calling(subject, tool, revision):
    params = {"name": tool, "arguments": {"name": "Ada"}}
    if revision == NEW:
        meta = {"protocolVersion": NEW, "clientCapabilities": {}}
        params["_meta"] = {f"io.modelcontextprotocol/{key}": value for key, value in meta.items()}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    headers = (
        "Accept: application/json, text/event-stream",
        f"MCP-Protocol-Version: {revision}",
        "Mcp-Method: tools/call",
        f"Mcp-Name: {tool}",
    )
    return subject._replace(headers=headers, body=json.dumps(message).encode())
