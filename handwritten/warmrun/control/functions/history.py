"""Stores each revision of a Function once, notes what became of it, and prunes the oldest."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

import orjson

from warmrun.common.history import newest_first, rollback_target
from warmrun.control.functions.revisions import metadata_for, revision_fields_of, run_revision
from warmrun.formats.merge_patch import difference
from warmrun.store.informer import Informer, Key
from warmrun.store.interface import Document, Store
from warmrun.store.resources import key
from warmrun_api import limits, names
from warmrun_api.conditions import find
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound, RequestTooLarge
from warmrun_api.models import Function, FunctionReason, FunctionStatus, Revision, Run
from warmrun_api.resources import REVISION, RUN
from warmrun_api.revisions import REVISION_FIELDS

log = logging.getLogger(__name__)

_FAILURES = (FunctionReason.REVISION_FAILED, FunctionReason.CANARY_WITHDRAWN)


@dataclass(frozen=True)
class _Kept:
    """A Revision without its source and variables' values, and its size with them."""

    revision: Revision
    size: int

    @classmethod
    def of(cls, document: Document) -> Self:
        references = [each for each in document["spec"].get("env", ()) if "valueFrom" in each]
        spec = document["spec"] | {"source": None, "env": references}
        return cls(Revision.model_validate(document | {"spec": spec}), len(orjson.dumps(document)))


def surplus(sizes: Sequence[tuple[str, int]], protected: Set[str]) -> Iterator[str]:
    """The revisions to prune, of those that are given with their bytes, the newest first."""
    count, total = len(sizes), sum(size for _, size in sizes)
    for revision, size in reversed(sizes):
        too_much = count > limits.KEPT_REVISIONS or total > limits.KEPT_REVISION_BYTES
        if too_much and revision not in protected:
            count, total = count - 1, total - size
            yield revision


class History:
    """`changed` is told the Function of each Revision that has gone."""

    def __init__(self, store: Store, changed: Callable[[Key], None]) -> None:
        self._store, self._changed = store, changed
        self.informer = Informer(store, REVISION, _Kept.of)
        self._by_function: defaultdict[Key, dict[str, _Kept]] = defaultdict(dict)
        self.informer.subscribe(self._index)

    def get(self, function: Function, revision: str) -> Revision | None:
        """It lacks its source, and the variables whose values are written out."""
        return next((each for each in self._kept(function) if each.spec.revision == revision), None)

    async def whole(self, revision: Revision) -> Revision:
        return Revision.model_validate(await self._store.get(REVISION, *key(revision)))

    async def record(self, function: Function, revision: str, runs: list[Run]) -> None:
        """Stores the current revision, and one that an earlier release left serving."""
        ready = function.status.ready_revision
        if ready != revision and not self.get(function, ready):
            left = next((run for run in runs if run_revision(run) == ready), None)
            if left and not left.spec.source_revision:
                await self._adopt(function, left)
        if not self.get(function, revision):
            spec = function.spec.document()
            fields = {name: spec[name] for name in REVISION_FIELDS if name in spec}
            if restart := function.metadata.annotations.get(names.RESTART_ANNOTATION):
                fields["restart"] = restart
            await self._create(function, revision, fields)

    async def update(self, function: Function, status: FunctionStatus, in_use: Set[str]) -> None:
        """Brings the Revisions into line with a status that is about to be written."""
        if current := self.get(function, status.revision):
            await self._note(current, **self._facts_of_current(function, current, status))
        kept = self._kept(function)
        previous = rollback_target(status, kept)
        protected = {*in_use, status.revision, status.ready_revision}
        protected |= {previous.spec.revision} if previous else set()
        by_digest = self._by_function.get(key(function), {})
        sizes = [(each.spec.revision, by_digest[each.spec.revision].size) for each in kept]
        for revision in [by_digest[digest].revision for digest in surplus(sizes, protected)]:
            await self._delete(revision)

    def _facts_of_current(
        self, function: Function, current: Revision, status: FunctionStatus
    ) -> Document:
        facts: Document = {"pool": function.spec.pool}
        newest = self._kept(function)[0]
        if newest is not current or not current.status.order:
            # A Function from before an upgrade was deployed when it last changed.
            updated = find(function.status.conditions, "Updated")
            is_known = updated and function.status.revision == status.revision
            time = updated.last_transition_time if updated and is_known else _now()
            facts |= {"order": newest.status.order + 1, "deploy_time": time, "failure": None}
        if status.ready_revision == status.revision:
            facts["served"] = True
        if progress := find(status.conditions, "Updated"):
            if progress.reason in _FAILURES:
                facts["failure"] = progress.message
            elif progress.reason in (FunctionReason.ROLLED_OUT, FunctionReason.CANARY):
                facts["failure"] = None
        return facts

    async def _adopt(self, function: Function, run: Run) -> None:
        spec = (await self._store.get(RUN, *key(run)))["spec"]
        await self._create(function, run_revision(run), revision_fields_of(spec))
        if adopted := self.get(function, run_revision(run)):
            facts = {"pool": run.spec.pool} if run.spec.pool else {}
            await self._note(
                adopted, served=True, deploy_time=run.metadata.creation_timestamp, **facts
            )

    async def _create(self, function: Function, revision: str, fields: Document) -> None:
        namespace, name = key(function)
        if earlier := self._by_function.get((namespace, name), {}).get(revision):
            await self._delete(earlier.revision)  # Of a deleted Function that had this name.
        document = {
            "apiVersion": REVISION.api_version,
            "kind": REVISION.name,
            "metadata": metadata_for(function, revision, f"{name}-{revision}"),
            "spec": {"function": name, "revision": revision} | fields,
        }
        try:
            self.informer.remember(await self._store.create(REVISION, namespace, document))
        except (Forbidden, InvalidRequest, RequestTooLarge) as error:
            # A quota or a policy. The Runs then carry their source, as they can without it.
            log.warning("Cannot store Revision %s/%s-%s: %s", namespace, name, revision, error)

    async def _note(self, revision: Revision, **facts: object) -> None:
        status = revision.status
        if patch := difference(status.document(), status.model_copy(update=facts).document()):
            stored = await self._store.patch_status(REVISION, *key(revision), {"status": patch})
            self.informer.remember(stored)

    async def _delete(self, revision: Revision) -> None:
        with suppress(NotFound):
            await self._store.delete(REVISION, *key(revision), uid=revision.metadata.uid)

    def _kept(self, function: Function) -> list[Revision]:
        found = self._by_function.get(key(function), {}).values()
        return newest_first(function, (each.revision for each in found))

    def _index(self, old: _Kept | None, new: _Kept | None) -> None:
        if new:
            self._by_function[_function_of(new)][new.revision.spec.revision] = new
        elif old:
            function = _function_of(old)
            self._by_function[function].pop(old.revision.spec.revision, None)
            if not self._by_function[function]:
                del self._by_function[function]
            self._changed(function)


def _function_of(kept: _Kept) -> Key:
    return kept.revision.metadata.namespace, kept.revision.spec.function


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
