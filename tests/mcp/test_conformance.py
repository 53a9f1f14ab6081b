"""The official conformance suite, through a proxy on loopback that adds the token."""

import asyncio
import json
import re
import shutil
import ssl
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import aiohttp
import pytest
import yaml
from aiohttp import web

from tests.support.mcp_clients import MODES

HERE = Path(__file__).with_name("conformance")
NOT_APPLICABLE = yaml.safe_load((HERE / "not_applicable.yaml").read_text())
# The only name of the suite's that does not start with `test_`.
THEIRS, OURS = b"json_schema_2020_12_tool", b"test_json_schema"


def excused(kind):
    return [name for names in NOT_APPLICABLE[kind].values() for name in names]


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = shutil.copytree(HERE, tmp_path_factory.mktemp("conformance") / "suite")
    npm = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    subprocess.run(npm, cwd=folder, check=True)
    return folder / "node_modules/.bin/conformance"


@pytest.fixture
async def proxy(server, aiohttp_session):
    """Passes all headers on, `Host` and `Origin` too, so that it is the gateway that is tested."""

    async def forward(request):
        headers = request.headers.copy()
        headers["Authorization"] = f"Bearer {server.token}"
        url, body = f"{server.url}/v1/namespaces/default/mcp", await request.read()
        async with aiohttp_session.request(request.method, url, headers=headers, data=body) as got:
            reply = web.StreamResponse(status=got.status, headers=got.headers)
            for framing in ("Content-Length", "Transfer-Encoding"):
                reply.headers.popall(framing, None)
            await reply.prepare(request)
            async for line in got.content:
                await reply.write(line.replace(OURS, THEIRS))
        return reply

    runner = web.ServerRunner(web.Server(forward))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}/mcp"
    await runner.cleanup()


@pytest.fixture
async def aiohttp_session(server):
    trust = ssl.create_default_context(cafile=server.ca_file)
    trust.check_hostname = False  # aiohttp may take the name from a `Host` that is wrong by design.
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust)) as session:
        yield session


@pytest.fixture(scope="module")
def tools(server):
    server.client.deploy("test", HERE, handler="tools")
    yield
    server.client.delete("test")


async def test_every_scenario_that_applies_passes(suite, proxy, tools, tmp_path):
    listing = subprocess.check_output([suite, "list", "--server"], text=True)
    wanted = {
        f"{name} {revision}"
        for name, revisions in re.findall(r"- (\S+) \[(.*)\]", listing)
        for revision in revisions.split(",")
        if revision in (*MODES, "extension")
    }
    for pattern in excused("scenarios"):
        matches = {each for each in wanted if fnmatch(each, f"{pattern} *") or each == pattern}
        assert matches, f"{pattern} names no scenario"
        wanted -= matches

    checks = {}
    for revision in MODES:
        # Node takes a second to start, so each revision's scenarios all run in one process.
        options = ["--suite", "all", "--spec-version", revision, "-o", tmp_path / revision]
        run = await asyncio.create_subprocess_exec(suite, "server", "--url", proxy, *options)
        await run.wait()
        for file in (tmp_path / revision).rglob("checks.json"):
            name = re.fullmatch(r"server-(.*)-\d{4}-\d\d-\d\dT.*", file.parent.name)[1]
            checks[f"{name} {revision}"] = json.loads(file.read_text())

    assert wanted and wanted <= checks.keys()
    for each in wanted:
        assert any(check["status"] == "SUCCESS" for check in checks[each]), each
    failed = {
        check["id"]: (each, check.get("errorMessage"))
        for each in wanted
        for check in checks[each]
        if check["status"] == "FAILURE"
    }
    assert failed.keys() == set(excused("checks")), json.dumps(failed, indent=2)
