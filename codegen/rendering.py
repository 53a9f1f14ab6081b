"""Turns templates into files."""

import json
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from codegen import naming

SPEC = "spec/warmrun.yaml"
_NOTICE = "Generated from {}. Do not edit; run `make generate`."
TEMPLATES = Path(__file__).with_name("templates")
API = "generated/warmrun_api"
REFERENCE = "docs/reference/generated"
CONTRACT_TESTS = "tests/contract"

_HEADERS = {
    ".py": f"# {_NOTICE}\n",
    ".pyi": f"# {_NOTICE}\n",
    ".yaml": f"# {_NOTICE}\n",
    ".md": f"<!-- {_NOTICE} -->\n\n",
    ".proto": f"// {_NOTICE}\n\n",
    ".js": f"// {_NOTICE}\n\n",
    ".ts": f"// {_NOTICE}\n\n",
    ".go": "// Code generated from {}. DO NOT EDIT.\n\n",
}


class Output(NamedTuple):
    """A file, with its path from the project's root. Python is formatted afterwards."""

    path: str
    text: str


def stamped(path: str, text: str, source: str = SPEC) -> Output:
    """The file with a notice on top, where its format has comments."""
    return Output(path, _HEADERS.get(Path(path).suffix, "").format(source) + text)


def render(template: str, path: str, /, **values: Any) -> Output:
    return stamped(path, ENVIRONMENT.get_template(template).render(values))


def as_json(path: str, value: Any) -> Output:
    return Output(path, json.dumps(value, indent=2, ensure_ascii=False) + "\n")


def _docstring(text: str) -> str:
    lines = textwrap.wrap(text, 88)
    return '"""' + "\n".join(lines) + ("\n" if len(lines) > 1 else "") + '"""'


ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    undefined=jinja2.StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
ENVIRONMENT.filters.update(
    snake=naming.snake,
    constant=naming.constant,
    kebab=naming.kebab,
    pascal=naming.pascal,
    repr=repr,
    docstring=_docstring,
    code=lambda text: f"`{text}`",
    cell=lambda text: str(text).replace("|", r"\|"),
)
