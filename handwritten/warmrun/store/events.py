"""Kubernetes Events, which tell a user what a controller did to an object, and why."""

import logging

from warmrun.common.metadata import timestamp
from warmrun.store.interface import Store
from warmrun.store.kinds import EVENT
from warmrun_api.core.reconcilers import Stored
from warmrun_api.errors import WarmrunError
from warmrun_api.resources import Kind

log = logging.getLogger(__name__)

EVENT_MESSAGE_CHARS = 1024


class Events:
    """`reporter` names the program. Without one nothing is written: only a cluster has Events."""

    def __init__(self, store: Store, reporter: str | None) -> None:
        self._store, self._reporter = store, reporter

    async def record(
        self, kind: Kind, subject: Stored, reason: str, message: str, *, warning: bool = False
    ) -> None:
        """`reason` is one word in CamelCase. A failure to write is logged, and never raised."""
        if not self._reporter:
            return
        meta, now = subject.metadata, timestamp()
        document = {
            "apiVersion": EVENT.api_version,
            "kind": EVENT.name,
            "metadata": {"generateName": f"{meta.name[:50].rstrip('.-')}-"},
            "involvedObject": {
                "apiVersion": kind.api_version,
                "kind": kind.name,
                "namespace": meta.namespace,
                "name": meta.name,
                "uid": meta.uid,
            },
            "type": "Warning" if warning else "Normal",
            "reason": reason,
            "message": message[-EVENT_MESSAGE_CHARS:],
            "source": {"component": self._reporter},
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
        try:
            await self._store.create(EVENT, meta.namespace, document)
        except WarmrunError as error:
            place = kind.name, meta.namespace, meta.name
            log.warning("Cannot record an Event for %s %s/%s: %s", *place, error)
