"""The call stream and the rest of a `Dataplane`, over real mTLS sockets."""

import asyncio
import json
import ssl
from contextlib import AsyncExitStack, closing, suppress

import grpc
import pytest

from tests.support.packets import accepted_at, losing_packets
from tests.support.scripted import ScriptedDataplane, settled
from tests.support.waiting import PATIENCE, async_eventually
from warmrun.common.listeners import listen
from warmrun.common.peers import GATEWAY_PEER, runtime_peer
from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.identity import Identity
from warmrun.contracts.invoker import BYTES, JSON, Call, Envelope, Reply, StreamEnd, Target
from warmrun.security.authority import Authority
from warmrun.transport.connections.peers import Peers
from warmrun.transport.rpc.dataplane_server import serving_dataplane
from warmrun.transport.stream import duplex
from warmrun_api.errors import (
    ConnectionLost,
    Forbidden,
    HandlerError,
    Internal,
    OwnerUnreachable,
    QueueFull,
)
from warmrun_api.grpc import executor_v1_pb2 as v1
from warmrun_api.grpc.executor_v1_pb2_grpc import FunctionRuntimeStub
from warmrun_api.limits import REQUEST_BODY_BYTES

TARGET = Target("team", "python", "hello", "uid-1", 2, "pod-1")
RUNTIMED = runtime_peer("team", "python")


def call(script, invocation_id="id"):
    return Call(TARGET, Envelope(json.dumps(script).encode(), invocation_id))


class Hop:
    """`way` is what carries its calls: the plain socket, or gRPC where a server has none."""

    def __init__(self, issue, way):
        self.far = ScriptedDataplane()
        self.server_credentials = issue(RUNTIMED)
        self.client_credentials = issue(GATEWAY_PEER)
        self.way = way
        self.ports = {"grpc": 0, "socket": 0}
        self.server = AsyncExitStack()

    async def start(self, grace=PATIENCE):
        plain = listen(self.ports["socket"], "127.0.0.1")
        self.ports["socket"] = plain.getsockname()[1]
        if self.way == "grpc":
            plain.close()  # so that its port refuses
            plain = None
        serving = serving_dataplane(
            self.far,
            f"127.0.0.1:{self.ports['grpc']}",
            lambda: self.server_credentials,
            {GATEWAY_PEER},
            resolve=lambda uid: TARGET._replace(uid=uid),
            calls_socket=plain,
            grace=grace,
        )
        self.ports["grpc"] = await self.server.enter_async_context(serving)

    def new_peers(self, relay=None):
        ports = self.ports | ({self.way: relay} if relay else {})
        return Peers(lambda: self.client_credentials, ports["grpc"], ports["socket"])

    @property
    def near(self):
        return self.peers.at("127.0.0.1", "team", "python")

    async def works(self):
        with suppress(OwnerUnreachable):
            return await self.near.invoke(call(1))


@pytest.fixture(params=["socket", "grpc"])
async def hop(issue, request):
    hop = Hop(issue, request.param)
    await hop.start()
    async with hop.server, hop.new_peers() as hop.peers:
        yield hop


@pytest.fixture
async def wire(hop):
    """Puts a relay in the hop, which passes bytes while `flowing` is set, until `cut`."""

    class Wire:
        flowing = asyncio.Event()
        writers = []

        def cut(self):
            for writer in self.writers:
                writer.transport.abort()

    async def pump(reader, writer):
        Wire.writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                await Wire.flowing.wait()
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", hop.ports[hop.way])
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    Wire.flowing.set()
    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    async with hop.new_peers(server.sockets[0].getsockname()[1]) as hop.peers:
        yield Wire()
    Wire.flowing.set()
    Wire().cut()
    server.close()


async def test_every_field_of_a_call_and_its_reply_crosses(hop):
    caller = Identity("ada", "7", ("admins", "users"))
    sent = Call(
        TARGET, Envelope(b'{"bytes":1}', "id", 1.5, -2, "trace"), "fn", "token", caller, "reg", True
    )
    assert await hop.near.invoke(sent) == Reply(b'"AP8="', BYTES, {"rows": "3"}, "printed\n")
    assert await hop.near.invoke(call(7)) == Reply(b"7")
    assert hop.far.calls == [sent, call(7)]


