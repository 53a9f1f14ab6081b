"""A Runtime Pod in one process, with real sockets between its parts, which can each restart."""

import asyncio
import json
import logging
import tempfile
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest

from tests.support.objects import function
from tests.support.waiting import PATIENCE, async_eventually
from warmrun.apps.local.runtimes import NAMESPACE, ensure_runtime
from warmrun.common.endpoints import Endpoints
from warmrun.common.listeners import listen
from warmrun.common.peers import DISPATCHER_PEER, GATEWAY_PEER, PeerCredentials, runtime_peer
from warmrun.common.tasks import spawn, stop
from warmrun.contracts.invoker import Envelope
from warmrun.control.plane import ControlPlane
from warmrun.executor.server import Executor
from warmrun.routing.attempts import CallAttempts
from warmrun.routing.directory import Directory
from warmrun.routing.pods import RuntimePods
from warmrun.runtimed.daemon import Runtimed
from warmrun.security.authority import IDENTITY, Authority
from warmrun.security.token import TokenAuthorizer
from warmrun.store.kinds import ENDPOINT_SLICE
from warmrun.transport.connections.peers import Peers
from warmrun.transport.rpc.dataplane_server import serving_dataplane
from warmrun.transport.rpc.runtime_client import RemoteRuntimeServer
from warmrun.transport.rpc.runtime_service import serving_runtime
from warmrun_api.models import HostCapability, Language
from warmrun_api.resources import FUNCTION, RUN
from warmrun_api.settings import HostSettings

# A call notes that it began. One with a gate then waits until the test opens that.
HANDLER = """
import os, time

def handler(event, context):
    with open({folder!r} + "/began", "a") as began:
        print(context.invocation_id, file=began)
    while "gate" in event and not os.path.exists({folder!r} + "/" + event["gate"]):
        time.sleep(0.005)
    if "items" in event:
        return (item for item in event["items"] * event.get("times", 1))
    return context.host.user_info() if "who" in event else {revision}
"""
_CAPABILITIES = (HostCapability.USER_INFO,)


class Part:
    """Keeps what `enter(stack)` starts in a task of its own, so that any task can stop it."""

    def __init__(self, enter):
        self._enter = enter

    async def start(self):
        started = asyncio.Event()

        async def run():
            async with AsyncExitStack() as stack:
                await self._enter(stack.enter_async_context)
                started.set()
                await self._stopping.wait()

        self._stopping = asyncio.Event()
        self._task = spawn(run())
        await async_eventually(lambda: started.is_set() or self._task.done())

    async def stop(self):
        self._stopping.set()
        await self._task

    async def restart(self):
        await self.stop()
        await self.start()


