"""Durations as Kubernetes writes them: `500ms`, `30s`, `1h30m`."""

import re
from functools import lru_cache

_UNITS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0, "m": 60.0, "h": 3600.0}
_PART = re.compile(rf"([0-9]+(?:\.[0-9]+)?)({'|'.join(_UNITS)})")
_WHOLE = re.compile(f"(?:{_PART.pattern})+")


@lru_cache(maxsize=256)
def seconds(text: str) -> float:
    if not _WHOLE.fullmatch(text):
        raise ValueError(f"{text!r} is not a duration such as 500ms, 30s or 1h30m")
    return sum(float(amount) * _UNITS[unit] for amount, unit in _PART.findall(text))


def describe(duration: float) -> str:
    """The reverse of `seconds`, to the microsecond."""
    if 0 < duration < 1:
        return f"{_trimmed(duration * 1000, 3)}ms"
    minutes, rest = divmod(round(duration, 6), 60)
    hours, minutes = divmod(minutes, 60)
    parts = ((hours, "h"), (minutes, "m"), (rest, "s"))
    return "".join(f"{_trimmed(amount, 6)}{unit}" for amount, unit in parts if amount) or "0s"


def _trimmed(amount: float, places: int) -> str:
    return f"{amount:.{places}f}".rstrip("0").rstrip(".")
