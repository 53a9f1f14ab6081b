"""Notices when a value that a Function reads from a Secret or ConfigMap changes."""

import hashlib
import json
from collections.abc import Callable, Iterable

from warmrun.store.informer import Informer, Key, key_of
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import CONFIG_MAP, SECRET
from warmrun_api import names
from warmrun_api.errors import Forbidden, NotFound
from warmrun_api.models import EnvVar
from warmrun_api.resources import Kind

_Source = tuple[Kind, Key]


class ValueWatch:
    """`watched` may be a store that gives only metadata. A value is read, digested and dropped."""

    def __init__(
        self,
        store: Store,
        watched: Store,
        namespaces: Iterable[str | None],
        changed: Callable[[Key], None],
    ) -> None:
        self._store, self._changed = store, changed
        # For each object that a Function reads: a digest of each of its values, and its readers.
        self._digests: dict[_Source, dict[str, str]] = {}
        self._readers: dict[_Source, set[Key]] = {}
        self.informers = [
            self._watch(watched, kind, namespace)
            for namespace in namespaces
            for kind in (SECRET, CONFIG_MAP)
        ]

    async def digest(self, function: Key, env: Iterable[EnvVar]) -> str:
        """Of the values that `env` reads. The Function is reconciled when they may have changed."""
        parts = []
        for origin in filter(None, (variable.value_from for variable in env)):
            if selector := origin.secret_key_ref or origin.config_map_key_ref:
                kind = SECRET if origin.secret_key_ref else CONFIG_MAP
                digests = await self._read((kind, (function[0], selector.name)), function)
                parts.append(digests.get(selector.key))
        return _digest(parts) if parts else ""

    async def _read(self, source: _Source, reader: Key) -> dict[str, str]:
        readers = self._readers.setdefault(source, set())
        readers.add(reader)
        if source in self._digests:
            return self._digests[source]
        try:
            digests = _digests_of(await self._store.get(source[0], *source[1]))
        except (NotFound, Forbidden):
            digests = {}
        if self._readers.get(source) is readers:  # Or else it changed while it was being read.
            self._digests[source] = digests
        return digests

    def _watch(self, store: Store, kind: Kind, namespace: str | None) -> Informer[Key]:
        def tell_readers(old: Key | None, new: Key | None) -> None:
            if object_key := new or old:
                self._digests.pop((kind, object_key), None)
                for reader in self._readers.pop((kind, object_key), ()):
                    self._changed(reader)

        informer = Informer(store, kind, key_of, namespace)
        informer.subscribe(tell_readers)
        return informer


def _digests_of(document: Document) -> dict[str, str]:
    """Digests each value with the object's UID.

    Callers may read a Run's digest but not that UID, so they cannot use it to test a guess.
    """
    meta = document["metadata"]
    if not any(label.startswith(names.GRANT_LABEL_PREFIX) for label in meta.get("labels", ())):
        return {}
    return {key: _digest([meta["uid"], text]) for key, text in (document.get("data") or {}).items()}


def _digest(parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