class Pod:
    def __init__(self, store, folder, address, stack):
        self.store, self.folder, self._address, self._stack = store, folder, address, stack
        self.server, self.runtimed = Part(self._enter_server), Part(self._enter_runtimed)
        self.directory = Directory(store)
        self._authority = Authority.create()
        self._endpoints = Endpoints("https://gateway", lambda: b"")
        self._grpc_port = self._calls_port = 0

    async def start(self):
        self.pod = await ensure_runtime(self.store, Language.PYTHON, _CAPABILITIES)
        endpoint_slice = {
            "apiVersion": ENDPOINT_SLICE.api_version,
            "kind": ENDPOINT_SLICE.name,
            "metadata": {
                "name": "slice",
                "labels": {"runtime": "python", "kubernetes.io/service-name": "runtime-python"},
            },
            # Spawned calls must also reach a Pod that is not ready.
            "endpoints": [
                {
                    "addresses": ["127.0.0.1"],
                    "conditions": {"ready": False},
                    "targetRef": {"uid": self.pod.uid},
                }
            ],
        }
        await self.store.create(ENDPOINT_SLICE, NAMESPACE, endpoint_slice)
        control = ControlPlane(self.store, self._endpoints, heartbeats=False)
        loops = (control.run(), self.directory.runs.run(), self.directory.functions.run())
        self._stack.push_async_callback(stop, [spawn(loop) for loop in loops])
        for part in (self.server, self.runtimed):
            await part.start()
            self._stack.push_async_callback(part.stop)

    async def new_dispatcher(self, name=DISPATCHER_PEER):
        """Gives its attempts, and the part to stop for it to lose its connection."""

        async def enter_dispatcher(enter):
            peers = await enter(Peers(self._identity(name), self._grpc_port, self._calls_port))
            part.pods = await enter(RuntimePods(self.store, peers))
            await async_eventually(lambda: part.pods.ready)

        part = Part(enter_dispatcher)
        await part.start()
        self._stack.push_async_callback(part.stop)
        attempts = CallAttempts(self.directory, part.pods)
        self._stack.push_async_callback(attempts.close)
        return attempts, part

    async def deploy(self, revision=1, **spec):
        code = HANDLER.format(folder=str(self.folder), revision=revision)
        document = function("work", code, **spec)
        if revision == 1:
            await self.store.create(FUNCTION, NAMESPACE, document)
        else:
            await self.store.patch(FUNCTION, NAMESPACE, "work", document)

        async def rolled_out():
            stored = await self.store.get(FUNCTION, NAMESPACE, "work")
            status, known = stored.get("status", {}), self.directory.function(NAMESPACE, "work")
            return (
                status.get("observedGeneration") == stored["metadata"]["generation"]
                and status["revision"] == status.get("readyRevision")
                and known.serving == tuple(run["uid"] for run in status["runs"])
            )

        await async_eventually(rolled_out)

    async def runs(self):
        return {
            run["metadata"]["uid"]: run for run in (await self.store.list(RUN, NAMESPACE)).items
        }

    def began(self):
        file = self.folder / "began"
        return file.read_text().split() if file.exists() else []

    def open(self, gate):
        (self.folder / gate).touch()

    async def reserve(self, attempts):
        [attempt] = await attempts.reserve(NAMESPACE, "work", 1, PATIENCE)
        return attempt

    async def send(self, attempts, attempt, event, submitter=None, **envelope):
        body = json.dumps(event).encode()
        return await attempts.send(attempt, Envelope(body, attempt.id, **envelope), submitter)

    async def call(self, attempts, event, **options):
        attempt = await self.reserve(attempts)
        outcome = await self.send(attempts, attempt, event, **options)
        attempts.release(attempt)
        return outcome

    async def hold(self, attempts, gate="gate", **envelope):
        """Gives an attempt that is running, and the task that waits for its outcome."""
        attempt = await self.reserve(attempts)
        sending = spawn(self.send(attempts, attempt, {"gate": gate}, **envelope))
        self._stack.push_async_callback(stop, [sending])
        await async_eventually(lambda: attempt.id in self.began())
        return attempt, sending

    def _identity(self, name):
        pair = self._authority.issue([name], timedelta(days=1), IDENTITY)
        credentials = PeerCredentials(self._authority.certificate, *pair)
        return lambda: credentials

    async def _enter_server(self, enter):
        host = HostSettings(capabilities=_CAPABILITIES)
        folders = self.folder / "workspace", self.folder / "data"
        self.executor = await enter(Executor(Language.PYTHON, *folders, host=host, drain_seconds=0))
        await enter(serving_runtime(self.executor, self._address, grace=0))

    async def _enter_runtimed(self, enter):
        self.daemon = Runtimed(
            store=self.store,
            pod=self.pod,
            server=await enter(RemoteRuntimeServer(self._address)),
            workspace_root=self.folder / "workspace",
            authorizer=TokenAuthorizer("token"),
            endpoints=self._endpoints,
            heartbeats=False,
            host_capabilities=_CAPABILITIES,
        )
        await enter(self.daemon.running())
        calls = listen(self._calls_port, "127.0.0.1")
        self._calls_port = calls.getsockname()[1]
        serving = serving_dataplane(
            self.daemon.dispatcher,
            f"127.0.0.1:{self._grpc_port}",
            self._identity(runtime_peer(NAMESPACE, "python")),
            {DISPATCHER_PEER, GATEWAY_PEER},
            resolve=self.daemon.directory.resolve,
            calls_socket=calls,
            grace=0,
        )
        self._grpc_port = await enter(serving)


@pytest.fixture
async def pod(sqlite_store, tmp_path, caplog):
    """An error in the log of any part fails the test."""
    (tmp_path / "workspace").mkdir()
    async with AsyncExitStack() as stack:
        sockets = stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))  # A short path.
        pod = Pod(sqlite_store, tmp_path, f"unix:{sockets}/runtime.sock", stack)
        await pod.start()
        yield pod
    records = caplog.get_records("call") + caplog.records
    assert [each.getMessage() for each in records if each.levelno >= logging.ERROR] == []


@pytest.fixture
async def attempts(pod):
    return (await pod.new_dispatcher())[0]
