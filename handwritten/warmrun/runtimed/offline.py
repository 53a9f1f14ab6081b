"""Has a single-use Pod cut off from the network, and proves that it is.

Kubernetes accepts a NetworkPolicy whether or not anything enforces it. So we connect to warmrun's
own listeners before and after, from the network that we share with the Run's code.
"""

import asyncio
import socket
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from warmrun.runtimed.directory import Directory
from warmrun.runtimed.failure import unprepared
from warmrun.store.interface import Store
from warmrun_api import limits, names, ports
from warmrun_api.models import Run
from warmrun_api.resources import RUN

Address = tuple[str, int]

_PEERS = 2
# Far longer than a connection within a cluster takes.
_CONNECT_SECONDS = 0.4
_SILENT_ROUNDS = 2
_PAUSE_SECONDS = 0.05


class Offline:
    def __init__(self, store: Store, directory: Directory, gateway_url: str) -> None:
        self._store, self._directory = store, directory
        self._gateway = urlsplit(gateway_url)
        # In a folder of runtimed's alone, which outlasts its restarts and goes with the Pod.
        self._proof = Path(tempfile.gettempdir(), f"offline-{directory.pod.uid}")

    @property
    def proven(self) -> bool:
        return self._proof.exists()

    async def cut_off(self, run: Run) -> None:
        """Raises `Failure` unless listeners that answered before have stopped answering."""
        listeners = await _answering([*await self._gateways(), *self._peers()])
        if not listeners:
            raise unprepared(
                "The network cannot be turned off with proof: even before its NetworkPolicy, the "
                "Pod reaches neither the gateway nor another Pod of its Runtime. Let it connect "
                "to one of them."
            )
        asking = {"annotations": {names.OFFLINE_ANNOTATION: self._directory.pod.uid}}
        await self._store.patch(
            RUN, run.metadata.namespace, run.metadata.name, {"metadata": asking}
        )
        deadline, silent = monotonic() + limits.NETWORK_POLICY_SECONDS, 0
        while silent < _SILENT_ROUNDS:
            reached = await _answering(listeners)
            if reached and monotonic() > deadline:
                raise unprepared(
                    "The network cannot be turned off: this cluster does not enforce the Pod's "
                    f"NetworkPolicy. After {limits.NETWORK_POLICY_SECONDS} s, the Pod still "
                    "reached {}:{}. ".format(*reached[0])
                    + "Use a network plugin that enforces them, such as Calico or Cilium, and "
                    "check that no other policy allows this Pod's egress."
                )
            silent = 0 if reached else silent + 1
            await asyncio.sleep(_PAUSE_SECONDS)
        self._proof.touch()

    async def _gateways(self) -> list[Address]:
        """By address, since a name would fail without DNS, whatever else is open."""
        host, port = self._gateway.hostname, self._gateway.port or 443
        with suppress(OSError):
            loop = asyncio.get_running_loop()
            found = await loop.getaddrinfo(host, port, type=socket.SOCK_STREAM) if host else []
            return [(str(address[0]), port) for *_, address in found]
        return []

    def _peers(self) -> list[Address]:
        """So that an outage of the gateway is not taken for a policy. None of these is leaving."""
        pods = self._directory.pods.items.values()
        lasting = [pod for pod in pods if pod.ready and not (pod.deleting or pod.single_use)]
        return [(pod.address, ports.RUNTIMED_STATUS) for pod in lasting[:_PEERS]]


async def _answering(listeners: Iterable[Address]) -> list[Address]:
    async def reach(address: Address) -> Address | None:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                _, connection = await asyncio.open_connection(*address)
        except OSError:  # Network plugins either drop or refuse.
            return None
        connection.close()
        return address

    return list(filter(None, await asyncio.gather(*map(reach, listeners))))
