"""A real PostgreSQL, which a test starts. `make test-durable` installs it."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.waiting import PATIENCE, eventually

USER = "warmrun"


class PostgresServer:
    """Listens on `host` at a free port, which it keeps through `stop` and `start`."""

    def __init__(self, host="127.0.0.1", **settings):
        self.host, self._settings = host, settings
        self._password = uuid.uuid4().hex
        with socket.create_server((host, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgresql://{USER}:{self._password}@{host}:{self.port}/postgres"

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="warmrun-postgres-"))
        self.log, self._data = self._folder / "log", self._folder / "data"
        (self._folder / "password").write_text(self._password)
        self._launcher, self._account = _unprivileged(self._folder)
        options = ["--no-sync", "--no-locale", "-E", "UTF8", "-A", "scram-sha-256", "-U", USER]
        options.append(f"--pwfile={self._folder}/password")
        command = [*self._launcher, _program("initdb"), *options, self._data]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._account)
        (self._data / "pg_hba.conf").write_text("host all all all scram-sha-256\n")
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        settings = {"listen_addresses": self.host, "port": self.port, "unix_socket_directories": ""}
        options = [f"--{name}={value}" for name, value in (settings | self._settings).items()]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._launcher, _program("postgres"), "-D", self._data, *options],
                stdout=log,
                stderr=log,
                **self._account,
            )

        def answers():
            assert self.process.poll() is None, self.log.read_text()
            with suppress(psycopg.OperationalError), psycopg.connect(self.url):
                return True
            return False

        eventually(answers)
        return self

    def stop(self):
        self.thaw()
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def kill(self):
        """Kills each of its processes, as a crash would. `start` then recovers from the log."""
        self.freeze()
        processes = self._signal_all(signal.SIGKILL)
        self.process.wait(PATIENCE)
        eventually(lambda: not any(map(_is_alive, processes)))

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)  # First, so that it forks no more.
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def new_database(self):
        """A URL at which there are no tables. A schema is far quicker to make than a database."""
        name = f"calls_{uuid.uuid4().hex[:12]}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url}?options=-csearch_path%3D{name}"

    def _signal_all(self, number):
        if self.process.poll() is not None:
            return []
        leader = psutil.Process(self.process.pid)
        processes = [*leader.children(), leader]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return processes


def _unprivileged(folder):
    """PostgreSQL refuses to run as root. Gives the start of a command, and options for `Popen`."""
    if os.geteuid() != 0:
        return [], {}
    try:
        shutil.chown(folder, "nobody")
    except OSError:  # A user namespace in which root is the only user.
        return ["unshare", "--map-user=1", "--map-group=1"], {}
    return [], {"user": "nobody", "cwd": "/"}


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def _program(name):
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    assert found, f"{name} is not installed. `make postgres` installs it on Debian."
    return found
