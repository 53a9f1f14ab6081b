"""Sends this Pod's heartbeat, and knows when the controller may consider it stale."""

import asyncio
import logging
from contextlib import suppress
from math import inf
from time import monotonic

from warmrun.common.metadata import timestamp
from warmrun.contracts.features import OWN_FEATURES, Features
from warmrun.contracts.runtime_server import RuntimeServer
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod, heartbeat_condition
from warmrun_api import limits
from warmrun_api.errors import Conflict, WarmrunError
from warmrun_api.features import Feature

log = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5


class Heartbeat:
    """Each beat also advertises the features that both we and the Runtime Server have."""

    def __init__(self, store: Store, pod: RuntimePod, server: RuntimeServer) -> None:
        self._store, self._pod, self._server = store, pod, server
        self._trusted_until = -inf
        self._advertised: Features | None = None

    def is_fresh(self) -> bool:
        """Once this is false, control may be about to move our Runs, so no call may start."""
        return monotonic() < self._trusted_until

    def is_current(self) -> bool:
        """Whether the last beat told today's features. The first may precede the server's start."""
        return self._advertised == self._features()

    async def run(self) -> None:
        if self._pod.single_use:
            await self._meet_server()
        known: Document | None = None
        while True:
            sent, features = monotonic(), self._features()
            try:
                async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                    known = await self._beat(known)
            except (WarmrunError, TimeoutError) as error:
                log.warning("A heartbeat was not accepted: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            if "deletionTimestamp" in known["metadata"] and not self.is_fresh():
                log.warning("This Pod was deleted while it was silent, and starts no more calls")
                await asyncio.Future()  # A loop that ended would stop runtimed before it drains.
            self._trusted_until = sent + limits.DISPATCH_HEARTBEAT_SECONDS
            self._advertised = features
            while self.is_current() and (left := sent + limits.HEARTBEAT_SECONDS - monotonic()) > 0:
                await asyncio.sleep(min(left, _RETRY_SECONDS))

    async def _meet_server(self) -> None:
        """Waits for the Runtime Server.

        An earlier heartbeat would lack `isolation`, and fail a waiting sandbox.
        """
        while True:
            with suppress(WarmrunError):
                await self._server.metrics()
                return
            await asyncio.sleep(_RETRY_SECONDS)

    def _features(self) -> Features:
        # We fetch a Run's source, so that needs nothing of the Runtime Server.
        features = OWN_FEATURES & self._server.features | {Feature.REVISIONS.value}
        return features if self._pod.single_use else features - {Feature.ISOLATION}

    async def _beat(self, known: Document | None) -> Document:
        """A merge patch replaces the whole list of conditions, so it must start from the latest."""
        name = self._pod.namespace, self._pod.name
        if known is not None:
            try:
                return await self._store.patch_status(POD, *name, self._patch(known))
            except Conflict:
                pass
        latest = await self._store.get(POD, *name)
        if latest["metadata"]["uid"] != self._pod.uid:
            raise Conflict(f"Pod {self._pod.name} has been replaced")
        return await self._store.patch_status(POD, *name, self._patch(latest))

    def _patch(self, pod: Document) -> Document:
        beat = heartbeat_condition(self._features())
        others = [c for c in pod["status"].get("conditions", ()) if c["type"] != beat["type"]]
        return {
            "metadata": {"resourceVersion": pod["metadata"]["resourceVersion"]},
            "status": {"conditions": [*others, beat | {"lastProbeTime": timestamp()}]},
        }
