"""Objects, as the Kubernetes API keeps them."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import quote

import aiohttp
import orjson

from warmrun.store.interface import Change, Document, Listing, Page
from warmrun.store.kubernetes.api import ApiServer, error_of
from warmrun_api import limits
from warmrun_api.errors import NotFound
from warmrun_api.models import WatchEventType
from warmrun_api.resources import Kind

_JSON = "application/json"
_MERGE = "application/merge-patch+json"
_APPLY = "application/apply-patch+yaml"
_WRITE = {"fieldValidation": "Strict", "fieldManager": "warmrun"}
_PAGE_ITEMS = 500


@dataclass(frozen=True, repr=False)
class KubernetesStore:
    api: ApiServer
    _caller_token: str | None = None
    _metadata_only: bool = False

    def as_caller(self, token: str) -> Self:
        """The same store and connections, with the token's rights and none of our own."""
        return replace(self, _caller_token=token)

    def metadata_only(self) -> Self:
        """The same store, whose lists and watches leave out all but each object's metadata."""
        return replace(self, _metadata_only=True)

    async def create(self, kind: Kind, namespace: str, document: Document) -> Document:
        return await self._send("POST", _path(kind, namespace), _typed(kind, document), **_WRITE)

    async def get(self, kind: Kind, namespace: str | None, name: str) -> Document:
        return await self._send("GET", _path(kind, namespace, name))

    async def list(self, kind: Kind, namespace: str | None, selector: str = "") -> Listing:
        page = await self.page(kind, namespace, selector, _PAGE_ITEMS)
        items = page.items
        while page.next_token:
            page = await self.page(kind, namespace, selector, _PAGE_ITEMS, page.next_token)
            items += page.items
        return Listing(items, page.resource_version)

    async def page(
        self, kind: Kind, namespace: str | None, selector: str, limit: int, token: str = ""
    ) -> Page:
        query = {"labelSelector": selector, "limit": limit} | ({"continue": token} if token else {})
        accept = self._accept("PartialObjectMetadataList")
        reply = await self._send("GET", _path(kind, namespace), None, _JSON, accept, **query)
        items, meta = [_typed(kind, item) for item in reply["items"] or ()], reply["metadata"]
        return Page(items, meta["resourceVersion"], meta.get("continue", ""))

    async def patch(self, kind: Kind, namespace: str, name: str, patch: Document) -> Document:
        return await self._send("PATCH", _path(kind, namespace, name), patch, _MERGE, **_WRITE)

    async def patch_status(
        self, kind: Kind, namespace: str, name: str, patch: Document
    ) -> Document:
        path = _path(kind, namespace, name, "status")
        return await self._send("PATCH", path, patch, _MERGE, **_WRITE)

    async def apply(self, kind: Kind, namespace: str, document: Document) -> Document:
        """Creates the object, or makes our fields of it as given. Others' fields stay."""
        path = _path(kind, namespace, document["metadata"]["name"])
        return await self._send("PATCH", path, _typed(kind, document), _APPLY, force=1, **_WRITE)

    async def delete(self, kind: Kind, namespace: str, name: str, uid: str | None = None) -> None:
        options = {"propagationPolicy": "Background", "preconditions": {"uid": uid}}
        await self._send("DELETE", _path(kind, namespace, name), options)

    async def watch(
        self, kind: Kind, namespace: str | None, resource_version: str, selector: str = ""
    ) -> AsyncGenerator[Change, None]:
        # Kubernetes ends the watch well within the silence that we take for a dead connection.
        silence = limits.WATCH_SILENCE_SECONDS
        async with self.api.request(
            "GET",
            _path(kind, namespace),
            token=self._token(),
            timeout=aiohttp.ClientTimeout(
                connect=limits.KUBERNETES_REQUEST_SECONDS, sock_read=silence
            ),
            query={
                "watch": 1,
                "allowWatchBookmarks": 1,
                "timeoutSeconds": silence * 4 // 5,
                "resourceVersion": resource_version,
                "labelSelector": selector,
            },
            headers={"Accept": self._accept("PartialObjectMetadata")},
        ) as lines:
            async for line in lines:
                if not line.endswith(b"\n"):
                    return  # The stream was cut in mid-event.
                event = orjson.loads(line)
                if event["type"] == "ERROR":
                    raise error_of(event["object"])
                yield Change(WatchEventType(event["type"]), event["object"])

    async def review(self, token: str, kind: Kind, fields: Document) -> Document:
        """Asks Kubernetes about the holder of a token, as that holder."""
        review = await self.as_caller(token)._send("POST", _path(kind, None), _typed(kind, fields))
        status: Document = review["status"]
        return status

    async def _send(
        self,
        method: str,
        path: str,
        body: Document | None = None,
        content_type: str = _JSON,
        accept: str = _JSON,
        /,
        **query: Any,
    ) -> Document:
        async with self.api.request(
            method,
            path,
            token=self._token(),
            timeout=aiohttp.ClientTimeout(total=limits.KUBERNETES_REQUEST_SECONDS),
            query=query,
            headers={"Content-Type": content_type, "Accept": accept},
            body=body,
        ) as reply:
            document: Document = orjson.loads(await reply.read())
            return document

    def _token(self) -> str:
        return self.api.own_token() if self._caller_token is None else self._caller_token

    def _accept(self, partial_kind: str) -> str:
        return f"{_JSON};as={partial_kind};g=meta.k8s.io;v=v1" if self._metadata_only else _JSON


def _path(kind: Kind, namespace: str | None, *rest: str) -> str:
    scope = () if namespace is None else ("namespaces", namespace)
    segments = (*scope, kind.plural, *rest)
    for segment in segments:
        # These would name another path: an empty name, for one, is the whole collection.
        if segment in ("", ".", "..") or "/" in segment:
            raise NotFound(f"Nothing can be named {segment!r}.")
    root = "apis" if "/" in kind.api_version else "api"
    return f"/{root}/{kind.api_version}/" + "/".join(map(quote, segments))


def _typed(kind: Kind, document: Document) -> Document:
    return {"apiVersion": kind.api_version, "kind": kind.name, **document}
