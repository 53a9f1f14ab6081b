"""Splits a docstring into a description, and what it says of each parameter."""

import inspect
import re

_HEADINGS = r"(?:Args|Arguments|Parameters|Params|Keyword Args|Keyword Arguments)"
# For the styles of Google, NumPy and Sphinx: the section on parameters, and one entry of it.
# An entry goes on for as long as lines are indented further than its first.
_MORE = r"(?:\n+(?P=indent)[ \t]+\S.*)*"
_STYLES = (
    (
        rf"^{_HEADINGS}:[ \t]*(?:\n+[ \t]+\S.*)+",
        rf"^(?P<indent>[ \t]+)\**(?P<name>\w+)(?: *\(.*?\))? *:(?P<text>.*{_MORE})",
    ),
    (
        rf"^{_HEADINGS}\n-{{3,}}(?:\n+(?!.*\n-{{3,}}).+)+",
        rf"^(?P<indent>)\**(?P<name>\w+)(?: *:.*)?$(?P<text>{_MORE})",
    ),
    (
        r"^:(?:param|type) .*(?:\n[ \t]+\S.*)*",
        rf"^(?P<indent>):param (?:[^:\n]* )?(?P<name>\w+):(?P<text>.*{_MORE})",
    ),
)


def parse(docstring: str | None) -> tuple[str, dict[str, str]]:
    text = inspect.cleandoc(docstring or "")
    parameters = {}
    for section, entry in _STYLES:
        for found in re.findall(section, text, re.MULTILINE):
            for each in re.finditer(entry, found, re.MULTILINE):
                if words := each["text"].split():
                    parameters[each["name"]] = " ".join(words)
        text = re.sub(section, "", text, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", text).strip(), parameters
