"""What the API server does to a request before it acts on it."""

import uuid

from warmrun.common.metadata import random_suffix, timestamp
from warmrun.formats.cron import check_timing
from warmrun.formats.merge_patch import merged
from warmrun.formats.selectors import Selector
from warmrun.store.interface import Document
from warmrun_api.errors import Conflict, InvalidRequest
from warmrun_api.resources import RESOURCES, SCHEDULE, Kind
from warmrun_api.validators import problems, validate, with_defaults

_SET_BY_SERVER = (
    *("uid", "resourceVersion", "generation", "creationTimestamp"),
    *("deletionTimestamp", "deletionGracePeriodSeconds", "managedFields"),
)


def created(kind: Kind, namespace: str, given: Document) -> Document:
    document = _admitted(kind, {key: value for key, value in given.items() if key != "status"})
    check_spec(kind, document)
    meta = {key: value for key, value in document["metadata"].items() if key not in _SET_BY_SERVER}
    if meta.setdefault("namespace", namespace) != namespace:
        raise InvalidRequest(f"metadata.namespace: must be {namespace}, as in the request's path")
    if "name" not in meta:
        if "generateName" not in meta:
            raise InvalidRequest("metadata.name: is required, unless there is a generateName")
        meta["name"] = meta["generateName"][:58] + random_suffix()
        _admitted(kind, document | {"metadata": meta})
    meta |= {"uid": str(uuid.uuid4()), "generation": 1, "creationTimestamp": timestamp()}
    return document | {"metadata": meta}


def patched(kind: Kind, old: Document, patch: Document) -> Document:
    before = old["metadata"]
    new = _admitted(kind, merged(old, {k: v for k, v in patch.items() if k != "status"}), old)
    check_spec(kind, patch)
    _require_current(old, patch)
    meta = new["metadata"]
    for field in ("name", "namespace", "uid"):
        if meta.get(field) != before[field]:
            raise InvalidRequest(f"metadata.{field}: cannot be changed")
    added_finalizers = set(meta.get("finalizers", ())) - set(before.get("finalizers", ()))
    if "deletionTimestamp" in before and added_finalizers:
        raise InvalidRequest("metadata.finalizers: none can be added once deletion has begun")
    meta = merged(meta, {field: before.get(field) for field in _SET_BY_SERVER})
    meta["generation"] += new.get("spec") != old.get("spec")
    return new | {"metadata": meta}


def status_patched(kind: Kind, old: Document, patch: Document) -> Document:
    _require_current(old, patch)
    return _admitted(kind, merged(old, {"status": patch.get("status", {})}))


def check_spec(kind: Kind, given: Document) -> None:
    """What no schema can check of an object or a patch, so Kubernetes itself lets it through."""
    if kind == SCHEDULE and isinstance(spec := given.get("spec"), dict):
        check_timing(spec)


def selector(text: str) -> Selector:
    try:
        parsed = Selector.parse(text)
    except ValueError as error:
        raise InvalidRequest(str(error)) from None
    for term in parsed.terms:
        for value in term.values or [""]:
            if found := problems("ObjectMeta", {"labels": {term.key: value}}):
                raise InvalidRequest(f"{text!r} is not a label selector: {found[0]}")
    return parsed


def _admitted(kind: Kind, document: Document, old: Document | None = None) -> Document:
    if kind.name not in RESOURCES:
        validate("ObjectMeta", document.get("metadata"))
        return {"apiVersion": kind.api_version, "kind": kind.name} | document
    validate(kind.name, document, old)
    admitted: Document = with_defaults(kind.name, document)
    return admitted


def _require_current(old: Document, patch: Document) -> None:
    meta = old["metadata"]
    expected = patch.get("metadata", {}).get("resourceVersion")
    if expected and expected != meta["resourceVersion"]:
        raise Conflict(f"{old['kind']} {meta['name']} has changed since it was read")
