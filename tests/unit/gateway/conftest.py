"""A real gateway over TLS and SQLite, in front of a scripted dataplane."""

import asyncio
import socket
import ssl
from datetime import timedelta

import httpx
import hypercorn.asyncio
import pytest
import uvloop

from tests.support.scripted import ScriptedDataplane
from tests.support.waiting import PATIENCE, async_eventually
from warmrun.evaluator.route import KrmRoute
from warmrun.gateway.app import Gateway
from warmrun.security.authority import Authority
from warmrun.security.rotation import serving_context
from warmrun.security.token import TokenAuthorizer
from warmrun.store.sqlite import SqliteStore
from warmrun_api import limits
from warmrun_api.errors import Forbidden
from warmrun_api.resources import FUNCTION, RUN
from warmrun_api.settings import GatewaySettings

TOKEN = "open-sesame"
SOURCE = {"inlinePath": "f.py", "inline": "def handler(event): ..."}


class DenyingAuthorizer(TokenAuthorizer):
    denies = False

    async def authorize(self, token, access):
        await super().authorize(token, access)
        if self.denies:
            raise Forbidden(f"may not {access.verb} {access.name}")


class Rig:
    def __init__(self, folder):
        authority = Authority.create()
        authority.issue(["127.0.0.1"], timedelta(days=1)).save(folder / "tls.pem")
        self.pem = folder / "tls.pem"
        self.tls = serving_context(self.pem, self.pem)
        self.trust = ssl.create_default_context(cadata=authority.certificate.decode())
        self.store = SqliteStore(folder / "state.db")
        self.dataplane = ScriptedDataplane()
        self.authorizer = DenyingAuthorizer(TOKEN)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.writers = []
        self.client = httpx.AsyncClient(
            base_url=f"https://127.0.0.1:{self.port}",
            verify=self.trust,
            headers={"Authorization": f"Bearer {TOKEN}"},
            timeout=PATIENCE,
        )

    def gateway(self):
        return Gateway(
            store=self.store,
            store_for=lambda token: self.store,
            authorizer=self.authorizer,
            dataplane=self.dataplane,
            krm=KrmRoute(self.authorizer, None),
        )

    async def serve(self, front, grace):
        gateway = self.gateway()
        if front == "hypercorn":
            config = hypercorn.Config()
            config.bind = [f"fd://{self.listener.detach()}"]
            config.certfile = config.keyfile = str(self.pem)
            config.errorlog = None
            await hypercorn.asyncio.serve(gateway.app, config, shutdown_trigger=self.stopping.wait)
            return
        settings = GatewaySettings(fast_path=front == "fast")
        async with gateway.serving(self.listener, self.tls, grace=grace, settings=settings):
            await self.stopping.wait()

    async def add_run(self, name, phase="Ready"):
        spec = {"runtime": "python", "mode": {"function": {"handler": "f.handler"}}}
        run = await self.store.create(RUN, "default", self.document(RUN, name, spec))
        status = {"phase": phase, "assignedPod": "pod", "assignedPodUID": "pod-1"}
        await self.store.patch_status(RUN, "default", name, {"status": status})
        return run["metadata"]["uid"]

    async def add_function(self, name, replicas=1):
        """Gives the UIDs of its Runs."""
        spec = {"runtime": "python", "handler": "f.handler", "replicas": replicas}
        await self.store.create(FUNCTION, "default", self.document(FUNCTION, name, spec))
        uids = [await self.add_run(f"{name}-{number}") for number in range(replicas)]
        await self.route(name, uids)
        return uids

    async def route(self, name, uids):
        entry = {"name": "any", "revision": "1", "phase": "Ready", "serving": True}
        status = {"runs": [entry | {"uid": uid} for uid in uids]}
        await self.store.patch_status(FUNCTION, "default", name, {"status": status})

    @staticmethod
    def document(kind, name, spec):
        header = {"apiVersion": kind.api_version, "kind": kind.name}
        return header | {"metadata": {"name": name}, "spec": spec | {"source": SOURCE}}

    @staticmethod
    def path(name="echo"):
        return f"/v1/namespaces/default/functions/{name}:invoke"

    async def call(self, value=None, name="echo", **options):
        return await self.client.post(self.path(name), json=value, **options)

    def head(self, *headers):
        lines = [f"POST {self.path()} HTTP/1.1", f"Authorization: Bearer {TOKEN}", *headers]
        return "".join(f"{line}\r\n" for line in [*lines, ""]).encode()

    def request(self, body):
        return self.head("Content-Type: application/json", f"Content-Length: {len(body)}") + body

    async def send(self, data):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, ssl=self.trust)
        self.writers.append(writer)
        writer.write(data)
        return reader, writer


@pytest.fixture
def grace():
    return PATIENCE


@pytest.fixture(params=["fast", "plain"])
def front(request):
    """Who serves the application: we do, with the fast path on or off, or `hypercorn`."""
    return request.param


@pytest.fixture
def lowered_limits():
    """Limits that a server reads when it starts."""
    return {}


@pytest.fixture
async def rig(tmp_path, grace, front, lowered_limits, monkeypatch):
    """Serves a Function named `echo`, until `rig.stopping` is set."""
    for limit, value in lowered_limits.items():
        monkeypatch.setattr(limits, limit, value)
    rig = Rig(tmp_path)
    [rig.uid] = await rig.add_function("echo")
    rig.stopping = asyncio.Event()
    rig.stopped = asyncio.create_task(rig.serve(front, grace))

    async def ready():
        return (await rig.client.get("/readyz")).is_success

    async with rig.client:
        await async_eventually(ready)
        yield rig
    for writer in rig.writers:
        writer.transport.abort()
    rig.dataplane.release.set()
    rig.stopping.set()
    await rig.stopped
    rig.store.close()


def pytest_asyncio_loop_factories():
    return {"uvloop": uvloop.new_event_loop}
