"""The official MCP client, connected in each of the two ways."""

from contextlib import asynccontextmanager

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support.local import KRT
from tests.support.waiting import PATIENCE

# The client's `mode` for each revision.
MODES = {"2026-07-28": "auto", "2025-11-25": "legacy"}


@asynccontextmanager
async def over_http(url, token, trust, *, extensions=None, host=None, **options):
    async def prepare(request):
        request.extensions.update(extensions or {})

    headers = {"Authorization": f"Bearer {token}"} | ({"Host": host} if host else {})
    async with (
        httpx2.AsyncClient(
            verify=trust, headers=headers, timeout=PATIENCE, event_hooks={"request": [prepare]}
        ) as http,
        Client(streamable_http_client(url, http_client=http), cache=None, **options) as client,
    ):
        yield client


def over_stdio(env, *arguments, **options):
    bridge = StdioServerParameters(command=KRT, args=["mcp", *arguments], env=dict(env))
    return Client(bridge, cache=None, **options)


async def names_of(client):
    return [tool.name for tool in (await client.list_tools()).tools]
