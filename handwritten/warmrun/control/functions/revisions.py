"""What a Function's spec means for its Runs. The spec says it for each field."""

import hashlib
import json
from collections.abc import Iterable

from warmrun.formats.merge_patch import difference
from warmrun.store.interface import Document
from warmrun_api import names
from warmrun_api.core.revisions import RunField
from warmrun_api.core.rules import at
from warmrun_api.models import Function, Revision, Run
from warmrun_api.resources import FUNCTION
from warmrun_api.revisions import REVISION_FIELDS, RUN_FIELDS

# The first release hashed these by position. Later fields go by name, and only when they are set.
_POSITIONAL = ("runtime", "source", "handler", "env")
# These say who may call, so they also reach the Runs of earlier revisions that still serve.
_ACCESS = ("public",)


def revision_of(function: Function) -> str:
    """It must stay the same across releases, or an upgrade would replace every Run."""
    made_of = {
        name: value
        for name, value in function.spec.document().items()
        if name in REVISION_FIELDS and value != REVISION_FIELDS[name]
    }
    inputs = [made_of.pop(name, None) or None for name in _POSITIONAL]
    inputs.append(function.metadata.annotations.get(names.RESTART_ANNOTATION))
    if made_of:
        inputs.append(made_of)
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:10]


def run_revision(run: Run) -> str:
    return run.metadata.labels.get(names.REVISION_LABEL, "")


def as_of(function: Function, revision: Revision) -> Function:
    """The Function as it would be with the fields and the pool of that revision."""
    now, then = function.spec.document(), revision.spec.document()
    fields = {name: now[name] for name in now.keys() - REVISION_FIELDS.keys()}
    fields |= {name: then[name] for name in then.keys() & REVISION_FIELDS.keys()}
    spec = function.spec.model_validate(fields | {"pool": revision.status.pool.document()})
    return function.model_copy(update={"spec": spec})


def metadata_for(function: Function, revision: str, name: str) -> Document:
    """Of a Run or a Revision that the Function owns."""
    meta = function.metadata
    owner = {"apiVersion": FUNCTION.api_version, "kind": FUNCTION.name, "controller": True}
    return {
        "namespace": meta.namespace,
        "name": name,
        "labels": {names.FUNCTION_LABEL: meta.name, names.REVISION_LABEL: revision},
        "ownerReferences": [owner | {"name": meta.name, "uid": meta.uid}],
    }


def revision_fields_of(spec: Document) -> Document:
    """What the Function's spec held when it made a Run with this spec."""
    fields = {each.name: at(spec, each.path) for each in RUN_FIELDS if not each.live}
    return {name: value for name, value in fields.items() if value is not None}


def run_spec(function: Function, fields: Iterable[RunField] = RUN_FIELDS) -> Document:
    """The spec of a new Run."""
    spec = function.spec.document()
    return _nested({field.path: spec.get(field.name, field.unset) for field in fields})


def live_changes(function: Function, run: Run, *, is_old: bool = False) -> Document:
    """The patch to a Run's spec that passes on the edits that make no revision."""
    live = [field for field in RUN_FIELDS if field.live and (field.name in _ACCESS or not is_old)]
    spec = run.spec.document()
    has = _nested({field.path: at(spec, field.path) for field in live})
    changes: Document = difference(has, run_spec(function, live))
    return changes


def _nested(values: Document) -> Document:
    """Puts each value that is set at its dotted path."""
    document: Document = {}
    for path, value in values.items():
        *parents, name = path.split(".")
        holder = document
        for parent in parents:
            holder = holder.setdefault(parent, {})
        if value is not None:
            holder[name] = value
    return document
