"""The tables from which the SDK, `krt` and the controller handle every kind alike."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from codegen.methods import methods
from codegen.model import Spec
from codegen.naming import pascal, snake
from codegen.rendering import API, Output, render


class Actor(NamedTuple):
    """An actor of a stored machine, and the handwritten class that makes its moves."""

    name: str
    machine: str
    kind: str
    module: str
    class_name: str
    has_own_loop: bool


def emit(spec: Spec) -> Iterator[Output]:
    served: dict[str, dict[str, str]] = {}
    for method in methods(spec):
        if method.route.kind and (verb := method.route.verb):
            # The route that watches also lists.
            verb = "list" if verb == "watch" and not method.watches else verb
            served.setdefault(method.route.kind, {})[verb] = snake(method.name)
    yield render("python/resources.py.j2", f"{API}/resources.py", spec=spec)
    lifecycle = partial(_lifecycle, spec)
    yield render("python/served.py.j2", f"{API}/served.py", served=served, lifecycle=lifecycle)
    yield render("python/revisions.py.j2", f"{API}/revisions.py", spec=spec)
    actors = list(_actors(spec))
    yield render("python/actors.py.j2", f"{API}/actors.py", actors=actors)
    yield render("python/required_classes.py.j2", "generated/required_classes.py", actors=actors)


def _lifecycle(spec: Spec, kind: str) -> tuple[object, ...]:
    """The fields of a `Lifecycle`. A kind with no machine may still have a phase or a state."""
    for machine in (each for each in spec.machines.values() if each.resource == kind):
        conditions = set(machine.conditions).union(
            *(move.conditions for move in machine.transitions)
        )
        return "phase", tuple(machine.phases), tuple(machine.terminal), tuple(sorted(conditions))
    for name, field in spec.types[spec.resources[kind].status].fields.items():
        if name in ("phase", "state") and field.type in spec.all_enums:
            return name, tuple(spec.all_enums[field.type].values), (), ()
    return "", (), (), ()


def _actors(spec: Spec) -> Iterator[Actor]:
    for name, machine in spec.machines.items():
        if kind := machine.resource:
            for actor in machine.actors:
                usual = f"warmrun.control.{spec.resources[kind].plural}.{pascal(actor)}"
                module, _, class_name = machine.own_loops.get(actor, usual).rpartition(".")
                yield Actor(actor, name, kind, module, class_name, actor in machine.own_loops)
