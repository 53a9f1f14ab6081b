"""Every phase is reachable and leads to a terminal phase, and no move leaves a terminal phase."""

from collections.abc import Iterable, Iterator

from codegen.kinds import status_fields
from codegen.mistakes import Mistake, Place, ignored, unknown
from codegen.model import Spec
from codegen.model.machines import ConditionValue, Machine, Transition


def check(spec: Spec) -> Iterator[Mistake]:
    for name, machine in spec.machines.items():
        place: Place = ("machines", name)
        references = list(_references(spec, name, machine))
        yield from references or _shape(place, machine)
        yield from _priorities(place, machine) if machine.resource else _unstored(place, machine)


def _references(spec: Spec, name: str, machine: Machine) -> Iterator[Mistake]:
    place = ("machines", name)
    yield from unknown((*place, "initial"), "phase", machine.initial, machine.phases)
    for phase in machine.terminal:
        yield from unknown((*place, "terminal"), "phase", phase, machine.phases)
    for set_name, phases in machine.sets.items():
        for phase in phases:
            yield from unknown((*place, "sets", set_name), "phase", phase, machine.phases)
    if machine.resource:
        yield from unknown((*place, "resource"), "resource", machine.resource, spec.resources)
        yield from _status(spec, name, machine)
    if machine.reasons:
        yield from unknown((*place, "reasons"), "enum", machine.reasons, spec.enums)
    for actor in machine.actors.keys() - {move.by for move in machine.transitions}:
        yield Mistake((*place, "actors", actor), "makes no move")
    for actor in machine.own_loops:
        yield from unknown((*place, "ownLoops"), "actor", actor, machine.actors)
    reasons = spec.enums[machine.reasons].values if machine.reasons in spec.enums else {}
    for reason in machine.never_retried:
        yield from unknown((*place, "neverRetried"), "reason", reason, reasons)
    for index, move in enumerate(machine.transitions):
        at = (*place, "transitions", index)
        yield from unknown(at, "actor", move.by, machine.actors)
        for phase in (*move.sources, move.to):
            yield from unknown(at, "phase", phase, machine.phases)
        if any(earlier.event == move.event for earlier in machine.transitions[:index]):
            yield Mistake(at, f"the event {move.event} is used twice")
        if machine.resource in spec.resources and machine.reasons in spec.enums:
            yield from _effects(spec, at, machine, move)


def _status(spec: Spec, name: str, machine: Machine) -> Iterator[Mistake]:
    """If the spec defines `phase`, `message` or `conditions` itself, they must fit the machine."""
    if resource := spec.resources.get(str(machine.resource)):
        for field_name, needed in status_fields(spec, name).items():
            field = spec.types[resource.status].fields[field_name].model_dump(by_alias=True)
            for key in needed.keys() - {"doc", "maxItems"}:
                if field[key] != needed[key]:
                    place = ("types", resource.status, "fields", field_name)
                    yield Mistake(place, f"the machine {name} needs `{key}: {needed[key]!r}` here")


def _effects(spec: Spec, place: Place, machine: Machine, move: Transition) -> Iterator[Mistake]:
    status = spec.types.get(spec.resources[str(machine.resource)].status)
    for field in (*move.carried, *move.clears, *move.stamps):
        yield from unknown(place, "status field", field, status.fields if status else ())
    for field in move.stamps:
        if status and field in status.fields and status.fields[field].type != "Time":
            yield Mistake((*place, "stamps"), f"{field} must be a Time")
    written = [*move.carried, *move.clears, *move.stamps, "phase", "message", "conditions"]
    for field in sorted({field for field in written if written.count(field) > 1}):
        yield Mistake(place, f"writes {field} twice")
    conditions = (machine.conditions | move.conditions).values()
    overrides = (value.reason for value in conditions if isinstance(value, ConditionValue))
    for reason in filter(None, (move.reason, *overrides)):
        yield from unknown(place, "reason", reason, spec.enums[str(machine.reasons)].values)


def _shape(place: Place, machine: Machine) -> Iterator[Mistake]:
    edges = [(source, move.to) for move in machine.transitions for source in move.sources]
    reachable = _closure([machine.initial], edges)
    can_end = _closure(machine.terminal, [(to, source) for source, to in edges])
    for phase in machine.phases:
        if phase not in reachable:
            yield Mistake((*place, "phases", phase), f"cannot be reached from {machine.initial}")
        elif phase not in can_end:
            yield Mistake((*place, "phases", phase), "leads to no terminal phase")
    for index, move in enumerate(machine.transitions):
        for source in move.sources:
            if source in machine.terminal:
                yield Mistake((*place, "transitions", index), f"leaves the terminal phase {source}")


def _unstored(place: Place, machine: Machine) -> Iterator[Mistake]:
    where = "in a machine with no resource"
    yield from ignored(place, machine, ["own_loops", "conditions"], where)
    effects = ["priority", "reason", "warning", "sets", "clears", "stamps", "conditions"]
    for index, move in enumerate(machine.transitions):
        yield from ignored((*place, "transitions", index), move, effects, where)


def _priorities(place: Place, machine: Machine) -> Iterator[Mistake]:
    for index, move in enumerate(machine.transitions):
        at = (*place, "transitions", index)
        rivals = [
            other
            for other in machine.moves_of(move.by)
            if other is not move and set(other.sources) & set(move.sources)
        ]
        if rivals and move.priority in (None, *(rival.priority for rival in rivals)):
            others = ", ".join(f"{rival.event} ({rival.priority})" for rival in rivals)
            yield Mistake(at, f"needs a priority of its own, since {move.by} also tries {others}")


def _closure(start: Iterable[str], edges: list[tuple[str, str]]) -> set[str]:
    found = set(start)
    while more := {to for source, to in edges if source in found} - found:
        found |= more
    return found
