"""The routes that write Secrets and ConfigMaps, labelled for the Runtimes that may read them."""

from base64 import b64encode

from warmrun.gateway.routes.objects import StoreFor
from warmrun.store.interface import Document, Store
from warmrun.store.kinds import CONFIG_MAP, SECRET
from warmrun_api.errors import AlreadyExists, Conflict, NotFound
from warmrun_api.handlers import ValuesHandlers
from warmrun_api.models import StoredValues, Values
from warmrun_api.names import GRANT_LABEL_PREFIX, GRANT_LABEL_VALUE
from warmrun_api.resources import Kind


class ValueSets(ValuesHandlers):
    def __init__(self, store_for: StoreFor) -> None:
        self._store_for = store_for

    async def put_secret(
        self, token: str, *, namespace: str, name: str, body: Values
    ) -> StoredValues:
        data = {key: b64encode(value.encode()).decode() for key, value in body.values.items()}
        return await _put(self._store_for(token), SECRET, namespace, name, body, data)

    async def delete_secret(self, token: str, *, namespace: str, name: str) -> None:
        await self._store_for(token).delete(SECRET, namespace, name)

    async def put_config_map(
        self, token: str, *, namespace: str, name: str, body: Values
    ) -> StoredValues:
        store = self._store_for(token)
        return await _put(store, CONFIG_MAP, namespace, name, body, body.values)

    async def delete_config_map(self, token: str, *, namespace: str, name: str) -> None:
        await self._store_for(token).delete(CONFIG_MAP, namespace, name)


async def _put(
    store: Store, kind: Kind, namespace: str, name: str, body: Values, data: dict[str, str]
) -> StoredValues:
    grants = {GRANT_LABEL_PREFIX + runtime: GRANT_LABEL_VALUE for runtime in body.runtimes}
    try:
        stored = await store.get(kind, namespace, name)
    except NotFound:
        header = {"apiVersion": kind.api_version, "kind": kind.name}
        content = {"metadata": {"name": name, "labels": grants}, "data": data}
        try:
            stored = await store.create(kind, namespace, header | content)
        except AlreadyExists:
            raise Conflict(f"another request wrote {kind.name} {name} at the same time") from None
    else:
        if body.add_only:
            kept = stored.get("data") or {}
            if changed := sorted(key for key in data if kept.get(key, data[key]) != data[key]):
                raise Conflict(f"{kind.name} {name} has another value for {', '.join(changed)}")
            data = kept | data
        if patch := _replacement(stored, grants, data):
            stored = await store.patch(kind, namespace, name, patch)
    return StoredValues(name=name, version=stored["metadata"]["resourceVersion"])


def _replacement(stored: Document, grants: dict[str, str], data: dict[str, str]) -> Document | None:
    """The merge patch that leaves these grants and values and no others, if any is needed."""
    metadata, old_data = stored["metadata"], stored.get("data") or {}
    labels = metadata.get("labels") or {}
    old_grants = {key: labels[key] for key in labels if key.startswith(GRANT_LABEL_PREFIX)}
    if (old_grants, old_data) == (grants, data):
        return None
    return {
        "metadata": {
            "resourceVersion": metadata["resourceVersion"],
            "labels": dict.fromkeys(old_grants) | grants,
        },
        "data": dict.fromkeys(old_data) | data,
    }
