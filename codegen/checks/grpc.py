"""Checks the protobuf packages: known types, unique numbers, and known features and Run fields."""

from collections import Counter
from collections.abc import Iterator, Mapping

import grpc

from codegen.mistakes import Mistake, Place, unknown
from codegen.model import Spec
from codegen.model.grpc import Package
from codegen.model.worker import Gated, Worker
from codegen.run_fields import option_name, run_fields

SCALARS = (
    *("string", "bytes", "bool", "map", "double", "float"),
    *("int32", "int64", "uint32", "uint64", "sint32", "sint64"),
)


def check(spec: Spec) -> Iterator[Mistake]:
    for name, error in spec.errors.items():
        codes = grpc.StatusCode.__members__
        yield from unknown(("errors", name, "grpc"), "gRPC code", error.grpc, codes)
    for name, package in spec.grpc.items():
        known = [*SCALARS, *_defined(package)]
        for other in package.imports:
            yield from unknown(("grpc", name, "imports"), "package", other, spec.grpc)
            if other in spec.grpc:
                known += [f"{other}.{defined}" for defined in _defined(spec.grpc[other])]
        for message, fields in package.all_messages.items():
            place = ("grpc", name, "messages", message)
            for field in fields:
                yield from unknown(place, "type", field.type, known)
            for number, uses in Counter(field.number for field in fields).items():
                if uses > 1:
                    yield Mistake(place, f"the number {number} is used twice")
        for method_name, method in package.methods:
            for message in (method.message(method_name, s) for s in ("request", "response")):
                yield from unknown(("grpc", name, "services"), "message", message, known)
        if package.worker:
            yield from _check_worker(spec, ("grpc", name, "worker"), package.worker)


def _check_worker(spec: Spec, place: Place, worker: Worker) -> Iterator[Mistake]:
    gated: dict[str, Mapping[str, Gated]] = {
        "forms": worker.forms,
        "envelope": worker.envelope,
        "runFields": worker.run_fields,
    }
    for section, entries in gated.items():
        for name, entry in entries.items():
            for feature in entry.needs:
                yield from unknown((*place, section, name), "feature", feature, worker.features)
    options: set[str] = set()
    for path, field in worker.run_fields.items():
        here = (*place, "runFields", path)
        yield from unknown(here, "field of a Run", path, run_fields(spec))
        if field.to_worker:
            if option_name(path) in options:
                yield Mistake(here, f"another field reaches the worker as {option_name(path)}")
            options.add(option_name(path))


def _defined(package: Package) -> list[str]:
    return [*package.enums, *package.all_messages]
