"""The vocabulary of rules. Each word says the same thing in CEL, in Python and to people.

A path is dotted, and starts at the type that holds the rule.
"""

from abc import abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from codegen.model.base import Node


class Check(NamedTuple):
    """Two forms of one condition that must hold. The Python form sees `new` and `old`."""

    message: str
    cel: str
    python: str
    on_update: bool = False
    # It holds unless all of these paths are set.
    only_with: tuple[str, ...] = ()


def _has(path: str, root: str = "self") -> str:
    steps = path.split(".")
    tests = [f"has({root}.{'.'.join(steps[: end + 1])})" for end in range(len(steps))]
    return tests[0] if len(tests) == 1 else f"({' && '.join(tests)})"


def _counted(paths: list[str], comparison: str, amount: str) -> Check:
    count = " + ".join(f"({_has(path)} ? 1 : 0)" for path in paths)
    return Check(
        f"{amount} of {', '.join(paths[:-1])} and {paths[-1]} must be set",
        f"{count} {comparison}",
        f"count(new, {', '.join(map(repr, paths))}) {comparison}",
    )


def refusal(field: str, what: str) -> Check:
    return Check(
        f"{field} is not supported ({what[0].lower()}{what[1:].rstrip('.')})",
        f"!{_has(field)}",
        f"not has(new, {field!r})",
    )


class Word(Node):
    @abstractmethod
    def paths(self) -> list[str]: ...

    @abstractmethod
    def checks(self) -> Iterator[Check]: ...


class Immutable(Word):
    """Fields that no edit may change."""

    immutable: list[str]
    """Their paths."""

    def paths(self) -> list[str]:
        return self.immutable

    def checks(self) -> Iterator[Check]:
        for path in self.immutable:
            now, before = _has(path), _has(path, "oldSelf")
            yield Check(
                f"{path} cannot be changed",
                f"{now} == {before} && (!{now} || self.{path} == oldSelf.{path})",
                f"at(new, {path!r}) == at(old, {path!r})",
                on_update=True,
            )


class OneWay(Word):
    """A boolean that stays true once it is."""

    one_way: str
    """Its path."""

    def paths(self) -> list[str]:
        return [self.one_way]

    def checks(self) -> Iterator[Check]:
        path = self.one_way
        yield Check(
            f"{path} cannot go back to false",
            f"!({_has(path, 'oldSelf')} && oldSelf.{path}) || ({_has(path)} && self.{path})",
            f"not at(old, {path!r}) or at(new, {path!r})",
            on_update=True,
        )


class ExactlyOneOf(Word):
    """Fields of which exactly one must be set."""

    exactly_one_of: list[str]
    """Their paths."""

    def paths(self) -> list[str]:
        return self.exactly_one_of

    def checks(self) -> Iterator[Check]:
        yield _counted(self.exactly_one_of, "== 1", "exactly one")


class AtMostOneOf(Word):
    """Fields that exclude each other."""

    at_most_one_of: list[str]
    """Their paths."""

    def paths(self) -> list[str]:
        return self.at_most_one_of

    def checks(self) -> Iterator[Check]:
        yield _counted(self.at_most_one_of, "<= 1", "at most one")


class AtLeastOneOf(Word):
    """Fields of which at least one must be set."""

    at_least_one_of: list[str]
    """Their paths."""

    def paths(self) -> list[str]:
        return self.at_least_one_of

    def checks(self) -> Iterator[Check]:
        yield _counted(self.at_least_one_of, ">= 1", "at least one")


class Implication(Node):
    """Some fields, and one that they need."""

    when: list[str]
    """The paths that, if all are set, bring the rule into force."""
    then: str
    """The path that must then be set."""


class Requires(Word):
    """A field that others need."""

    requires: Implication
    """Which fields need which."""

    def paths(self) -> list[str]:
        return [*self.requires.when, self.requires.then]

    def checks(self) -> Iterator[Check]:
        when, then = self.requires.when, self.requires.then
        yield Check(
            f"{then} must be set with {' and '.join(when)}",
            " || ".join([*(f"!{_has(path)}" for path in when), _has(then)]),
            " or ".join([*(f"not has(new, {path!r})" for path in when), f"has(new, {then!r})"]),
            only_with=tuple(when),
        )


class Ordered(Word):
    """Two numbers, of which the first may not be above the second."""

    ordered: tuple[str, str]
    """Their paths."""

    def paths(self) -> list[str]:
        return list(self.ordered)

    def checks(self) -> Iterator[Check]:
        low, high = self.ordered
        yield Check(
            f"{low} must not be above {high}",
            f"!{_has(low)} || !{_has(high)} || self.{low} <= self.{high}",
            f"count(new, {low!r}, {high!r}) < 2 or at(new, {low!r}) <= at(new, {high!r})",
        )


class FirstEntry(Node):
    """A list, and the name of its first entry."""

    list: str
    """The list's path."""
    name: str
    """What the entry's `name` must be."""


class FirstNamed(Word):
    """A list that must start with a certain entry."""

    first_named: FirstEntry
    """Which list, and which entry."""

    def paths(self) -> list[str]:
        return [self.first_named.list]

    def checks(self) -> Iterator[Check]:
        path, name = self.first_named.list, self.first_named.name
        yield Check(
            f"the first of {path} must be named {name}",
            f"self.{path}[0].name == {name!r}",
            f"at(new, {path!r})[0]['name'] == {name!r}",
        )


Rule = (
    Immutable | OneWay | ExactlyOneOf | AtMostOneOf | AtLeastOneOf | Requires | Ordered | FirstNamed
)
