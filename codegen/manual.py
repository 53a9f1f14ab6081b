"""Keeps the values of limits current in the manual's handwritten pages.

A page quotes a limit as a link whose title is the limit's name: `[?](limits.md "gitSeconds")`.
The link's text becomes the value, and its target the page of all limits. A page may name a limit
only where it also quotes it, so that no reader has to look the value up.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from codegen.mistakes import SpecError
from codegen.model import Spec
from codegen.rendering import REFERENCE, Output

_QUOTE = re.compile(r'\[[^][]*\]\([\w./]*limits\.md\s+"(?P<name>\w+)"\)')
_CODE_BLOCK = re.compile(r"(?ms)^ *```.*?^ *```")
# A paragraph, a list item or a table row.
_PASSAGE = re.compile(r"(?m)^.+(?:\n(?! *(?:[-*] |\d+\. |\||$)).+)*")
# The end of a limit's name gives its unit. Each has its sizes, largest first.
_UNITS = {
    "Bytes": ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB"), (1, "bytes")),
    "Seconds": ((86400, "days"), (3600, "hours"), (60, "minutes"), (1, "s")),
    "Chars": ((1, "characters"),),
    "Percent": ((1, "percent"),),
}


def pages(root: Path, spec: Spec) -> Iterator[Output]:
    """Each page that quotes a limit, with the spec's values."""
    for path, text in _handwritten(root):
        if _QUOTE.search(text):
            yield Output(path.as_posix(), _refreshed(path, text, spec))


def limits_without_values(root: Path, spec: Spec) -> Iterator[str]:
    """A complaint for each limit that a passage of prose names but does not quote."""
    for path, text in _handwritten(root):
        # Code blocks become blank lines, so that line numbers stay right.
        prose = _CODE_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)
        for passage in _PASSAGE.finditer(prose):
            named = spec.limits.keys() & re.findall(r"\w+", passage[0])
            for name in sorted(named.difference(_QUOTE.findall(passage[0]))):
                line = prose.count("\n", 0, passage.start()) + 1
                yield (
                    f"{path}:{line} names the limit {name} without its value; "
                    f'write [?](limits.md "{name}") and run `make generate`'
                )


def in_words(name: str, value: float) -> str:
    """The value in the largest unit that divides it, such as `16 KiB` or `5 minutes`."""
    sizes = next((sizes for end, sizes in _UNITS.items() if name.endswith(end)), ((1, ""),))
    for size, unit in sizes:
        # Exactly one minute is written as 60 s, and exactly one day as 24 hours.
        if value % size == 0 and (value > size or unit.endswith("iB")):
            return f"{int(value) // size:,} {unit}".strip()
    return f"{value:,} {sizes[-1][1]}".strip()


def _handwritten(root: Path) -> Iterator[tuple[Path, str]]:
    for page in sorted([*root.glob("README.md"), *root.glob("docs/**/*.md")]):
        if not page.is_relative_to(root / REFERENCE):
            yield page.relative_to(root), page.read_text(encoding="utf-8")


def _refreshed(page: Path, text: str, spec: Spec) -> str:
    target = Path(os.path.relpath(f"{REFERENCE}/limits.md", page.parent)).as_posix()

    def link(quote: re.Match[str]) -> str:
        name = quote["name"]
        if name not in spec.limits:
            raise SpecError(f"{page} quotes the limit {name}, which the spec does not have")
        return f'[{in_words(name, spec.limits[name].value)}]({target} "{name}")'

    return _QUOTE.sub(link, text)
