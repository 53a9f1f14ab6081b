"""Which Pod the gateway dials, with a real gRPC server for each of two Pods."""

from contextlib import AsyncExitStack, suppress
from datetime import timedelta

import pytest

from tests.support.scripted import ScriptedDataplane
from tests.support.waiting import async_eventually
from warmrun.common.peers import GATEWAY_PEER, PeerCredentials, runtime_peer
from warmrun.contracts.invoker import Call, Envelope, Target
from warmrun.routing.pods import RuntimePods
from warmrun.security.authority import IDENTITY, Authority
from warmrun.store.kinds import ENDPOINT_SLICE
from warmrun.transport.connections.peers import Peers
from warmrun.transport.rpc.dataplane_server import serving_dataplane
from warmrun_api.errors import OwnerUnreachable

PODS = ("owner", "other")


class PeersOnPorts:
    """Takes a Pod's address for its name, since macOS has only one loopback address."""

    def __init__(self):
        self.by_host = {}

    def at(self, host, namespace, runtime):
        return self.by_host[host].at("127.0.0.1", namespace, runtime)


def endpoints(**ready):
    return [
        {"addresses": [pod], "conditions": {"ready": is_ready}, "targetRef": {"uid": f"{pod}-uid"}}
        for pod, is_ready in ready.items()
    ]


@pytest.fixture
def daemons():
    return {pod: ScriptedDataplane() for pod in PODS}


@pytest.fixture
async def pods(sqlite_store, daemons):
    authority = Authority.create()
    pair = authority.issue([GATEWAY_PEER, runtime_peer("team", "python")], timedelta(1), IDENTITY)
    own = PeerCredentials(authority.certificate, *pair)
    labels = {"runtime": "python", "kubernetes.io/service-name": "runtime-python"}
    endpoint_slice = {
        "apiVersion": ENDPOINT_SLICE.api_version,
        "kind": ENDPOINT_SLICE.name,
        "metadata": {"name": "slice", "labels": labels},
        "endpoints": endpoints(owner=True, other=True),
    }
    await sqlite_store.create(ENDPOINT_SLICE, "team", endpoint_slice)
    peers = PeersOnPorts()
    async with AsyncExitStack() as stack:
        for pod, daemon in daemons.items():
            port = await stack.enter_async_context(
                serving_dataplane(daemon, "127.0.0.1:0", lambda: own, {GATEWAY_PEER}, resolve=None)
            )
            peers.by_host[pod] = await stack.enter_async_context(Peers(lambda: own, port))
        pods = await stack.enter_async_context(RuntimePods(sqlite_store, peers))
        await async_eventually(lambda: pods.ready)
        yield pods


async def test_a_call_goes_to_its_owner_while_that_is_ready_and_then_to_any(
    pods, daemons, sqlite_store
):
    async def receiver():
        call = Call(Target("team", "python", "run", "uid", 1, "owner-uid"), Envelope(b"1", "id"))
        with suppress(OwnerUnreachable):
            await pods.invoke(call)
            return next(
                pod for pod, daemon in daemons.items() if daemon.calls and daemon.calls.pop()
            )
        return "nobody"

    async def comes_to(expected, **ready):
        await sqlite_store.patch(ENDPOINT_SLICE, "team", "slice", {"endpoints": endpoints(**ready)})

        async def arrives():
            return await receiver() == expected

        await async_eventually(arrives)
        assert {await receiver() for _ in range(10)} == {expected}

    await comes_to("owner", owner=True, other=True)
    await comes_to("other", owner=False, other=True)
    await comes_to("nobody")


async def test_metrics_are_summed_over_the_pods_of_one_namespace(pods):
    assert (await pods.metrics("team", "token")).total_workers == 4
    assert (await pods.metrics("elsewhere", "token")).total_workers == 0


async def test_an_endpoint_that_names_no_pod_is_passed_over(pods, sqlite_store):
    odd = [{"addresses": ["x"], "targetRef": {"name": "x"}}, {"addresses": ["y"]}]
    patch = {"endpoints": [*odd, *endpoints(owner=True)]}
    await sqlite_store.patch(ENDPOINT_SLICE, "team", "slice", patch)

    async def only_the_owner_is_left():
        return (await pods.metrics("team", "token")).total_workers == 2

    await async_eventually(only_the_owner_is_left)
