"""The spec's camelCase names, as each language spells them."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z0-9]+")


def words(name: str) -> list[str]:
    return _WORD.findall(name)


def snake(name: str) -> str:
    return "_".join(words(name)).lower()


def constant(name: str) -> str:
    return snake(name).upper()


def kebab(name: str) -> str:
    return "-".join(words(name)).lower()


def pascal(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in words(name))
