"""What warmrun is measured against. Each runs on this machine."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import psutil

from tests.benchmarks.wrk import Subject
from tests.support.waiting import eventually
from warmrun.security.authority import Authority

PROGRAMS = Path(__file__).with_name("programs")
_LITSERVE_PYTHON = Path(__file__).parents[2] / ".tools/litserve/bin/python"
_HOST = "127.0.0.1"


def floor():
    """A bare Starlette JSON echo."""
    return over_tls("floor:app")


@contextmanager
def over_tls(app):
    """An ASGI app of programs/ on uvicorn, with the same kind of key as ours."""
    with tempfile.TemporaryDirectory() as folder:
        pair = Path(folder, "tls.pem")
        Authority.create().issue([_HOST], timedelta(days=1)).save(pair)
        tuning = ["--loop=uvloop", "--http=httptools", "--no-access-log", "--log-level=error"]
        arguments = [app, f"--app-dir={PROGRAMS}", f"--ssl-certfile={pair}", *tuning]
        with _serving("https", "uvicorn", *arguments) as subject:
            yield subject


@contextmanager
def granian():
    """A server written in Rust, with a bare ASGI echo in its one worker."""
    with tempfile.TemporaryDirectory() as folder:
        certificate, key = Path(folder, "tls.crt"), Path(folder, "tls.key")
        pair = Authority.create().issue([_HOST], timedelta(days=1))
        certificate.write_bytes(pair.certificate)
        key.write_bytes(pair.key)
        tls = [f"--ssl-certificate={certificate}", f"--ssl-keyfile={key}"]
        tuning = ["--interface=asginl", "--loop=uvloop", "--http=1", "--no-ws", "--no-log"]
        arguments = ["bare_asgi:app", f"--working-dir={PROGRAMS}", *tls, *tuning]
        with _serving("https", "granian", *arguments) as subject:
            yield subject


def peer(*, asgi):
    """Google's functions-framework as it comes: the handler in its own process, and no TLS."""
    source, mode = ("peer_asgi.py", ["--asgi"]) if asgi else ("peer.py", [])
    return _serving(
        "http", "functions_framework", f"--source={PROGRAMS / source}", "--target=echo", *mode
    )


@contextmanager
def litserve(api):
    """LitServe with one worker and no TLS, from the environment that `make bench` gives it."""
    with _serving("http", "litserve_peer", api, python=_LITSERVE_PYTHON) as subject:
        try:
            yield subject._replace(url=f"{subject.url}call")
        finally:
            # It leaves them running when it is terminated.
            for child in psutil.Process(subject.pid).children(recursive=True):
                child.kill()


def huey(folder, threads, seconds):
    """The jobs a second that huey enqueues and completes, with a worker process for each core."""
    with tempfile.TemporaryDirectory(dir=folder) as own:
        place = {"cwd": PROGRAMS, "env": os.environ | {"HUEY_FILE": f"{own}/huey.db"}}
        # Made first, since programs that set up the same new file can fail.
        subprocess.check_call([sys.executable, "-c", "import huey_jobs"], **place)
        tuning = [f"-w{os.cpu_count()}", "-kprocess", "-d0.001", "-m0.01", "--no-periodic", "-q"]
        command = [sys.executable, "-m", "huey.bin.huey_consumer", "huey_jobs.huey", *tuning]
        with subprocess.Popen(command, **place) as consumer:
            try:
                producer = [sys.executable, "huey_jobs.py", str(threads), str(seconds)]
                return float(subprocess.check_output(producer, **place))
            finally:
                consumer.terminate()


@contextmanager
def _serving(scheme, module, *arguments, python=sys.executable):
    with socket.create_server((_HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [python, "-m", module, *arguments, f"--host={_HOST}", f"--port={port}"]

    def listening():
        assert process.poll() is None, f"{module} exited"
        with suppress(OSError), socket.create_connection((_HOST, port)):
            return True

    with subprocess.Popen(command, cwd=PROGRAMS) as process:
        try:
            eventually(listening)
            yield Subject(f"{scheme}://{_HOST}:{port}/", pid=process.pid)
        finally:
            process.terminate()
