"""Whom the public listener serves, and that its callers cannot crowd out the others."""

import asyncio
import socket

import httpx
import pytest

from tests.support.waiting import PATIENCE, async_eventually
from tests.unit.gateway.conftest import Rig
from warmrun.common.public import PublicSite
from warmrun.contracts.invoker import Reply
from warmrun_api import limits
from warmrun_api.names import ERROR_HEADER
from warmrun_api.resources import FUNCTION
from warmrun_api.settings import GatewaySettings, PublicSettings

SITE = PublicSite.of(
    PublicSettings(
        namespaces=("default",),
        url="https://apps.example:444/",
        hosts=("shop.example=default/shop",),
    )
)


@pytest.mark.parametrize(
    ("host", "path", "found"),
    [
        ("apps.example", "/default/blog/a/b", (("default", "blog"), "/default/blog")),
        ("apps.example", "/other/blog/", None),
        ("apps.example", "/default/shop/", None),
        ("apps.example", "*", None),
        ("Shop.example.:444", "/default/blog/", (("default", "shop"), "")),
    ],
)
def test_a_request_finds_its_app(host, path, found):
    assert SITE.find(host, path) == found


def test_an_app_has_a_url_only_where_it_is_served():
    apps = [("default", "blog"), ("default", "shop"), ("other", "blog")]
    urls = ["https://apps.example:444/default/blog/", "https://shop.example:444/", None]
    assert list(map(SITE.url_of, apps)) == urls


@pytest.fixture
async def both(tmp_path, front, monkeypatch):
    """The rig, and a client of its public listener. Public calls last until they are released."""
    monkeypatch.setattr(limits, "PUBLIC_SLOTS", 4)
    monkeypatch.setattr(limits, "PUBLIC_CONNECTIONS", 4)
    rig, listener = Rig(tmp_path), socket.create_server(("127.0.0.1", 0))
    await rig.add_function("app")
    await rig.store.patch(
        FUNCTION, "default", "app", {"spec": {"interface": "asgi", "public": True}}
    )

    async def invoke(call):
        rig.dataplane.calls.append(call)
        if call.envelope.public:
            await rig.dataplane.release.wait()
        return Reply(b"", status=204)

    rig.dataplane.invoke = invoke
    gateway, settings = rig.gateway(), GatewaySettings(fast_path=front == "fast")
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/default/app/"
    stopping = asyncio.Event()

    async def serve():
        async with gateway.serving(
            rig.listener, rig.tls, settings=settings, public=(listener, SITE)
        ):
            await stopping.wait()

    serving = asyncio.create_task(serve())
    async with rig.client, httpx.AsyncClient(base_url=url, timeout=PATIENCE) as public:
        await async_eventually(lambda: gateway.ready)
        yield rig, public
    stopping.set()
    await serving
    rig.store.close()


async def test_public_callers_have_slots_and_connections_of_their_own(both):
    rig, public = both
    ours = {"X-Kruntime-Priority": "9", "X-Kruntime-Timeout": "9", "X-Kruntime-Invocation-ID": "a"}
    held = asyncio.gather(*(public.get("", headers=ours) for _ in range(2)))
    await async_eventually(lambda: len(rig.dataplane.calls) == 2)
    call = rig.dataplane.calls[0]
    assert (call.token, call.envelope.priority, call.envelope.timeout) == ("", 0, 0)
    assert call.envelope.invocation_id != "a"
    assert (await public.get("")).headers[ERROR_HEADER] == "Busy"

    address = public.base_url.host, public.base_url.port
    idle, (reader, writer) = [await asyncio.open_connection(*address) for _ in range(2)]
    assert b"its limit of 4 open connections" in await reader.readuntil(b"}")
    assert (await rig.client.get("/v1/namespaces/default/functions/app/web")).status_code == 204

    rig.dataplane.release.set()
    assert [reply.status_code for reply in await held] == [204, 204]
    writer.close()
    idle[1].close()
