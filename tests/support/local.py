"""A real `krt dev`, on a state folder of its own."""

import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil

from tests.support.waiting import PATIENCE, eventually
from warmrun import Client
from warmrun.common.home import CONNECTION_FILE, Connection
from warmrun_api import client as generated

KRT = str(Path(sys.executable).with_name("krt"))


class LocalServer:
    """`url`, `token` and `ca_file` say how to reach it. `client` is the SDK, and `api` the
    generated client, which never sends a call again. `krt` names another installation's command,
    and with `port=None` the server takes the port that it had before.
    """

    def __init__(self, home, *arguments, env=None, krt=None, port=0):
        self.home = Path(home)
        self.log = self.home.with_name(self.home.name + ".log")
        outside = {name: value for name, value in os.environ.items() if not name.startswith("KRT_")}
        self.env = outside | {"KRT_HOME": str(self.home)} | (env or {})
        self._krt = krt or KRT
        self._arguments = arguments if port is None else ("--port", port, *arguments)
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self, until_restored=True):
        with self.log.open("ab") as log:
            already_logged = log.tell()
            self.process = subprocess.Popen(
                [self._krt, "dev", *map(str, self._arguments)],
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def serving():
            assert self.process.poll() is None, self.log.read_text()
            if not until_restored:
                return (self.home / CONNECTION_FILE).exists()
            return b"Serving on" in self.log.read_bytes()[already_logged:]

        eventually(serving)
        connection = Connection.load(self.home)
        self.url, self.token, self.ca_file = connection.url, connection.token, connection.ca_file
        self.client = Client(self.url, token=self.token, ca_file=self.ca_file)
        self.api = generated.Client(replace(self.client.server, retry_seconds=0))
        return self

    def stop(self, sign=signal.SIGTERM):
        """Returns the exit code."""
        self.client.close()
        self.api.close()
        self.process.send_signal(sign)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def krt(self, *arguments, input=None, cwd=None, check=True, text=True):
        """Runs `krt` against this server, and gives the finished process."""
        done = subprocess.run(
            [self._krt, *map(str, arguments)],
            env=self.env,
            cwd=cwd,
            input=input or ("" if text else b""),
            capture_output=True,
            text=text,
            timeout=2 * PATIENCE,
        )
        assert not check or done.returncode == 0, done.stderr
        return done
