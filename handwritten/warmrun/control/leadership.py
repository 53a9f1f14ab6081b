"""Lets one replica of the controller work at a time, under a Lease."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from warmrun.common.tasks import running
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import LEASE
from warmrun_api import limits
from warmrun_api.errors import AlreadyExists, Conflict, NotFound, WarmrunError

logger = logging.getLogger(__name__)


class LeadershipLost(Exception):
    """Another replica may be leading by now."""


class Leadership:
    """Clocks may differ, so a Lease expires only after we have watched it stay unchanged."""

    def __init__(
        self,
        store: Store,
        namespace: str,
        name: str,
        candidate: str,
        seconds: float = limits.LEASE_SECONDS,
    ) -> None:
        self._store = store
        self._place = (LEASE, namespace, name)
        self._candidate = candidate
        self._seconds = seconds
        self._interval = seconds / 8
        self._version = ""
        self._unchanged_since = 0.0

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Waits for the Lease. If it is lost, cancels the body and raises `LeadershipLost`."""
        while (deadline := await self._claim()) is None:
            await asyncio.sleep(self._interval)
        logger.info("Leading as %s", self._candidate)
        try:
            async with asyncio.timeout_at(deadline) as term, running(self._renew(term)):
                yield
        except TimeoutError:
            raise LeadershipLost("the Lease could not be renewed in time") from None
        finally:
            await self._release()

    async def _renew(self, term: asyncio.Timeout) -> None:
        while True:
            await asyncio.sleep(self._interval)
            if (deadline := await self._claim()) and not term.expired():
                term.reschedule(deadline)

    async def _claim(self) -> float | None:
        """Takes or renews the Lease if it can, and returns until when we may then lead."""
        # We stop well before anybody else may start.
        deadline = asyncio.get_running_loop().time() + self._seconds * 2 / 3
        try:
            async with asyncio.timeout(self._seconds / 3):
                lease = await self._read()
                if not self._is_open(lease):
                    return None
                await self._write(lease, self._candidate)
        except (AlreadyExists, Conflict):
            return None  # Another candidate was quicker.
        except (WarmrunError, TimeoutError) as error:
            logger.warning("Could not claim the Lease: %r", error)
            return None
        return deadline

    async def _release(self) -> None:
        with suppress(WarmrunError, TimeoutError):
            async with asyncio.timeout(self._interval):
                lease = await self._read()
                if _holder(lease) == self._candidate:
                    await self._write(lease, None)

    def _is_open(self, lease: Document) -> bool:
        if (version := lease["metadata"]["resourceVersion"]) != self._version:
            self._version, self._unchanged_since = version, time.monotonic()
        ran_out = time.monotonic() - self._unchanged_since > self._seconds
        return ran_out or _holder(lease) in (None, self._candidate)

    async def _read(self) -> Document:
        kind, namespace, name = self._place
        try:
            return await self._store.get(kind, namespace, name)
        except NotFound:
            return await self._store.create(kind, namespace, {"metadata": {"name": name}})

    async def _write(self, lease: Document, holder: str | None) -> None:
        spec = {
            "holderIdentity": holder,
            "leaseDurationSeconds": max(1, round(self._seconds)),
            "renewTime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        }
        current = {"resourceVersion": lease["metadata"]["resourceVersion"]}
        await self._store.patch(*self._place, {"metadata": current, "spec": spec})


def _holder(lease: Document) -> str | None:
    return lease.get("spec", {}).get("holderIdentity") or None