async def test_many_calls_share_the_stream_and_keep_their_own_answers(hop):
    waiting = asyncio.create_task(hop.near.invoke(call({"wait": True})))
    scripts = [*range(300), *(letter * (REQUEST_BODY_BYTES - 2) for letter in "abcdefgh")]
    replies = await asyncio.gather(*(hop.near.invoke(call(script)) for script in scripts))
    assert [json.loads(reply.output) for reply in replies] == scripts
    hop.far.release.set()
    await waiting


async def test_an_error_keeps_its_class_and_fields(hop):
    with pytest.raises(QueueFull) as raised:
        await hop.near.invoke(call({"fail": "QueueFull"}))
    assert (raised.value.error_type, raised.value.logs) == ("KeyError", "said this")
    with pytest.raises(Internal):
        await hop.near.invoke(call({"bug": True}))


async def test_cancelling_one_call_leaves_the_others_alone(hop):
    left, stays = (asyncio.create_task(hop.near.invoke(call({"wait": 1}, name))) for name in "ab")
    await async_eventually(lambda: len(hop.far.calls) == 2)
    left.cancel()
    await async_eventually(lambda: hop.far.cancelled == ["a"])
    hop.far.release.set()
    assert (await stays).output == b'{"wait": 1}'


async def test_a_stream_crosses_whole_with_its_end_or_its_failure(hop):
    *items, end = [element async for element in await hop.near.invoke(call({"items": 200}))]
    assert [json.loads(item.output)[0] for item in items] == list(range(200))
    assert end == StreamEnd({"count": "200"}, "done\n")
    failing = await hop.near.invoke(call({"items": 1, "fail": True}))
    assert await anext(failing) == Reply(b'[0, ""]')
    with pytest.raises(HandlerError):
        await anext(failing)


