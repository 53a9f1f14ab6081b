"""Reads what a Python or Bash file defines and imports, without running it."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from warmrun_api.models import Language

SUFFIXES = {Language.PYTHON: ".py", Language.BASH: ".sh"}

_BASH_FUNCTION = re.compile(r"^[ \t]*(?:function[ \t]+([\w-]+)|([\w-]+)[ \t]*\([ \t]*\))", re.M)
_BASH_WORD = re.compile(r"[\w./-]+")
# `handler` is also the usual name for one of these.
_LOG_HANDLER = re.compile(r"logging\.|(\w+\.)*\w*(Stream|File|Rich|Null|Queue|Log)Handler\(")
_SHEBANGS = {Language.PYTHON: rb"#!.*\b(python|uv)", Language.BASH: rb"#!.*\b(ba)?sh\b"}


def language_of(name: str, content: bytes) -> Language | None:
    suffix = PurePosixPath(name).suffix.lower().replace(".bash", ".sh")
    by_suffix = (language for language, known in SUFFIXES.items() if suffix == known)
    by_shebang = (language for language, line in _SHEBANGS.items() if re.match(line, content))
    return next(by_suffix, None) or next(by_shebang, None)


@dataclass(frozen=True)
class Script:
    path: PurePosixPath
    language: Language
    content: bytes

    @property
    def module(self) -> str:
        """What comes before the function's name in a handler."""
        stem = self.path.with_suffix("").as_posix()
        if self.language is Language.BASH:
            return stem
        return stem.removesuffix("/__init__").replace("/", ".")

    def functions(self) -> list[str]:
        """The public functions that it defines."""
        if self.language is Language.BASH:
            text = self.content.decode("utf-8-sig", errors="replace")
            found = ["".join(groups) for groups in _BASH_FUNCTION.findall(text)]
        else:
            kinds = ast.FunctionDef | ast.AsyncFunctionDef
            found = [node.name for node in self.tree.body if isinstance(node, kinds)]
        return [name for name in dict.fromkeys(found) if not name.startswith("_")]

    def taking_events(self) -> list[str]:
        """The public functions whose first parameter is named `event`."""
        return [
            node.name
            for node in self.tree.body
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            and not node.name.startswith("_")
            and [each.arg for each in node.args.args[:1]] == ["event"]
        ]

    def offers(self, name: str) -> bool:
        """Whether it defines, assigns or imports the name."""
        for node in self.tree.body:
            match node:
                case ast.Assign([ast.Name(id=bound)], value) | ast.AnnAssign(
                    ast.Name(id=bound), value=ast.expr() as value
                ):
                    if bound == name and not _LOG_HANDLER.match(ast.unparse(value)):
                        return True
                case ast.ImportFrom(names=aliases):
                    if any((alias.asname or alias.name) == name for alias in aliases):
                        return True
        return name in self.functions()

    def is_command(self, function: str) -> bool:
        """Whether it calls the function with no event when it is run as a program."""
        guards = [
            node
            for node in self.tree.body
            if isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
        ]
        call = re.compile(rf"(?<![\w.]){re.escape(function)}\((\)|sys\.argv)")
        return any(call.search(ast.unparse(guard)) for guard in guards)

    def imports(self) -> set[str]:
        """The modules that it may import. A relative one starts with its dots."""
        modules: set[str] = set()
        for node in ast.walk(self.tree):
            match node:
                case ast.Import(names=aliases):
                    modules |= {alias.name for alias in aliases}
                case ast.ImportFrom(module=module, names=aliases, level=level):
                    package = "." * level + (f"{module}." if module else "")
                    modules |= {package + alias.name for alias in aliases}
                case ast.Call(
                    ast.Name(id="import_module" | "__import__")
                    | ast.Attribute(attr="import_module"),
                    [ast.Constant(value=str(name)), *_],
                ):
                    modules.add(name)
        return modules

    def strings(self) -> set[str]:
        """What it may use as a file's name."""
        if self.language is Language.BASH:
            return set(_BASH_WORD.findall(self.content.decode(errors="replace")))
        constants = (node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        return {value for value in constants if isinstance(value, str)}

    @cached_property
    def tree(self) -> ast.Module:
        """Empty if the file does not parse. The server will say why, with a traceback."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.content if self.language is Language.PYTHON else "")
        except (SyntaxError, ValueError, RecursionError):
            return ast.Module([], [])
