"""Version constraints as Porch writes them: `v0.4`, `~0.4.2`, `^1`, `>=1.2-0, <2 || 3.x`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_TAG = re.compile(r"\w[\w.-]*", re.ASCII)
_NUMBERS = r"v?(?P<numbers>[0-9]{1,18}(?:\.[0-9]{1,18}){0,2})"
_SUFFIXES = r"(?:-(?P<prerelease>[0-9A-Za-z.-]{1,128}))?(?:\+[0-9A-Za-z.-]+)?"
_VERSION = re.compile(_NUMBERS + _SUFFIXES)
_TERM = re.compile(
    rf"(?P<operator>[<>!]=|=[<>]|~>|[=><~^])?(?:{_NUMBERS}(?:\.[xX*]){{0,2}}|[xX*]){_SUFFIXES}"
)
_SPAN = re.compile(r"(\S+)\s+-\s+(\S+)")
_SYNONYMS = {None: "=", "=>": ">=", "=<": "<="}


class _Version(NamedTuple):
    """Sorts as semantic versions do."""

    numbers: tuple[int, ...]
    is_release: bool = True
    prerelease: tuple[tuple[bool, int, str], ...] = ()

    @classmethod
    def of(cls, match: re.Match[str]) -> "_Version":
        numbers = tuple(map(int, match["numbers"].split("."))) if match["numbers"] else ()
        parts = match["prerelease"].split(".") if match["prerelease"] else []
        keys = tuple((False, int(p), "") if p.isdigit() else (True, 0, p) for p in parts)
        return cls(numbers, not parts, keys)

    def completed(self) -> "_Version":
        return self._replace(numbers=(*self.numbers, 0, 0, 0)[:3])


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


def is_valid(constraint: str) -> bool:
    return is_tag(constraint) or _parse(constraint) is not None


def covers(constraint: str, tag: str) -> bool:
    """A prerelease such as `v1.0.0-rc1` is covered only where the constraint names one too.

    A tag that is no version, such as `latest`, is covered only by itself and by `*`.
    """
    if constraint in (tag, "*"):
        return True
    version = _version(tag)
    return version is not None and any(
        all(_holds(operator, bound, version) for operator, bound in terms)
        for terms in _parse(constraint) or ()
        if version.is_release or not all(bound.is_release for _, bound in terms)
    )


def highest(constraint: str, tags: Iterable[str]) -> str | None:
    covered = (tag for tag in tags if covers(constraint, tag))
    return max(covered, key=lambda tag: (_version(tag) or _Version(()), len(tag)), default=None)


def _version(tag: str) -> _Version | None:
    match = _VERSION.fullmatch(tag)
    return _Version.of(match).completed() if match else None


def _parse(constraint: str) -> list[list[tuple[str, _Version]]] | None:
    """Alternatives, each with terms that must all hold."""
    alternatives = []
    for text in constraint.split("||"):
        text = _SPAN.sub(r">=\1 <=\2", text)
        words = re.sub(r"(?<=[=><~^])\s+", "", text).replace(",", " ").split()
        terms = [term for word in words if (term := _TERM.fullmatch(word))]
        if not terms or len(terms) < len(words):
            return None
        alternatives.append(
            [(_SYNONYMS.get(t["operator"], t["operator"]), _Version.of(t)) for t in terms]
        )
    return alternatives


def _holds(operator: str, bound: _Version, version: _Version) -> bool:
    given = bound.numbers
    if not bound.is_release:
        bound = bound.completed()
    elif len(given) < 3:
        # A bound says nothing about the parts that it leaves out.
        version = _Version(version.numbers[: len(given)])
    if operator[0] in "~^":
        first_nonzero = next((index for index, part in enumerate(given) if part), len(given))
        fixed = min(2 if operator[0] == "~" else first_nonzero + 1, len(given))
        return version >= bound and version.numbers[:fixed] == given[:fixed]
    return {
        "=": version == bound,
        "!=": version != bound,
        ">": version > bound,
        ">=": version >= bound,
        "<": version < bound,
        "<=": version <= bound,
    }[operator]
