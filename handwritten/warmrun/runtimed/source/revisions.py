"""Fetches the source of a Run that refers to a Revision."""

import asyncio
import time

from warmrun.runtimed.failure import unprepared
from warmrun.store.interface import Store
from warmrun_api.errors import Forbidden, NotFound, StoreUnavailable
from warmrun_api.limits import SECRET_WAIT_SECONDS
from warmrun_api.models import Revision, Run
from warmrun_api.resources import REVISION

_PAUSE_SECONDS = 0.2


async def with_stored_source(run: Run, store: Store) -> Run:
    if run.spec.source:
        raise unprepared("Give a source or a sourceRevision, and not both")
    revision = await _read(store, run.metadata.namespace, run.spec.source_revision or "")
    source = revision.spec.source
    if source and source.repo_url:
        raise unprepared("sourceRevision names a Revision of a Git source. Give that as `source`")
    return run.model_copy(update={"spec": run.spec.model_copy(update={"source": source})})


async def _read(store: Store, namespace: str, name: str) -> Revision:
    deadline = time.monotonic() + SECRET_WAIT_SECONDS
    while True:
        try:
            return Revision.model_validate(await store.get(REVISION, namespace, name))
        except (Forbidden, NotFound) as error:
            # Its Function stores it again if it is deleted, and an upgrade's rights take a moment.
            if time.monotonic() > deadline:
                raise unprepared(f"Revision {name} cannot be read: {error.detail}") from None
        except StoreUnavailable:
            pass
        await asyncio.sleep(_PAUSE_SECONDS)
