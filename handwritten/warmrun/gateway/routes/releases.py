"""The routes for a Function's history, rollback and promotion, with the caller's own rights."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from warmrun.common.history import history_of, newest_first, rollback_target
from warmrun.formats.merge_patch import difference
from warmrun.gateway.routes.objects import StoreFor
from warmrun.store.interface import Document, Store
from warmrun.store.paging import pages
from warmrun_api import names
from warmrun_api.errors import Conflict, InvalidRequest, NotFound
from warmrun_api.handlers import ReleasesHandlers
from warmrun_api.models import Function, History, Revision
from warmrun_api.resources import FUNCTION, REVISION
from warmrun_api.revisions import REVISION_FIELDS

_TRIES = 25
_PAUSE_SECONDS = 0.2


class Releases(ReleasesHandlers):
    def __init__(self, store_for: StoreFor) -> None:
        self._store_for = store_for

    async def read_history(self, token: str, *, namespace: str, name: str) -> History:
        store = self._store_for(token)
        function = Function.model_validate(await store.get(FUNCTION, namespace, name))
        return history_of(function, await _revisions_of(store, function))

    async def roll_back_function(
        self, token: str, *, namespace: str, name: str, to_revision: str | None
    ) -> Document:
        store = self._store_for(token)

        async def restore(function: Function) -> Document:
            kept = await _revisions_of(store, function)
            return _restoring(function, _chosen(function, kept, to_revision))

        return await _edit(store, namespace, name, restore)

    async def promote_function(self, token: str, *, namespace: str, name: str) -> Document:
        async def promote(function: Function) -> Document:
            canary = function.status.canary
            if function.spec.canary and canary and canary.withdrawn:
                raise Conflict(
                    f"the canary of Function {name} was withdrawn: {canary.withdrawn}. "
                    "To give it every call anyway, deploy it without a canary"
                )
            return {"metadata": {}, "spec": {"canary": None}}

        return await _edit(self._store_for(token), namespace, name, promote)


async def _edit(
    store: Store, namespace: str, name: str, patch_for: Callable[[Function], Awaitable[Document]]
) -> Document:
    """Patches the Function as it was read, and only once its status describes its spec."""
    for _ in range(_TRIES):
        function = Function.model_validate(await store.get(FUNCTION, namespace, name))
        if function.status.observed_generation < function.metadata.generation:
            await asyncio.sleep(_PAUSE_SECONDS)
            continue
        patch = await patch_for(function)
        patch["metadata"]["resourceVersion"] = function.metadata.resource_version
        with suppress(Conflict):
            return await store.patch(FUNCTION, namespace, name, patch)
    raise Conflict(f"the controller has not caught up with the last edit of Function {name}")


async def _revisions_of(store: Store, function: Function) -> list[Revision]:
    meta = function.metadata
    listing = pages(store, REVISION, meta.namespace, f"{names.FUNCTION_LABEL}={meta.name}")
    found = [Revision.model_validate(item) async for page in listing for item in page.items]
    return newest_first(function, found)


def _chosen(function: Function, kept: list[Revision], wanted: str | None) -> Revision:
    name = function.metadata.name
    if wanted is None:
        if target := rollback_target(function.status, kept):
            return target
        raise NotFound(f"Function {name} has no earlier revision that has served")
    matches = [
        each
        for each in kept
        if each.spec.revision.startswith(wanted) or each.metadata.name == wanted
    ]
    listed = ", ".join(each.spec.revision for each in matches or kept)
    if not matches:
        raise NotFound(f"Function {name} has no revision {wanted}. It keeps {listed or 'none'}")
    if len(matches) > 1:
        raise InvalidRequest(f"{wanted} is the start of several revisions: {listed}")
    return matches[0]


def _restoring(function: Function, revision: Revision) -> Document:
    """With the same restart annotation the digest is the same, so Runs that are left are kept."""
    if function.spec.public and not revision.spec.interface:
        raise InvalidRequest(
            f"revision {revision.spec.revision} is no web app, and Function "
            f"{function.metadata.name} is public. Turn `public` off first"
        )
    now, then = function.spec.document(), revision.spec.document()
    then["pool"] = revision.status.pool.document()
    fields = (*REVISION_FIELDS, "pool", "canary")
    before, after = ({name: spec[name] for name in fields if name in spec} for spec in (now, then))
    return {
        "metadata": {"annotations": {names.RESTART_ANNOTATION: revision.spec.restart}},
        "spec": difference(before, after),
    }
