"""The tables from which the SDK, `krt` and the controller handle every kind alike."""

from collections.abc import Iterator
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
    yield render("python/served.py.j2", f"{API}/served.py", served=served)
    yield render("python/revisions.py.j2", f"{API}/revisions.py", spec=spec)
    actors = list(_actors(spec))
    yield render("python/actors.py.j2", f"{API}/actors.py", actors=actors)
    yield render("python/required_classes.py.j2", "generated/required_classes.py", actors=actors)


def _actors(spec: Spec) -> Iterator[Actor]:
    for name, machine in spec.machines.items():
        if kind := machine.resource:
            for actor in machine.actors:
                usual = f"warmrun.control.{spec.resources[kind].plural}.{pascal(actor)}"
                module, _, class_name = machine.own_loops.get(actor, usual).rpartition(".")
                yield Actor(actor, name, kind, module, class_name, actor in machine.own_loops)
