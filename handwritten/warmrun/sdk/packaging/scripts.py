"""Reads what a Python or Bash file defines and imports, without running it."""

import ast
import re
import warnings
from dataclasses import dataclass
from pathlib import PurePosixPath

from warmrun_api.models import Language

SUFFIXES = {Language.PYTHON: ".py", Language.BASH: ".sh"}

_BASH_FUNCTION = re.compile(r"^[ \t]*(?:function[ \t]+([\w-]+)|([\w-]+)[ \t]*\([ \t]*\))", re.M)
_SHEBANGS = {Language.PYTHON: rb"#!.*\b(python|uv)", Language.BASH: rb"#!.*\b(ba)?sh\b"}


def language_of(name: str, content: bytes) -> Language | None:
    suffix = PurePosixPath(name).suffix.lower().replace(".bash", ".sh")
    by_suffix = (language for language, known in SUFFIXES.items() if suffix == known)
    by_shebang = (language for language, line in _SHEBANGS.items() if re.match(line, content))
    return next(by_suffix, None) or next(by_shebang, None)


@dataclass(frozen=True, slots=True)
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
            found = [node.name for node in self._tree().body if isinstance(node, kinds)]
        return [name for name in dict.fromkeys(found) if not name.startswith("_")]

    def offers(self, name: str) -> bool:
        """Whether it defines, assigns or imports the name."""
        for node in self._tree().body:
            match node:
                case ast.Assign(targets=[ast.Name(id=bound)]) | ast.AnnAssign(ast.Name(id=bound)):
                    if bound == name:
                        return True
                case ast.ImportFrom(names=aliases):
                    if any((alias.asname or alias.name) == name for alias in aliases):
                        return True
        return name in self.functions()

    def imports(self) -> set[str]:
        """The first part of each module that it imports."""
        modules: list[str] = []
        for node in ast.walk(self._tree()):
            match node:
                case ast.ImportFrom(module=str(module)):
                    modules.append(module)
                case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
                    modules += [alias.name for alias in aliases]
        return {module.partition(".")[0] for module in modules}

    def _tree(self) -> ast.Module:
        """Empty if the file does not parse. The server will say why, with a traceback."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.content if self.language is Language.PYTHON else "")
        except (SyntaxError, ValueError, RecursionError):
            return ast.Module([], [])
