"""An object's row in `krt get`, from the columns that the spec gives its kind."""

import re
from datetime import UTC, datetime
from typing import Any

from warmrun_api.models import Function
from warmrun_api.resources import COLUMNS, RESOURCES
from warmrun_api.served import Object

_UNITS = {"d": 86400, "h": 3600, "m": 60}


def columns(found: Object) -> dict[str, str]:
    """The cells by title, without the name."""
    document = found.model_dump(mode="json", by_alias=True, exclude_none=True)
    if isinstance(found, Function) and found.status.scaling:
        document["spec"]["replicas"] = found.status.scaling.wanted_replicas
    cells = {
        title: "/".join(_cell(_at(document, path)) for path in paths.split("/"))
        for title, paths in COLUMNS[RESOURCES[found.kind]].items()
    }
    return cells | {"Age": age(found.metadata.creation_timestamp)}


def age(since: datetime | None) -> str:
    seconds = max(0, int((datetime.now(UTC) - since).total_seconds())) if since else 0
    ages = (f"{seconds // size}{unit}" for unit, size in _UNITS.items() if seconds >= 2 * size)
    return next(ages, f"{seconds}s")


def _at(value: Any, path: str) -> Any:
    for name, entry in re.findall(r"(\w+)|\[(\w+)\]", path):
        if not value:
            return None
        if name:
            value = value.get(name)
        elif entry.isdigit():
            value = value[int(entry)] if int(entry) < len(value) else None
        else:
            value = next((each for each in value if each["type"] == entry), None)
    return value


def _cell(value: Any) -> str:
    if isinstance(value, dict | list):
        return ",".join(map(_cell, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
