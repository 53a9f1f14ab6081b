"""Kubernetes label selectors: `team=a,tier!=test,env in (dev, qa),owner,!legacy`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

_KEY = r"[A-Za-z0-9][-\w./]*"
_VALUE = r"[-\w.]*"
_TERM = re.compile(
    rf"""\s*(?:
        !\s*(?P<absent>{_KEY})
        | (?P<key>{_KEY}) (?:
            \s*(?P<operator>==|!=|=)\s*(?P<value>{_VALUE})
            | \s+(?P<membership>in|notin)\s*\((?P<values>[-\w.,\s]*)\)
        )?
    )\s*(?:,(?=.)|\Z)""",
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class Term:
    key: str
    values: frozenset[str] | None  # None stands for any value
    negated: bool

    def matches(self, labels: Mapping[str, str]) -> bool:
        found = self.key in labels and (self.values is None or labels[self.key] in self.values)
        return found != self.negated


@dataclass(frozen=True)
class Selector:
    terms: tuple[Term, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises `ValueError`. An empty selector matches everything."""
        text, position, terms = text.strip(), 0, []
        while position < len(text):
            match = _TERM.match(text, position)
            if not match:
                raise ValueError(f"{text!r} is not a label selector such as team=a,tier!=test")
            terms.append(_term(match))
            position = match.end()
        return cls(tuple(terms))

    def matches(self, labels: Mapping[str, str]) -> bool:
        return all(term.matches(labels) for term in self.terms)


def _term(match: re.Match[str]) -> Term:
    if match["operator"]:
        return Term(match["key"], frozenset([match["value"]]), match["operator"] == "!=")
    if match["membership"]:
        values = frozenset(value.strip() for value in match["values"].split(","))
        return Term(match["key"], values, match["membership"] == "notin")
    return Term(match["key"] or match["absent"], None, negated=bool(match["absent"]))
