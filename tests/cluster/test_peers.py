"""runtimed's ports, as the gateway and other Pods meet them."""

import asyncio
import base64
import json
import socket
import ssl
from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import grpc

from tests.cluster.harness.caller import failures
from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import HOME, NAMESPACE
from tests.support.waiting import async_eventually
from warmrun.common.peers import GATEWAY_PEER, PeerCredentials, runtime_peer
from warmrun.contracts.invoker import Call, Envelope, Reply, Target
from warmrun.control.runtimes.metadata import identity_secret_name
from warmrun.security.authority import IDENTITY, Authority
from warmrun.store.kinds import SECRET
from warmrun.transport.connections.peers import Peers
from warmrun.transport.rpc.dataplane_server import serving_dataplane
from warmrun_api import names, ports
from warmrun_api.errors import OwnerUnreachable
from warmrun_api.grpc import executor_v1_pb2 as messages
from warmrun_api.grpc.executor_v1_pb2_grpc import FunctionRuntimeStub

HOSTNAME = "import socket\ndef handler(event): return socket.gethostname()"
PYTHON_PEER = runtime_peer(NAMESPACE, "python")
DAY = timedelta(days=1)


def identity(cluster, runtime=None):
    """A Runtime's credentials, or the gateway's. None while there are none."""
    place = (
        (NAMESPACE, identity_secret_name(runtime))
        if runtime
        else (HOME, names.GATEWAY_IDENTITY_SECRET)
    )
    secret = cluster.get(SECRET, *place)
    files = ("ca.crt", "tls.crt", "tls.key")
    return secret and PeerCredentials(*(base64.b64decode(secret["data"][file]) for file in files))


def invoke(cluster, pod, run, credentials, token, expected_peer=PYTHON_PEER):
    tls = grpc.ssl_channel_credentials(
        credentials.authority, credentials.key, credentials.certificate
    )
    options = [("grpc.ssl_target_name_override", expected_peer)]
    request = messages.InvokeFunctionRequest(
        registration={"run_uid": run["metadata"]["uid"]},
        input=b"{}",
        content_type="application/json",
    )
    with (
        cluster.reach(pod, ports.RUNTIMED_GRPC) as (host, port),
        grpc.secure_channel(f"{host}:{port}", tls, options) as channel,
    ):
        metadata = [("authorization", f"Bearer {token}")]
        try:
            return json.loads(
                FunctionRuntimeStub(channel).InvokeFunction(request, 60, metadata).output
            )
        except grpc.RpcError as error:
            return error.code()


def test_any_pod_of_the_runtime_reaches_the_owner_who_checks_the_caller(cluster, workloads, caller):
    run, pods = workloads.run(HOSTNAME), workloads.pods_of("python")
    gateway, stranger = identity(cluster), cluster.token(NAMESPACE, "default")
    assert len(pods) == 2
    for pod in pods:
        assert invoke(cluster, pod, run, gateway, caller.token) == run["status"]["assignedPod"]
        assert invoke(cluster, pod, run, gateway, stranger) == grpc.StatusCode.PERMISSION_DENIED


def test_a_peer_with_no_identity_or_the_wrong_one_is_refused(cluster, workloads, caller):
    run, gateway = workloads.run(HOSTNAME), identity(cluster)

    def outcome(credentials, **options):
        return invoke(cluster, workloads.owner_of(run), run, credentials, caller.token, **options)

    self_made = Authority.create().issue([GATEWAY_PEER], DAY, IDENTITY)
    no_handshake = grpc.StatusCode.UNAVAILABLE
    assert outcome(identity(cluster, "python")) == run["status"]["assignedPod"]
    assert outcome(identity(cluster, "bash")) == grpc.StatusCode.PERMISSION_DENIED
    assert outcome(PeerCredentials(gateway.authority, None, None)) == no_handshake
    assert outcome(PeerCredentials(gateway.authority, *self_made)) == no_handshake
    assert outcome(gateway, expected_peer=runtime_peer(NAMESPACE, "bash")) == no_handshake


def test_the_gateway_calls_over_the_plain_socket(cluster, workloads, caller):
    """Were it to fail, gRPC would carry the calls, and only their speed would tell."""
    connected = """
import glob
def handler(port):
    rows = [line.split() for table in glob.glob("/proc/net/tcp*") for line in open(table)]
    return any(row[1].endswith(f":{port:04X}") and row[3] == "01" for row in rows)
"""
    assert caller.output(workloads.run(connected), ports.RUNTIMED_CALLS) is True


def test_an_identity_rotates_without_a_restart(cluster, workloads, caller, tmp_path):
    run, first = workloads.run(pool={}), identity(cluster, "python")
    pod, gateway = workloads.owner_of(run), identity(cluster)
    (tmp_path / "gateway.pem").write_bytes(gateway.certificate + gateway.key)
    context = ssl.create_default_context(cadata=gateway.authority.decode())
    context.load_cert_chain(tmp_path / "gateway.pem")
    context.set_alpn_protocols(["h2"])

    def shown():
        with (
            cluster.reach(pod, ports.RUNTIMED_GRPC) as address,
            context.wrap_socket(
                socket.create_connection(address), server_hostname=PYTHON_PEER
            ) as tls,
        ):
            return ssl.DER_cert_to_PEM_cert(tls.getpeercert(binary_form=True)).encode()

    with caller.steadily(run, callers=2) as replies:
        assert shown() == first.certificate
        cluster.delete(SECRET, NAMESPACE, identity_secret_name("python"))
        until(lambda: identity(cluster, "python") not in (None, first))
        cluster.remount(pod)
        until(lambda: shown() == identity(cluster, "python").certificate)
    assert replies
    assert not failures(replies)
    before, after = (p["status"]["containerStatuses"] for p in (pod, workloads.current(pod)))
    assert before == after


async def test_a_peer_that_was_away_for_30_s_is_used_again_promptly():
    """Both ends run here, since a cluster would replace a Pod that stayed away so long."""
    authority = Authority.create()
    own = PeerCredentials(authority.certificate, *authority.issue([PYTHON_PEER], DAY, IDENTITY))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    async def echo(call):
        return Reply(call.envelope.body)

    def server():
        dataplane = SimpleNamespace(invoke=echo, logs=None, metrics=None)
        address = f"127.0.0.1:{port}"
        return serving_dataplane(
            dataplane, address, lambda: own, {PYTHON_PEER}, resolve=None, grace=0
        )

    async with Peers(lambda: own, port) as peers:

        async def answers():
            call = Call(Target(NAMESPACE, "python", "run", "uid", 1, "pod"), Envelope(b"1", "id"))
            with suppress(OwnerUnreachable):
                return await peers.at("127.0.0.1", NAMESPACE, "python").invoke(call)

        async with server():
            assert await answers()
        for _ in range(30):
            await asyncio.sleep(1)
            assert not await answers()
        async with server():
            # gRPC's own backoff would by now be over 10 s.
            await async_eventually(answers, timeout=4, interval=0.1)
