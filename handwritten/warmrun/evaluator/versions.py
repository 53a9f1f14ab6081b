"""Version constraints as Porch writes them: `v0.4`, `~0.4.2`, `^1`, `>=1.2, <2 || 3.x`."""

import re
from collections.abc import Iterable

Version = tuple[int, ...]

_TAG = re.compile(r"\w[\w.-]*", re.ASCII)
_VERSION = re.compile(r"v?([0-9]{1,18}(?:\.[0-9]{1,18}){0,2})")
_TERM = re.compile(rf"(>=|<=|!=|~>|[=><~^])?\s*(?:{_VERSION.pattern}(?:\.[xX*]){{0,2}}|[xX*])")
_SPAN = re.compile(r"(\S+)\s+-\s+(\S+)")


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


def is_valid(constraint: str) -> bool:
    return is_tag(constraint) or _parse(constraint) is not None


def covers(constraint: str, tag: str) -> bool:
    """A tag that is no version, such as `latest` or `v1.0.0-rc1`, is covered only by itself."""
    if constraint in (tag, "*"):
        return True
    version = _version(tag)
    return version is not None and any(
        all(_holds(operator, bound, version) for operator, bound in terms)
        for terms in _parse(constraint) or ()
    )


def highest(constraint: str, tags: Iterable[str]) -> str | None:
    covered = (tag for tag in tags if covers(constraint, tag))
    return max(covered, key=lambda tag: (_version(tag) or (), len(tag)), default=None)


def _version(tag: str) -> Version | None:
    match = _VERSION.fullmatch(tag)
    return (*_numbers(match[1]), 0, 0)[:3] if match else None


def _numbers(text: str | None) -> Version:
    return tuple(map(int, text.split("."))) if text else ()


def _parse(constraint: str) -> list[list[tuple[str, Version]]] | None:
    """Alternatives, each with terms that must all hold."""
    alternatives = []
    for text in constraint.split("||"):
        text = _SPAN.sub(r">=\1 <=\2", text)
        words = re.sub(r"(?<=[=><~^])\s+", "", text).replace(",", " ").split()
        terms = [term for word in words if (term := _TERM.fullmatch(word))]
        if not terms or len(terms) < len(words):
            return None
        alternatives.append([(term[1] or "=", _numbers(term[2])) for term in terms])
    return alternatives


def _holds(operator: str, bound: Version, version: Version) -> bool:
    # A bound says nothing about the parts that it leaves out.
    head = version[: len(bound)]
    if operator[0] in "~^":
        first_nonzero = next((index for index, part in enumerate(bound) if part), len(bound))
        fixed = 2 if operator[0] == "~" else first_nonzero + 1
        return head >= bound and head[:fixed] == bound[:fixed]
    return {
        "=": head == bound,
        "!=": head != bound,
        ">": head > bound,
        ">=": head >= bound,
        "<": head < bound,
        "<=": head <= bound,
    }[operator]
