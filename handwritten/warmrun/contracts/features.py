"""Which features a call or a Run needs, and the refusal of a Pod that lacks one."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from pydantic_core import to_jsonable_python

from warmrun_api.envelope import Envelope
from warmrun_api.errors import Unsupported
from warmrun_api.features import RUN_FIELDS, Feature, RunField, needed_by_fields
from warmrun_api.models import RunSpec
from warmrun_api.names import ALL_TOOLS

# By name, since a newer Pod has features that this release does not know.
Features = frozenset[str]

OWN_FEATURES: Features = frozenset(feature.value for feature in Feature)


def needed_by_call(envelope: Envelope) -> tuple[Feature, ...]:
    needs = needed_by_fields(envelope)
    return needs if isinstance(envelope.body, bytes) else (*needs, Feature.STREAMED_BODY)


def needed_by_run(spec: RunSpec) -> Features:
    needs = frozenset(feature for field, _ in _fields_in_use(spec) for feature in field.needs)
    return needs | needed_by_handler(spec.mode.function.handler if spec.mode.function else None)


def needed_by_handler(handler: str | None) -> Features:
    return frozenset([Feature.TOOLS] if handler and handler.endswith(f".{ALL_TOOLS}") else [])


def needed_by_options(options: Mapping[str, Any]) -> Features:
    return frozenset(need for each in RUN_FIELDS if each.option in options for need in each.needs)


def worker_options(spec: RunSpec) -> dict[str, Any]:
    """The Run's `RunOptions`."""
    return {field.option: value for field, value in _fields_in_use(spec) if field.option}


def require(needs: Iterable[str], offered: Set[str], who: str) -> None:
    if missing := set(needs) - offered:
        raise Unsupported(f"{who} lacks {describe(missing)}. Upgrade the Runtime's image")


def describe(features: Set[str]) -> str:
    noun = "feature" if len(features) == 1 else "features"
    return f"the {noun} {', '.join(f'`{name}`' for name in sorted(features))}"


def _fields_in_use(spec: RunSpec) -> Iterator[tuple[RunField, Any]]:
    for field in RUN_FIELDS:
        value: Any = spec
        for name in field.path:
            value = getattr(value, name, None)
        value = to_jsonable_python(value, by_alias=True, exclude_none=True)
        if value not in (None, [], {}, field.default):
            yield field, value
