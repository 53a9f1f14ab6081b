"""For each machine: its table, its page, a test of every move and, if stored, its reconcilers."""

from collections.abc import Iterator

from codegen.model import Spec
from codegen.model.machines import Machine
from codegen.model.types import Field
from codegen.naming import snake
from codegen.python import annotation
from codegen.rendering import API, CONTRACT_TESTS, REFERENCE, Output, render


def emit(spec: Spec) -> Iterator[Output]:
    yield render("docs/machines.md.j2", f"{REFERENCE}/machines.md", spec=spec)
    for name, machine in spec.machines.items():
        module = snake(name)
        values = {"spec": spec, "name": name, "machine": machine}
        yield render("python/machines/table.py.j2", f"{API}/machines/{module}.py", **values)
        yield render("tests/machine.py.j2", f"{CONTRACT_TESTS}/test_{module}_machine.py", **values)
        if machine.resource:
            types = {key: annotation(spec, field) for key, field in _status(spec, machine).items()}
            for part in ("events", "reconcilers"):
                path = f"{API}/machines/{module}_{part}.py"
                yield render(f"python/machines/{part}.py.j2", path, types=types, **values)


def _status(spec: Spec, machine: Machine) -> dict[str, Field]:
    return spec.types[spec.resources[str(machine.resource)].status].fields
