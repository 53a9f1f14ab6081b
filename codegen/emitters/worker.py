"""The call envelope, its wire form, the worker's frames, and the features of a Pod."""

from collections.abc import Iterator
from typing import Any

from codegen.model import Spec
from codegen.model.worker import Worker
from codegen.naming import snake
from codegen.rendering import API, REFERENCE, Output, render
from codegen.run_fields import option_name, run_fields

# For each type of an envelope's field: its annotation, its default, and what makes one from JSON
# or protobuf.
_PYTHON = {
    "string": ("str", '""', "{}"),
    "repeated string": ("tuple[str, ...]", "()", "tuple({})"),
    "bool": ("bool", "False", "{}"),
    "int32": ("int", "0", "{}"),
    "double": ("float", "0.0", "{}"),
    "form": ("Form", "_DEFAULT_FORM", "FORMS[{}]"),
}
_OPTION_TYPES = {"string": "str", "boolean": "bool", "int32": "int", "int64": "int"}


def emit(spec: Spec) -> Iterator[Output]:
    for name, package in spec.grpc.items():
        if worker := package.worker:
            values = {"worker": worker, "python": _PYTHON, "run_fields": _run_fields(spec, worker)}
            yield render("python/envelope.py.j2", f"{API}/envelope.py", **values)
            yield render("python/features.py.j2", f"{API}/features.py", **values)
            yield render(
                "python/wire.py.j2", f"{API}/grpc/envelope.py", package=snake(name), **values
            )
            yield render("docs/worker.md.j2", f"{REFERENCE}/worker.md", **values)


def _run_fields(spec: Spec, worker: Worker) -> list[dict[str, Any]]:
    fields = run_fields(spec)
    return [
        {
            "path": path,
            "needs": entry.needs,
            "option": option_name(path) if entry.to_worker else "",
            "annotation": _OPTION_TYPES.get(fields[path].type or "", "Any"),
            "default": fields[path].fallback,
            "doc": fields[path].doc,
        }
        for path, entry in worker.run_fields.items()
    ]
