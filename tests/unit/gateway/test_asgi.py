"""The gateway's application under servers and clients that know nothing of it."""

import json
from dataclasses import replace

import httpx
import pytest
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount

from tests.support.waiting import async_eventually
from warmrun.gateway import endpoints
from warmrun.gateway.routes.observations import Probes
from warmrun_api import routes
from warmrun_api.core.routes import Header, WithHeaders

EVERY_SERVER = pytest.mark.parametrize("front", ["fast", "plain", "hypercorn"])
ONE_SERVER = pytest.mark.parametrize("front", ["fast"])
FUNCTIONS = "/v1/namespaces/default/functions"


def in_process(rig, app, prefix=""):
    transport = httpx.ASGITransport(app)
    return httpx.AsyncClient(
        transport=transport, base_url=f"http://gateway{prefix}", headers=rig.client.headers
    )


async def check_a_tour(client):
    reply = await client.post(f"{FUNCTIONS}/echo:invoke", json={"n": 1})
    invocation_id = reply.headers["X-Kruntime-Invocation-ID"]
    assert reply.json() == {"invocationId": invocation_id, "output": {"n": 1}}
    reply = await client.post(f"{FUNCTIONS}/echo:invoke", json={"items": 2, "fail": True})
    kinds = [json.loads(line)["type"] for line in reply.text.splitlines()]
    assert kinds == ["item", "item", "error"]
    assert (await client.get(f"{FUNCTIONS}/echo")).json()["metadata"]["name"] == "echo"
    for method, path, code in [
        ("GET", f"{FUNCTIONS}/echo:invoke", "MethodNotAllowed"),
        ("POST", f"{FUNCTIONS}/absent:invoke", "NotFound"),
        ("GET", f"{FUNCTIONS}/", "NotFound"),
        ("GET", f"{FUNCTIONS}/NO_NAME", "InvalidRequest"),
    ]:
        assert (await client.request(method, path)).json()["code"] == code
    assert (await client.delete("/v1/namespaces/default/runs/echo-0")).status_code == 204


@EVERY_SERVER
async def test_any_server_runs_it(rig):
    await check_a_tour(rig.client)


@ONE_SERVER
@pytest.mark.parametrize("prefix", ["", "/mounted"])
async def test_a_test_client_runs_it_alone_or_inside_another_application(rig, prefix):
    gateway = rig.gateway()
    app = Starlette(routes=[Mount(prefix, gateway.app)]) if prefix else gateway.app
    async with gateway.app.router.lifespan_context(app), in_process(rig, app, prefix) as client:
        await async_eventually(lambda: gateway.ready)
        await check_a_tour(client)


@pytest.mark.parametrize("front", ["hypercorn"])
async def test_hanging_up_cancels_the_call_under_another_server_too(rig):
    _, writer = await rig.send(rig.head("Host: gateway", "Content-Length: 11") + b'{"wait": 1}')
    await async_eventually(lambda: rig.dataplane.calls)
    writer.transport.abort()
    await async_eventually(lambda: rig.dataplane.cancelled)


@ONE_SERVER
async def test_the_fast_path_never_skips_middleware(rig):
    app = rig.gateway().app
    assert endpoints.fast_path_of(app)("/healthz")
    app.add_middleware(CORSMiddleware)
    assert endpoints.fast_path_of(app)("/healthz") is None


@ONE_SERVER
async def test_a_success_has_the_headers_that_its_route_declares(rig, monkeypatch):
    async def check_health(self):
        return WithHeaders({}, {"age": ages.pop(0)})

    ages = [7, "7\r\nSet-Cookie: a"]
    headers = (Header("kind", "X-Kind", "probe"), Header("age", "Age"))
    monkeypatch.setattr(endpoints, "ROUTES", [replace(routes.CHECK_HEALTH, headers=headers)])
    monkeypatch.setattr(Probes, "check_health", check_health)
    async with in_process(rig, rig.gateway().app) as client:
        good, bad = await client.get("/healthz"), await client.get("/healthz")
    assert (good.headers["X-Kind"], good.headers["Age"]) == ("probe", "7")
    assert (bad.json()["code"], bad.headers.get("X-Kind")) == ("Internal", None)
