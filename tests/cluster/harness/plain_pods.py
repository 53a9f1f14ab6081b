"""Pods that know nothing of Runs: a caller, and a ledger that outlives the functions it records."""

import os
from collections import Counter
from contextlib import contextmanager

from tests.cluster.harness.cluster import has_condition, place_of, until
from tests.cluster.harness.release import NAMESPACE
from warmrun.store.kinds import POD
from warmrun_api import names

LEDGER = """
import socket
server = socket.create_server(("", 7000), backlog=1024)
while True:
    with server.accept()[0] as connection:
        print(connection.recv(200).decode(), flush=True)
"""
RECORDING = """
import socket, time

def handler(event):
    with socket.create_connection(({address!r}, 7000)) as ledger:
        ledger.sendall(f"{{event}} {{socket.gethostname()}}".encode())
        ledger.recv(1)
    time.sleep(0.02)
    return {version}
"""
# A forwarded port would end with its gateway, so this calls from inside the cluster.
STEADY_CALLER = """
import dataclasses, itertools, os, time
from warmrun import Client
from warmrun_api import client

found = Client()
api = client.Client(dataclasses.replace(found.server, retry_seconds=0))
for number in itertools.takewhile(lambda _: not os.path.exists("/tmp/stop"), range(10_000)):
    api.invoke_function(found.namespace, {name!r}, number)
    print(number, flush=True)
    time.sleep(0.05)
"""


def restricted_pod(image, *arguments, account="default"):
    """The spec of a Pod that runs Python, and passes the `restricted` level."""
    security = {
        "runAsNonRoot": True,
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    container = {
        "name": "main",
        "image": image,
        "command": ["tini", "--", "python", *arguments],
        "securityContext": security,
    }
    return {"serviceAccountName": account, "restartPolicy": "Never", "containers": [container]}


@contextmanager
def plain_pod(release, script="import signal; signal.pause()", account="default"):
    cluster, name = release.cluster, f"plain-{os.urandom(3).hex()}"
    spec = restricted_pod(release.image, "-c", script, account=account)
    cluster.create(POD, NAMESPACE, {"metadata": {"name": name}, "spec": spec})
    try:
        until(lambda: has_condition(cluster.get(POD, NAMESPACE, name)))
        yield cluster.get(POD, NAMESPACE, name)
    finally:
        cluster.delete(POD, NAMESPACE, name)


@contextmanager
def steady_caller(release, function):
    """Calls throughout the block, and no call may fail. Then the list holds each call's input."""
    cluster, answered = release.cluster, []
    script = STEADY_CALLER.format(name=function["metadata"]["name"])
    with plain_pod(release, script, names.CALLER_ROLE) as pod:

        def phase():
            return cluster.get(POD, *place_of(pod))["status"]["phase"]

        yield answered
        assert phase() == "Running", cluster.logs(pod, "main")[-3000:]
        cluster.execute(pod, "main", "touch", "/tmp/stop")
        until(lambda: phase() != "Running")
        assert phase() == "Succeeded", cluster.logs(pod, "main")[-3000:]
        answered += map(int, cluster.logs(pod, "main").split())


class Ledger:
    """Records each execution of the code that it gives. Its Pod runs `LEDGER`."""

    def __init__(self, cluster, pod):
        self._cluster, self._pod = cluster, pod

    def code(self, version=1):
        """A handler that records its input, a number, and returns `version`."""
        return RECORDING.format(address=self._pod["status"]["podIP"], version=version)

    def executions(self):
        """Each input, with the Pod that ran it."""
        lines = self._cluster.logs(self._pod, "main").splitlines()
        return [(int(number), pod) for number, pod in map(str.split, filter(None, lines))]

    def check(self, replies):
        """No call ran twice, every 200 ran, and nothing ran that was answered `executed: no`."""
        succeeded = {number for number, reply in replies.items() if reply.status_code == 200}
        until(lambda: succeeded <= {number for number, _ in self.executions()}, timeout=10)
        times = Counter(number for number, _ in self.executions())
        assert succeeded
        assert [number for number in times if times[number] > 1] == []
        refused = {n for n in replies.keys() - succeeded if replies[n].json()["executed"] == "no"}
        assert not refused & times.keys()
