"""A Run's environment, with the values that it takes from Secrets and ConfigMaps."""

import asyncio
import base64
import time
from dataclasses import dataclass, field

from warmrun.common.masking import Mask
from warmrun.runtimed.failure import unprepared
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import CONFIG_MAP, SECRET
from warmrun_api.errors import Forbidden, NotFound, StoreUnavailable
from warmrun_api.limits import SECRET_WAIT_SECONDS
from warmrun_api.models import KeySelector, Run
from warmrun_api.names import GRANT_LABEL_PREFIX, GRANT_LABEL_VALUE
from warmrun_api.resources import Kind

_PAUSE_SECONDS = 0.2


@dataclass(repr=False)
class Environment:
    values: dict[str, str] = field(default_factory=dict)
    secret_variables: list[str] = field(default_factory=list)

    def masked(self, text: str) -> str:
        """The text as it may go into a status."""
        return Mask(self.values[name] for name in self.secret_variables).text(text)


async def environment_of(run: Run, store: Store) -> Environment:
    environment, reader = Environment(), _Reader(run, store)
    for variable in run.spec.env:
        value: str | None = variable.value or ""
        if source := variable.value_from:
            kind = SECRET if source.secret_key_ref else CONFIG_MAP
            selector = source.secret_key_ref or source.config_map_key_ref
            value = await reader.value(kind, selector) if selector else None
            if value and kind is SECRET:
                environment.secret_variables.append(variable.name)
        if value is None:
            continue
        if "\0" in value:
            raise unprepared(f"The value of {variable.name} holds a NUL, which no variable can")
        environment.values[variable.name] = value
    return environment


class _Reader:
    """Reads each object once, so that a Run never mixes two versions of it."""

    def __init__(self, run: Run, store: Store) -> None:
        self._store, self._namespace = store, run.metadata.namespace
        self._grant = GRANT_LABEL_PREFIX + run.spec.runtime
        self._objects: dict[tuple[Kind, str], Document | None] = {}

    async def value(self, kind: Kind, selector: KeySelector) -> str | None:
        name, key = selector.name, selector.key
        if (kind, name) not in self._objects:
            self._objects[kind, name] = await self._read(kind, name)
        document = self._objects[kind, name]
        stored: str | None = (document.get("data") or {}).get(key) if document else None
        if stored is None and selector.optional:
            return None
        if document is None:
            raise unprepared(
                f"{kind.name} {name} does not exist, or lacks the label "
                f"{self._grant}={GRANT_LABEL_VALUE}"
            )
        if stored is None:
            raise unprepared(f"{kind.name} {name} has no key {key}")
        try:
            return base64.b64decode(stored).decode() if kind is SECRET else stored
        except ValueError:
            raise unprepared(f"The key {key} of {kind.name} {name} is not UTF-8 text") from None

    async def _read(self, kind: Kind, name: str) -> Document | None:
        deadline = time.monotonic() + SECRET_WAIT_SECONDS
        while True:
            try:
                document = await self._store.get(kind, self._namespace, name)
                granted = document["metadata"].get("labels", {}).get(self._grant)
                return document if granted == GRANT_LABEL_VALUE else None
            except NotFound:
                return None
            except Forbidden:
                # The right to read a newly labelled object follows a moment later.
                if time.monotonic() > deadline:
                    return None
            except StoreUnavailable:
                pass
            await asyncio.sleep(_PAUSE_SECONDS)