async def test_an_unread_stream_stops_at_its_window_and_blocks_no_other_call(hop):
    stream = await hop.near.invoke(call({"items": 10**6, "size": duplex.WINDOW_BYTES // 4}))
    assert await settled(lambda: hop.far.items_made) == 4
    assert await hop.works()
    await stream.aclose()
    await async_eventually(lambda: hop.far.streams_closed)


async def test_logs_and_metrics_cross_with_their_errors(hop):
    for message in "abc":
        hop.far.print(TARGET.uid, message)
    lines = [line async for line in hop.near.logs(TARGET, LogQuery(tail=2), "token")]
    assert lines == hop.far.lines[TARGET.uid][1:]
    assert (await hop.near.metrics("team", "token")).total_workers == 2
    hop.far.refusals[TARGET.uid] = Forbidden("é" * 50_000)
    with pytest.raises(Forbidden, match=r"^é{50000}$"):
        await anext(hop.near.logs(TARGET, LogQuery(), "token"))


async def test_each_side_checks_the_others_identity(hop, issue):
    good = hop.client_credentials
    foreign = issue(GATEWAY_PEER, Authority.create())._replace(authority=good.authority)
    for hop.client_credentials, runtime in [
        (issue(runtime_peer("other", "python")), "python"),
        (foreign, "python"),
        (good, "bash"),
    ]:
        async with hop.new_peers() as peers:
            with pytest.raises(OwnerUnreachable):
                await peers.at("127.0.0.1", "team", runtime).invoke(call(1))
    assert not hop.far.calls


async def test_a_peer_that_shows_no_certificate_is_not_greeted(hop):
    tls = ssl.create_default_context(cadata=hop.client_credentials.authority.decode())
    tls.set_alpn_protocols(["h2"])
    heard = b""
    with suppress(OSError):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", hop.ports[hop.way], ssl=tls, server_hostname=RUNTIMED
        )
        with closing(writer):
            heard = await reader.read(1)
    assert heard == b""


async def test_a_session_that_outlives_its_credentials_still_reads_metrics(hop, issue):
    assert await hop.works()
    authority = Authority.create()
    hop.server_credentials = issue(RUNTIMED, authority)
    hop.client_credentials = issue(GATEWAY_PEER, authority)
    assert (await hop.near.metrics("team", "token")).total_workers == 2


async def test_credentials_rotate_without_a_restart(hop, issue, wire):
    assert await hop.works()
    authority = Authority.create()
    hop.server_credentials = issue(RUNTIMED, authority)
    hop.client_credentials = issue(GATEWAY_PEER, authority)
    waiting = asyncio.create_task(hop.near.invoke(call({"wait": True})))
    await async_eventually(lambda: len(hop.far.calls) == 2)
    wire.cut()
    with pytest.raises(ConnectionLost):
        await waiting
    await async_eventually(hop.works)
    assert not all(writer.is_closing() for writer in wire.writers), "it came back another way"


async def test_a_stopping_server_finishes_its_calls_and_is_used_again_when_back(hop):
    waiting = asyncio.create_task(hop.near.invoke(call({"wait": True})))
    await async_eventually(lambda: hop.far.calls)
    stopping = asyncio.create_task(hop.server.aclose())

    async def refused():
        return not await hop.works()

    await async_eventually(refused)
    hop.far.release.set()
    assert isinstance(await waiting, Reply)
    await asyncio.wait_for(stopping, PATIENCE / 2)
    await hop.start()
    await async_eventually(hop.works)


async def test_a_silent_peer_loses_its_calls_and_only_unsent_ones_are_known_not_to_have_run(
    hop, wire, monkeypatch
):
    monkeypatch.setattr(duplex, "PEER_SILENCE_SECONDS", 1.5)
    assert await hop.works()
    wire.flowing.clear()
    calls = [call("x" * (REQUEST_BODY_BYTES - 2), str(number)) for number in range(40)]
    errors = await asyncio.gather(*map(hop.near.invoke, calls), return_exceptions=True)
    assert [type(errors[0]), type(errors[-1])] == [ConnectionLost, OwnerUnreachable]
    assert "silent" in errors[0].detail
    # The next call does not wait out a new connection's limit, which would be its reason.
    with pytest.raises(OwnerUnreachable, match="was silent"):
        await hop.near.invoke(call(1))
    wire.flowing.set()
    await async_eventually(hop.works)
    unsent = {str(number) for number, error in enumerate(errors) if error.executed == "no"}
    assert unsent.isdisjoint(arrived.envelope.invocation_id for arrived in hop.far.calls)


@pytest.mark.parametrize("hop", ["socket"], indirect=True)
async def test_a_peer_whose_host_does_not_answer_is_sent_no_more_calls_until_it_does(hop):
    sent = []

    def last_is_refused():
        if sent and sent[-1].done():
            return True
        sent.append(asyncio.create_task(hop.near.invoke(call(len(sent)))))
        return False

    assert await hop.works()
    with accepted_at(hop.ports["socket"]) as far_end, losing_packets(far_end):
        await async_eventually(last_is_refused, interval=0.05)
    with pytest.raises(OwnerUnreachable, match="does not answer on the network"):
        await sent.pop()
    # The connection was kept, so the calls that it had are not lost.
    assert await asyncio.gather(*sent) == [Reply(b"%d" % n) for n in range(len(sent))]
    assert len(hop.far.calls) == 1 + len(sent)
    assert await hop.works()


async def test_runtimed_serves_the_unary_invoke_of_kruntimes(hop, issue):
    async def invoke(own=hop.client_credentials, token="Bearer t", registration_id=""):
        tls = grpc.ssl_channel_credentials(own.authority, own.key, own.certificate)
        options = [("grpc.ssl_target_name_override", RUNTIMED), ("grpc.enable_http_proxy", 0)]
        request = v1.InvokeFunctionRequest(
            registration={"run_uid": "uid-9", "registration_id": registration_id},
            input=b'{"items": 2}',
            content_type=JSON,
        )
        async with grpc.aio.secure_channel(
            f"127.0.0.1:{hop.ports['grpc']}", tls, options
        ) as channel:
            rpc = FunctionRuntimeStub(channel).InvokeFunction(
                request, metadata=[("authorization", token)]
            )
            with suppress(grpc.aio.AioRpcError):
                return (await rpc).output
            return (await rpc.code()).name

    assert await invoke() == b'[[0, ""],[1, ""]]'
    assert await invoke(token="") == "UNAUTHENTICATED"
    assert await invoke(registration_id="reg_1") == "INVALID_ARGUMENT"
    assert await invoke(own=issue("stranger")) == "PERMISSION_DENIED"
    [arrived] = hop.far.calls
    assert (arrived.target.uid, arrived.token) == ("uid-9", "t")
