"""Documents for scripts, and tables for people."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import yaml
from rich.console import Console
from rich.table import Table
from rich.text import Text

from warmrun.cli import terminal
from warmrun.cli.options import Format

# Text that Kubernetes' YAML would read as a boolean or a number, though PyYAML would not.
_AMBIGUOUS = re.compile(r"[yYnN]|[-+]?(0o[0-7_]+|[0-9_.]+([eE][-+]?[0-9]+)?)")


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text else '"' if _AMBIGUOUS.fullmatch(text) else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_multi_representer(str, lambda dumper, text: dumper.represent_text(str(text)))
_Dumper.add_representer(str, _Dumper.represent_text)


def print_document(document: Any, style: Format) -> None:
    if style is Format.JSON:
        terminal.print_json(document)
    else:
        terminal.relay(as_yaml(document), sys.stdout)


def as_yaml(document: Any) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table. Long lines are wrapped only on a terminal."""
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as captured:
        console.print(table(headings, rows))
    for line in captured.get().splitlines():
        print(line.rstrip())


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Cells are plain text, whatever they hold."""
    result = Table(box=None, pad_edge=False, show_header=any(headings))
    for heading in headings:
        result.add_column(heading, overflow="fold")
    for row in rows:
        result.add_row(
            *(Text(terminal.harmless("" if cell is None else str(cell))) for cell in row)
        )
    return result
