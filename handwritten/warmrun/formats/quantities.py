"""Whole Kubernetes quantities: `4`, `2k`, `512Mi`."""

import math
import re

_SUFFIXES = {"": 1}
_SUFFIXES |= {suffix: 1000**power for power, suffix in enumerate("kMGT", 1)}
_SUFFIXES |= {f"{suffix}i": 1024**power for power, suffix in enumerate("KMGT", 1)}


def amount(quantity: int | str) -> int:
    match = re.fullmatch(r"([0-9]+)([A-Za-z]*)", str(quantity))
    if not match or match[2] not in _SUFFIXES:
        raise ValueError(f"{quantity!r} is not a whole quantity such as 4 or 512Mi")
    return int(match[1]) * _SUFFIXES[match[2]]


def describe_bytes(size: int) -> str:
    """For people, rounded up."""
    return f"{math.ceil(size / 2**20)} MiB" if size >= 2**20 else f"{size} bytes"
