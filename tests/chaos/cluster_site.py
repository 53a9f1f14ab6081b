"""The chart on the test cluster, and the faults that only it can have."""

import os
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil

from tests.chaos.connection import Gateway
from tests.chaos.faults import (
    DATABASE_FAULTS,
    LONG_DATABASE_FAULTS,
    LONG_WORKER_FAULTS,
    WORKER_FAULTS,
    freeze,
    kill,
    runtime_server,
    wait_for_tick,
)
from tests.chaos.history import connection_parts, pod_parts, runtimed_parts
from tests.cluster.harness.cluster import until
from tests.cluster.harness.release import HOME, NAMESPACE
from warmrun.store.kinds import POD, SERVICE
from warmrun_api import limits, metrics, names, ports
from warmrun_api.resources import RUNTIME


class ClusterSite:
    """Signals go straight to processes, so that they need no API server."""

    languages_per_server = 1
    # About half of what two cores can carry, which leaves the rest for recovery.
    calls_per_second = 90
    spawns_per_second = 25
    writes_per_second = 2
    recovery_seconds = 45

    def __init__(self, release, database):
        is_ours = "testcluster" in (Path(word).name for word in psutil.Process(1).cmdline())
        assert is_ours, "this kills an API server, so it runs only on the throwaway cluster"
        self.release, self.cluster, self.database = release, release.cluster, database
        connection = release.connection()
        self.gateway = Gateway(
            (self.cluster.get(SERVICE, HOME, names.GATEWAY_SERVICE)["spec"]["clusterIP"], 443),
            (self.cluster.get(SERVICE, HOME, names.PUBLIC_SERVICE)["spec"]["clusterIP"], 80),
            urlsplit(connection[names.CONNECTION_URL_KEY]).hostname,
            ssl.create_default_context(cadata=connection[names.CONNECTION_CA_KEY]),
            self.cluster.token(NAMESPACE, names.DEPLOYER_ROLE),
            NAMESPACE,
        )
        self.recorder_host = self.cluster.address[0]
        capacity = self.cluster.get(RUNTIME, NAMESPACE, "python")["spec"]["capacity"]
        self.runs_per_pod = capacity["resources"][names.RUNS_RESOURCE]

    def runtime_servers(self):
        prefix = f"{names.RUNTIME_PREFIX}python"
        return {pod: each for pod, each in programs("server").items() if pod.startswith(prefix)}

    def workspace_folders(self):
        servers = self.runtime_servers().values()
        return [Path(f"/proc/{server.pid}/root{names.WORKSPACE_FOLDER}") for server in servers]

    def pods(self):
        return self.cluster.list(POD, HOME) + self.cluster.list(POD, NAMESPACE)

    def settle(self):
        """Until each container has its program, and no Pod is coming or going."""

        def whole():
            with suppress(httpx.TransportError, AssertionError):  # The API server may be starting.
                pods = self.pods()
                ours = ("controller", "gateway", "dispatcher", "runtimed", "server")
                running = sum(len(programs(program)) for program in ours)
                staying = not any("deletionTimestamp" in pod["metadata"] for pod in pods)
                return staying and running == sum(map(_ready_containers, pods))
            return False

        until(whole)
        self.release.wait()


def _ready_containers(pod):
    return sum(status["ready"] for status in pod["status"].get("containerStatuses", ()))


def programs(name):
    """The processes of one of warmrun's programs, by the names of their Pods."""
    found = {}
    for process in psutil.process_iter():
        with suppress(psutil.Error, KeyError):
            if process.cmdline()[1:] == ["-m", "warmrun.apps", name]:
                found[process.environ()["HOSTNAME"]] = process
    return found


def runtimed(round):
    host = round.slow_execution("spawn").host
    return programs("runtimed")[host], runtimed_parts(host)


def runtimed_and_its_pod(round):
    """A Pod whose runtimed stays silent is deleted."""
    host = round.slow_execution("spawn").host
    return programs("runtimed")[host], pod_parts(host)


def dispatcher(round):
    """The one that holds the Function of a slow call."""
    function = round.slow_execution("spawn").function
    return until(lambda: _holder_of(round.site, function)), ()


def kill_dispatchers_at_a_tick(round):
    processes = programs("dispatcher").values()
    wait_for_tick(round)
    with round.striking():
        for process in processes:
            process.kill()


