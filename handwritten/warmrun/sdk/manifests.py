"""Reads manifests, and makes the server match them."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from warmrun.formats.cron import check_timing
from warmrun.formats.documents import origin_of, read_text
from warmrun.formats.yaml_documents import parse_documents
from warmrun.sdk.objects import Objects, name_of
from warmrun.sdk.packaging.sources import Location
from warmrun_api import names
from warmrun_api.errors import InvalidRequest, WarmrunError
from warmrun_api.exchange.replies import Document
from warmrun_api.resources import SCHEDULE
from warmrun_api.served import METHODS, Writable
from warmrun_api.validators import validate

SECRET, CONFIG_MAP = "Secret", "ConfigMap"
# The fields of each kind that holds values, beside apiVersion, kind and metadata.
_VALUE_FIELDS = {SECRET: ("data", "stringData", "type"), CONFIG_MAP: ("data",)}
_KINDS = (*_VALUE_FIELDS, *sorted(kind.name for kind in METHODS if "create" in METHODS[kind]))
# The rest is the server's, and is there when a manifest comes from `krt get`.
_OWN_METADATA = ("name", "generateName", "namespace", "labels", "annotations")


@dataclass(frozen=True, slots=True)
class Applied:
    # Such as `function/hello`.
    name: str
    namespace: str
    # `created`, `configured`, `unchanged` or `stored`.
    action: str
    warning: str = ""


@dataclass(frozen=True, slots=True)
class Manifest:
    """One object that has passed its checks."""

    origin: str
    kind: str
    metadata: Document
    # What the route takes: the object, or the values of a Secret or ConfigMap.
    body: Document = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.kind.lower()}/{self.metadata.get('name', '')}"

    def apply(self, objects: Objects) -> Applied:
        objects = replace(objects, namespace=self.metadata.get("namespace", objects.namespace))
        try:
            return self._store(objects) if self.kind in _VALUE_FIELDS else self._write(objects)
        except WarmrunError as error:
            raise type(error)(f"{self.origin}: {error.detail}") from error

    def _store(self, objects: Objects) -> Applied:
        put = objects.api.put_secret if self.kind == SECRET else objects.api.put_config_map
        put(objects.namespace, self.metadata["name"], self.body)
        label = f"{names.GRANT_LABEL_PREFIX}RUNTIME: {names.GRANT_LABEL_VALUE}"
        warning = "" if self.body["runtimes"] else f"no Run can read it without the label {label}"
        return Applied(self.name, objects.namespace, "stored", warning)

    def _write(self, objects: Objects) -> Applied:
        old = objects.existing(self.body)
        new = objects.write(self.body, old)
        action = "created"
        if old:
            action = "unchanged" if _wanted(old) == _wanted(new) else "configured"
        return Applied(name_of(new), objects.namespace, action)


def _wanted(found: Writable) -> object:
    return found.spec.document(), found.metadata.labels, found.metadata.annotations


def read_manifests(path: Location) -> list[Manifest]:
    """Checks every object before any is sent. Values come before the code that reads them."""
    file = origin_of(str(path))
    documents = list(_unlisted(parse_documents(read_text(str(path)), file)))
    if not documents:
        raise InvalidRequest(f"{file}: there is no object in it")
    manifests, mistakes = [], []
    for number, document in enumerate(documents, 1):
        origin = f"{file}, object {number}" if len(documents) > 1 else file
        try:
            manifests.append(_checked(document, origin))
        except InvalidRequest as error:
            mistakes.append(f"{origin}: {error.detail}")
    if mistakes:
        raise InvalidRequest("\n".join(mistakes))
    return sorted(manifests, key=lambda manifest: manifest.kind not in _VALUE_FIELDS)


def _unlisted(documents: list[Any]) -> Iterator[Any]:
    for document in documents:
        match document:
            case list(items) | {"kind": "List", "items": list(items)}:
                yield from items
            case _:
                yield document


def _checked(document: Any, origin: str) -> Manifest:
    kind = document.get("kind") if isinstance(document, dict) else None
    if kind not in _KINDS:
        found = f"is {kind!r}" if kind else "is missing"
        raise InvalidRequest(
            f"kind {found}. It must be one of {', '.join(_KINDS)}; use kubectl for other kinds."
        )
    document = _without_nulls(document)
    document.pop("status", None)
    if kind in _VALUE_FIELDS:
        validate("ObjectMeta", document.get("metadata", {}))
        return Manifest(origin, kind, document.get("metadata", {}), _values_of(document))
    validate(kind, document)
    if kind == SCHEDULE.name:
        check_timing(document["spec"])
    metadata = {key: value for key, value in document["metadata"].items() if key in _OWN_METADATA}
    return Manifest(origin, kind, metadata, document | {"metadata": metadata})


def _without_nulls(value: Any) -> Any:
    """To Kubernetes, a key with nothing after it is not there."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value


def _values_of(document: Document) -> Document:
    kind, metadata = document["kind"], document.get("metadata", {})
    known = _VALUE_FIELDS[kind]
    if unknown := sorted(document.keys() - {"apiVersion", "kind", "metadata", *known}):
        raise InvalidRequest(f"{unknown[0]}: unknown field. Use {' or '.join(known)}.")
    if "name" not in metadata:
        raise InvalidRequest("metadata.name: required")
    values = _texts(document, "data")
    if kind == SECRET:
        values = {key: _decoded(key, text) for key, text in values.items()}
    runtimes = [
        label.removeprefix(names.GRANT_LABEL_PREFIX)
        for label, value in metadata.get("labels", {}).items()
        if label.startswith(names.GRANT_LABEL_PREFIX) and value == names.GRANT_LABEL_VALUE
    ]
    return {"runtimes": runtimes, "values": values | _texts(document, "stringData")}


def _texts(document: Document, section: str) -> dict[str, str]:
    texts = document.get(section, {})
    if not isinstance(texts, dict):
        raise InvalidRequest(f"{section}: must be a mapping of keys to text")
    for key, text in texts.items():
        if not isinstance(text, str):
            raise InvalidRequest(f"{section}.{key}: must be text. Put it in quotes.")
    return texts


def _decoded(key: str, text: str) -> str:
    try:
        return base64.b64decode("".join(text.split()), validate=True).decode()
    except ValueError:
        raise InvalidRequest(
            f"data.{key}: must be base64 of UTF-8 text. Plain text goes under stringData."
        ) from None
