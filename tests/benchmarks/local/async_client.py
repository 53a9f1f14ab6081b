"""Thousands of calls at once through the asyncio clients and `map`, beside plain aiohttp."""

import asyncio
import statistics
import time
from functools import partial

import aiohttp

from tests.benchmarks.report import Row
from warmrun import AsyncClient, Client

CALLS = 5000


def measure(bench):
    server = bench.server.client.server
    with bench.deployed("coroutine") as echo:
        bursts = {
            "warmrun.AsyncClient": partial(_sdk, server, echo.name),
            "generated AsyncClient": partial(_generated, server, echo.name),
            "Client.map": partial(_map, server, echo.name),
            "aiohttp": partial(_aiohttp, server, echo.url),
        }
        _timed(bursts["aiohttp"], echo)  # starts the workers that this load needs
        rounds = [
            [_timed(burst, echo) for burst in bursts.values()] for _ in range(bench.rounds.count)
        ]
    *ours, (plain_rate, plain_cpu) = (
        map(statistics.median, zip(*taken, strict=True)) for taken in zip(*rounds, strict=True)
    )
    for label, (rate, cpu) in zip(bursts, ours, strict=False):
        yield Row(f"{CALLS:,} calls, {label}", "/s", rate, "aiohttp", plain_rate, at_least=0.7)
        yield Row(f"Caller's CPU per call, {label}", "µs", cpu, "aiohttp", plain_cpu)


def _timed(burst, echo):
    """Calls per second and CPU time per call. Each burst has a new client, so it connects too."""
    executed, began, cpu = echo.executions(), time.perf_counter(), time.process_time()
    outputs = asyncio.run(asyncio.wait_for(burst(), 120))
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    assert outputs == list(range(CALLS))
    assert echo.executions() - executed == CALLS
    return CALLS / seconds, 1e6 * cpu / CALLS


def _client(server):
    return AsyncClient(server.url, token=server.token, ca_file=server.ca_file)


async def _sdk(server, name):
    async with _client(server) as client:
        return await asyncio.gather(*(client.invoke(name, n) for n in range(CALLS)))


async def _generated(server, name):
    async with _client(server) as client:
        calls = (client.api.invoke_function("default", name, n) for n in range(CALLS))
        return [result.output for result in await asyncio.gather(*calls)]


async def _map(server, name):
    with Client(server.url, token=server.token, ca_file=server.ca_file) as client:
        return list(client.map(name, range(CALLS)))


async def _aiohttp(server, url):
    async def call(number):
        async with http.post(url, json=number) as response:
            return (await response.json())["output"]

    connector = aiohttp.TCPConnector(ssl=server.tls())
    async with aiohttp.ClientSession(connector=connector, headers=server.credentials()) as http:
        return await asyncio.gather(*map(call, range(CALLS)))