def _holder_of(site, function):
    """Only the holder exports the count of a Function's calls."""
    for pod in site.release.pods("dispatcher"):
        url = f"http://{pod['status']['podIP']}:{ports.DISPATCHER_STATUS}/metrics"
        lines = httpx.get(url, trust_env=False).text.splitlines()
        gauge = metrics.SPAWNED_CALLS_ACTIVE.name
        if any(line.startswith(gauge) and f'"{function}"' in line for line in lines):
            return programs("dispatcher")[pod["metadata"]["name"]]
    return None


def gateway(round):
    """The one with the most callers. It is left stopped, so that it can take no further one."""
    process = max(programs("gateway").values(), key=lambda each: len(callers_of(each)))
    process.suspend()
    return process, connection_parts(callers_of(process))


def callers_of(gateway):
    """Their ports, from the table of the Pod's network namespace."""
    for_each = Path(f"/proc/{gateway.pid}/net").glob("tcp*")
    rows = [line.split() for table in for_each for line in table.read_text().splitlines()[1:]]
    served = f":{ports.GATEWAY_HTTPS:04X}", f":{ports.GATEWAY_PUBLIC:04X}"
    established = [row for row in rows if row[1].endswith(served) and row[3] == "01"]
    return [int(row[2].rpartition(":")[2], 16) for row in established]


def leader(round):
    def leading():
        pod = round.site.release.leader()
        return pod and programs("controller").get(pod["metadata"]["name"])

    return until(leading), ()


def api_server(_):
    """The test cluster starts it again a second after a kill."""
    processes = psutil.process_iter(["name"])  # This form skips those that end meanwhile.
    [process] = (each for each in processes if each.info["name"] == "kube-apiserver")
    return process, ()


def evict_pod(round):
    cluster = round.site.cluster
    with round.striking():
        cluster.evict(cluster.get(POD, NAMESPACE, round.slow_execution("spawn").host))


def upgrade(round):
    """A new variable for every server replaces every Pod."""
    site = round.site

    def uids():
        return {pod["metadata"]["uid"] for pod in site.pods()}

    old = uids()
    site.release.values["env"] = [{"name": "ROLLOUT", "value": os.urandom(4).hex()}]
    with round.striking():
        site.release.install()
        until(lambda: not old & uids(), timeout=300)


# New Pods also clear the kubelet's back-off, so this comes before the kills.
UPGRADE = ("upgrade the chart", upgrade)
FAULTS = (
    WORKER_FAULTS
    | DATABASE_FAULTS
    | {
        "kill a Runtime Server": kill(runtime_server),
        "freeze a Runtime Server": freeze(runtime_server),
        "kill runtimed": kill(runtimed),
        "freeze runtimed": freeze(runtimed),
        "kill a gateway": kill(gateway),
        "freeze a gateway": freeze(gateway),
        "kill a dispatcher": kill(dispatcher),
        "freeze a dispatcher": freeze(dispatcher),
        "kill the controller": kill(leader),
        "freeze the controller": freeze(leader),
        "kill the API server": kill(api_server),
        "freeze the API server": freeze(api_server),
    }
)
PAIRS = (
    ("kill a dispatcher", "kill PostgreSQL"),
    ("kill a gateway", "freeze the API server"),
    ("kill a Runtime Server", "kill the controller"),
    ("kill a worker", "freeze the controller"),
)
_PAST_SILENCE = limits.PEER_SILENCE_SECONDS + 5
LONG_FAULTS = (
    LONG_WORKER_FAULTS
    | LONG_DATABASE_FAULTS
    | {
        "evict a Runtime Pod": evict_pod,
        "freeze a Runtime Server until it counts as lost": freeze(runtime_server, _PAST_SILENCE),
        "freeze runtimed until its Runs move": freeze(
            runtimed_and_its_pod, limits.STALE_HEARTBEAT_SECONDS + 15
        ),
        "freeze a gateway until it counts as lost": freeze(gateway, _PAST_SILENCE),
        "kill every dispatcher as Schedules tick": kill_dispatchers_at_a_tick,
        "freeze a dispatcher past its lease": freeze(dispatcher, _PAST_SILENCE),
        "freeze the controller past its lease": freeze(leader, limits.LEASE_SECONDS + 5),
        "freeze the API server past all caches": freeze(api_server, limits.GRANT_CACHE_SECONDS + 5),
    }
)
