"""A notebook's `!command` and `%magic`. A line counts as one only if it is not valid Python."""

import ast
import importlib
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_LINE = re.compile(r"(\s*)(?:([\w.]+\s*=\s*)(?=!))?([!%])(?!=)(.*)", re.DOTALL)
_CELL = re.compile(r"\s*%%(\w+)(.*)\n?")
_FIELD = re.compile(r"(?<!\$)\{([^{}\n]+)\}|\$(\w+)")
_HERE = f"__import__('sys').modules[{__name__!r}]"


def parse(code: str, name: str) -> ast.Module:
    """Each line keeps its number, so that a traceback shows the line as it was written."""
    if cell := _CELL.match(code):
        return _parse_cell(cell[1], cell[2].strip(), code[cell.end() :], name)
    lines = re.split(r"\r\n|\r|\n", code)
    while True:
        try:
            return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            if not _translate(lines, (error.lineno or 1) - 1):
                raise


def _parse_cell(magic: str, argument: str, body: str, name: str) -> ast.Module:
    if magic not in ("bash", "sh", "writefile"):
        raise SyntaxError(f"a sandbox has no %%{magic}. It has %%bash, %%sh, %%writefile")
    function = "write_file" if magic == "writefile" else "script"
    return ast.parse(f"{_HERE}.{function}({argument!r}, {body!r})", name)


def _translate(lines: list[str], number: int) -> bool:
    if number >= len(lines) or not (found := _LINE.fullmatch(lines[number])):
        return False
    indent, target, sign, text = found.groups("")
    last = number
    while text.endswith("\\") and last + 1 < len(lines):
        last += 1
        text, lines[last] = text[:-1] + lines[last], ""
    scope = "globals() | locals()"
    if sign == "!":
        call = f"{target}{_HERE}.shell({text!r}, {scope}, capture={bool(target)})"
    else:
        magic, _, argument = text.partition(" ")
        call = f"{_HERE}.line_magic({magic!r}, {argument.strip()!r}, {scope})"
    lines[number] = indent + call
    return True


def shell(line: str, variables: dict[str, Any], capture: bool) -> list[str] | None:
    """As in a notebook, a command that fails is no error."""
    stdout = subprocess.PIPE if capture else None
    done = subprocess.run(["bash", "-c", _expanded(line, variables)], stdout=stdout)
    importlib.invalidate_caches()  # It may have installed what the next line imports.
    return done.stdout.decode(errors="replace").splitlines() if capture else None


def script(arguments: str, text: str) -> None:
    _check(["bash", "-c", text, "bash", *shlex.split(arguments)], "the script")


def write_file(argument: str, text: str) -> None:
    *options, path = shlex.split(argument)
    with Path(path).expanduser().open("a" if "-a" in options else "w") as file:
        file.write(text)


def line_magic(magic: str, argument: str, variables: dict[str, Any]) -> None:
    if magic not in _LINE_MAGICS:
        known = ", ".join(f"%{each}" for each in _LINE_MAGICS)
        raise SyntaxError(f"a sandbox has no %{magic}. It has {known}")
    _LINE_MAGICS[magic](_expanded(argument, variables))


def _expanded(line: str, variables: dict[str, Any]) -> str:
    """Fills in `{expression}` and `$name` if Python knows them. The shell gets the others."""

    def value(field: re.Match[str]) -> str:
        if field[2]:
            return str(variables.get(field[2], field[0]))
        with suppress(Exception):
            tree = ast.parse(field[1], mode="eval")
            names = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)}
            if names & variables.keys() and not isinstance(tree.body, ast.Tuple):
                return str(eval(field[1], variables))
        return field[0]

    return _FIELD.sub(value, line)


def _check(argv: list[str], what: str) -> None:
    if code := subprocess.run(argv).returncode:
        raise RuntimeError(f"{what} exited with code {code}")


def _pip(argument: str) -> None:
    from .environment import HAS_OWN_PACKAGES  # Only a sandbox can import it.

    if not HAS_OWN_PACKAGES:
        raise RuntimeError("%pip needs a newer server, which gives a sandbox its own packages")
    # Not through a shell, for which `pandas>=2` would name a file.
    _check([sys.executable, "-m", "pip", *shlex.split(argument, comments=True)], "pip")
    importlib.invalidate_caches()


def _set_variable(argument: str) -> None:
    name, *value = re.split(r"[= ]", argument, maxsplit=1)
    if value:
        os.environ[name] = value[0]
    else:
        print(os.environ[name])


_LINE_MAGICS: dict[str, Callable[[str], object]] = {
    "pip": _pip,
    "cd": lambda argument: os.chdir(Path(argument.strip("'\"") or "~").expanduser()),
    "env": _set_variable,
    # Figures always come back as results.
    "matplotlib": lambda _: None,
}
