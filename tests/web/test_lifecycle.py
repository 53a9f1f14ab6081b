"""What needs a server of its own: its memory, its stop, and its restart."""

import hashlib
import signal
import socket
import threading
from contextlib import contextmanager

import httpx
import psutil
import pytest

from tests.support.local import LocalServer
from tests.support.waiting import eventually
from tests.support.web import APPS, anonymous
from tests.support.web_apps import MEBIBYTE
from warmrun.common.home import Connection
from warmrun.sdk.errors import DeployFailed

MEBIBYTES = 256
each_kind = pytest.mark.parametrize("kind", ["asgi", "wsgi"])


def deployed(server, name, kind, **options):
    function = server.client.deploy(
        name, APPS, handler=kind, interface=kind, public=True, **options
    )
    return anonymous(function.status.public_url)


@contextmanager
def growth_of(*pids):
    """Gives a list that ends up with how far their memory rose, in MiB."""
    processes, done, samples = list(map(psutil.Process, pids)), threading.Event(), []

    def used():
        return sum(each.memory_info().rss for each in processes) >> 20

    def watch():
        while not done.wait(0.02):
            samples.append(used() - before)

    before, watcher = used(), threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        done.set()
        watcher.join()


@each_kind
def test_large_bodies_pass_in_flat_memory(server, name, kind):
    sent, received = hashlib.sha256(), hashlib.sha256()

    def upload():
        for _ in range(MEBIBYTES):
            sent.update(MEBIBYTE)
            yield MEBIBYTE

    with (
        deployed(server, name, kind) as app,
        growth_of(server.process.pid, app.get("").json()["pid"]) as growth,
    ):
        seen = app.put("", content=upload()).json()
        with app.stream("GET", f"download?{MEBIBYTES}") as reply:
            for part in reply.iter_raw():
                received.update(part)
    assert seen["sha256"] == sent.hexdigest() == received.hexdigest()
    assert max(growth) < 32


@each_kind
def test_a_stop_lets_requests_and_background_tasks_finish(tmp_path, kind):
    options = {"env": {"STOPPED": f"{tmp_path}/stopped"}, "pool": {"minWorkers": 3}}
    with (
        LocalServer(tmp_path / "home") as server,
        deployed(server, "app", kind, **options) as app,
        app.stream("GET", f"slow?{tmp_path}/end") as slow,
        app.stream("GET", f"events?{tmp_path}/closed") as events,
    ):
        app.get(f"background?{tmp_path}")
        server.process.send_signal(signal.SIGTERM)
        with pytest.raises(httpx.TransportError):
            events.read()
        (tmp_path / "end").touch()
        assert slow.read() == b"waiting done"
        # That is longer than any other worker is given.
        threading.Timer(4, (tmp_path / "go").touch).start()
        eventually(lambda: server.process.poll() is not None)
    assert (tmp_path / "done").exists()
    assert (tmp_path / "stopped").exists() == (kind == "asgi")


def test_the_public_url_lasts_and_a_move_is_told(tmp_path):
    server = LocalServer(tmp_path / "home")
    with server, deployed(server, "app", "asgi") as app:
        url = app.base_url
    with server, anonymous(url) as app:
        assert app.get("sized").text == "hello"
    with socket.create_server((url.host, url.port)), server:
        moved = Connection.load(server.home).public_url
        eventually(lambda: server.client.get("app").status.public_url == f"{moved}/default/app/")
    assert f"Port {url.port} is in use" in server.log.read_text()


def test_a_failed_startup_fails_the_deploy(server, name, tmp_path):
    (tmp_path / "main.py").write_text(
        "from fastapi import FastAPI\n"
        "async def lifespan(app):\n    raise OSError('no database')\n    yield\n"
        "app = FastAPI(lifespan=lifespan)\n"
    )
    with pytest.raises(DeployFailed, match="the app's startup failed: OSError: no database"):
        server.client.deploy(name, tmp_path)
