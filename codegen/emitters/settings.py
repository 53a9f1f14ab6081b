"""A class for each group of settings, and their page."""

from collections.abc import Iterator
from functools import partial

from codegen.model import Spec
from codegen.model.types import Bounds, Setting
from codegen.prose import bounds_of, type_of
from codegen.python import type_name
from codegen.rendering import API, REFERENCE, Output, render

_IN_PYDANTIC = {"minimum": "ge", "maximum": "le"}


def emit(spec: Spec) -> Iterator[Output]:
    yield render(
        "python/settings.py.j2",
        f"{API}/settings.py",
        spec=spec,
        type_name=type_name,
        bounds=partial(_bounds, spec),
    )
    yield render(
        "docs/settings.md.j2",
        f"{REFERENCE}/settings.md",
        spec=spec,
        type_of=type_of,
        bounds_of=bounds_of,
    )


def _bounds(spec: Spec, setting: Setting) -> dict[str, object]:
    """The setting's bounds, as pydantic names them. Its own override those of its scalar."""
    keys = {*Bounds.model_fields, "rejects"}
    return {
        _IN_PYDANTIC.get(key, key): bound
        for bounded in filter(None, (spec.scalars.get(setting.element), setting))
        for key, bound in bounded.model_dump(include=keys, exclude_none=True).items()
    }
