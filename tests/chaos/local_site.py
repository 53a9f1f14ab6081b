"""`krt dev` on a small disk of its own, and the faults that only it can have."""

import errno
import fcntl
import os
import signal
import socket
import ssl
import struct
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil

from tests.chaos.connection import Gateway
from tests.chaos.faults import WORKER_FAULTS, freeze, runtime_server, wait_for_tick
from tests.chaos.history import pod_parts
from tests.chaos.patching import SHORT_LEASE_SECONDS
from tests.support.local import KRT, LocalServer
from tests.support.runs import NS
from tests.support.waiting import eventually
from warmrun.common import home
from warmrun_api import limits
from warmrun_api.errors import StoreUnavailable
from warmrun_api.models import Language

# Room for the call records of a full run, and for their write-ahead log.
DISK_BYTES = 256 * 1024 * 1024
# Below the ports that connections take, so that they are still free after a kill.
_PORTS = ("--port", "8443", "--public-port", "8080")
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


class LocalSite:
    recorder_host = "127.0.0.1"
    runs_per_pod = limits.LOCAL_RUNS_PER_POD
    languages_per_server = len(Language)
    calls_per_second = 640
    spawns_per_second = 240
    writes_per_second = 20
    recovery_seconds = 15

    def __init__(self, server, disk, database):
        self.server, self.disk, self.database = server, disk, database
        self.gateway = gateway_of(server)

    def runtime_servers(self):
        return {socket.gethostname(): psutil.Process(self.server.process.pid)}

    def workspace_folders(self):
        return self.server.home.glob("runtimes/*/workspaces")

    def settle(self):
        assert self.server.process.poll() is None, self.server.log.read_text()


def gateway_of(server):
    url, public = urlsplit(server.url), urlsplit(home.Connection.load(server.home).public_url)
    addresses = [(each.hostname, each.port) for each in (url, public)]
    trust = ssl.create_default_context(cafile=server.ca_file)
    return Gateway(*addresses, url.hostname, trust, server.token, NS)


def prepare_namespaces():
    assert os.getpid() == 1, "this mounts a disk, and needs the namespaces of `make chaos-local`"
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))


@contextmanager
def local_site(folder, env=None, database=None):
    """The server's state and its temporary files are on the small disk. Its log is not."""
    prepare_namespaces()
    env = {"KRT_CALLS_DATABASE_URL": database.url} if database else env
    disk = folder / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_BYTES}", "tmpfs", disk], check=True)
    server = LocalServer(disk / "home", *_PORTS, env={"TMPDIR": str(disk)} | (env or {}))
    server.log = folder / "server.log"
    try:
        with server:
            yield LocalSite(server, disk, database)
    finally:
        # What has leaked here must not be held against the next site.
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def kill_server(round):
    with _server_killed(round):
        time.sleep(round.random.uniform(0, 0.5))


def kill_server_as_it_starts(round):
    with _server_killed(round):
        for _ in range(2):
            _start_and_kill(round.site.server, round.random.uniform(0.3, 2))


def kill_server_at_a_tick(round):
    wait_for_tick(round)
    with round.striking(pod_parts(socket.gethostname())):
        round.site.server.stop(signal.SIGKILL)
    round.site.server.start()


def freeze_dispatcher(round):
    """Only for a server with `TWO_DISPATCHERS`."""
    with round.striking():
        round.site.server.process.send_signal(signal.SIGUSR1)
        time.sleep(SHORT_LEASE_SECONDS + 4)


def fill_disk(round):
    with round.striking(), _disk_full(round):
        time.sleep(round.random.uniform(1, 3))


def kill_server_on_a_full_disk(round):
    """It is also started there, and may refuse."""
    with _disk_full(round) as make_room:
        time.sleep(round.random.uniform(0, 1))
        with _server_killed(round, "call"):  # No spawned call may be able to start.
            _start_and_kill(round.site.server, 2)
            make_room()


@contextmanager
def _server_killed(round, kind="spawn"):
    _, parts = runtime_server(round, kind)
    with round.striking(parts):
        round.site.server.stop(signal.SIGKILL)
        yield
    round.site.server.start()


def _start_and_kill(server, seconds):
    with server.log.open("ab") as log:
        command = [KRT, "dev", *_PORTS]
        with subprocess.Popen(command, env=server.env, stdout=log, stderr=log) as process:
            time.sleep(seconds)
            process.kill()


@contextmanager
def _disk_full(round):
    """The database reuses the pages of deleted objects, so bulky writes go on until one fails."""
    writes = round.history.writes
    failed = writes[StoreUnavailable.code]
    with (round.site.disk / "filler").open("wb", buffering=0) as filler:
        try:
            while filler.tell() <= DISK_BYTES:
                filler.write(bytes(1024 * 1024))
            raise AssertionError("the disk is larger than it was made")
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        try:
            round.writer.bulky = True
            eventually(lambda: writes[StoreUnavailable.code] > failed)
            round.writer.bulky = False
            yield lambda: filler.truncate(0)
        finally:
            filler.truncate(0)


SERVER_FAULTS = {
    "kill `krt dev`": kill_server,
    "kill `krt dev`, and twice more as it starts": kill_server_as_it_starts,
    "freeze `krt dev`": freeze(runtime_server),
}
DISK_FAULTS = {
    "fill the disk": fill_disk,
    "kill `krt dev` on a full disk": kill_server_on_a_full_disk,
}
FAULTS = WORKER_FAULTS | SERVER_FAULTS | DISK_FAULTS
PAIRS = (("kill a worker", "freeze `krt dev`"), ("freeze a worker", "kill `krt dev`"))
TICK_FAULTS = {"kill `krt dev` as Schedules tick": kill_server_at_a_tick}
TAKEOVER_FAULTS = {"freeze a dispatcher past its lease, as it sends": freeze_dispatcher}
