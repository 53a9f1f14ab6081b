"""Imports the user's code: their files win, as a script's do, and each file is one module."""

import importlib
import importlib.abc
import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

# The source folder as a package. `from . import util` means it in a top-level module, and it gives
# a name to code whose own name is taken.
_ROOT = "__function__"
# Parsing each file of a project would slow every worker's start.
_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(\.*)([\w.]*)", re.MULTILINE)


class Project:
    """A source folder, and the file in it that holds the handler."""

    def __init__(self, root: Path, file: Path) -> None:
        self.root = root
        self.file = file
        self._module = file.parent if file.name == "__init__.py" else file.with_suffix("")
        self._folders = [each for each in self._module.parents if each.is_relative_to(root)]
        # The folder that the module's name is relative to: `src` in a src layout, or else the root.
        self._base = next(
            (each for each in self._folders if each.name == "src" and not self._is_package(each)),
            root,
        )

    def activate(self) -> str:
        """Makes its code importable in this process. Returns the path entry of its folder."""
        entry = _InheritedEntry(self)
        if _ROOT in sys.modules:
            return entry
        script_folder = next(each for each in self._folders if not self._is_package(each))
        own = dict.fromkeys([self.root, script_folder, self._base, self.root / "src"])
        first = [each for each in own if each.is_dir() and not self._is_package(each)]
        last = [each for each in (self.file.parent, self.root / "src") if each not in first]
        hidden = self._module.name if self._hides_a_library() else ""
        python_path = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        sys.path[:] = [entry, *map(str, first[1:]), *python_path, *sys.path, *map(str, last)]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder(self, hidden))
        sys.meta_path.append(_WarmrunFinder())
        sys.modules[_ROOT] = ModuleType(_ROOT)
        sys.modules[_ROOT].__path__ = [str(self.root)]
        for folder in first:
            _forget_modules_named_in(folder, but=hidden)
        return entry

    def import_handler_module(self) -> ModuleType:
        parts = self._module.relative_to(self._base).parts
        is_free = _leads_to(parts[0], self._base)
        return importlib.import_module(".".join(parts) if is_free else self.private_name)

    @cached_property
    def private_name(self) -> str:
        return _private_name(self.root, self._module)

    def _hides_a_library(self) -> bool:
        """A handler in `csv.py` most likely wants the standard module too."""
        name = self._module.name
        if self.file.name == "__init__.py" or "." in name:
            return False
        if self.file.parent == self._base:
            return name in sys.stdlib_module_names
        return name in sys.modules or importlib.util.find_spec(name) is not None

    def _is_package(self, folder: Path) -> bool:
        """In a package, `redis.py` is `shop.redis`, and must not hide the library."""
        if folder == self.root:
            return False
        init = folder / "__init__.py"
        # An empty one in `src` is a common slip, and installers pass over it.
        if init.is_file() and (folder.name != "src" or init.stat().st_size):
            return True
        return folder in self._imported_folders

    @cached_property
    def _imported_folders(self) -> set[Path]:
        """The folders that an import statement goes through."""
        bases = [self.root, *(each for each in self._folders if each.name == "src")]
        # `import stripe` in the plain folder `stripe/` means the library.
        libraries = {each.name for each in self._folders if _is_library(each.name)}
        found = set()
        for file, level, name in _imports_under(self.root):
            parts = name.split(".")
            if not level and parts[0] in libraries:
                continue
            for start in file.parents[level - 1 : level] if level else bases:
                for count in range(0 if level else 1, len(parts) + 1):
                    found.add(start.joinpath(*parts[:count]))
        return found


def _imports_under(root: Path) -> Iterator[tuple[Path, int, str]]:
    """Each import's file, its number of leading dots, and the name after them."""
    for folder, folders, files in os.walk(root):
        folders[:] = [each for each in folders if "pyvenv.cfg" not in files and each[0] != "."]
        for file in (Path(folder, each) for each in files if each.endswith(".py")):
            with suppress(OSError):
                for dots, name in _IMPORT.findall(file.read_bytes()):
                    yield file, len(dots), name.decode()


def _private_name(root: Path, path: Path) -> str:
    return ".".join([_ROOT, *(part.replace(".", "_") for part in path.relative_to(root).parts)])


def _is_library(name: str) -> bool:
    with suppress(ValueError):
        spec = importlib.util.find_spec(name) if name.isidentifier() else None
        return bool(spec and spec.origin)
    return False


def _leads_to(name: str, folder: Path) -> bool:
    """Whether `import name` gives the module or package of that name in the folder."""
    try:
        spec = None if "." in name else importlib.util.find_spec(name)
    except ValueError:  # `__main__` has no spec.
        return False
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return any(Path(place).parent == folder for place in places)


def _forget_modules_named_in(folder: Path, but: str) -> None:
    """Unloads modules that would hide the user's files.

    Our own code keeps its references to them.
    """
    for path in folder.iterdir():
        spec = getattr(sys.modules.get(path.stem), "__spec__", None)
        if spec is None or spec.origin in ("built-in", "frozen") or path.stem == but:
            continue
        if path.suffix == ".py" or (path / "__init__.py").exists():
            for loaded in [each for each in sys.modules if each.partition(".")[0] == path.stem]:
                del sys.modules[loaded]


class _InheritedEntry(str):
    """The source folder on `sys.path`. Unpickling it activates the project.

    That is how import hooks reach a spawned process: `multiprocessing` and joblib both send it a
    pickle of `sys.path` before any of the user's objects.
    """

    _arguments: tuple[str, str]

    def __new__(cls, project: Project) -> "_InheritedEntry":
        entry = super().__new__(cls, project.root)
        entry._arguments = (str(project.root), str(project.file))
        return entry

    def __reduce__(self) -> tuple[Any, ...]:
        boot = str(Path(__file__).with_name("boot.py"))
        return eval, (f"__import__('runpy').run_path({boot!r})['inherit']{self._arguments!r}",)


class _Finder(importlib.abc.MetaPathFinder):
    def __init__(self, project: Project, hidden: str) -> None:
        self._project = project
        self._hidden = hidden
        # The name under which each of the user's files was first imported.
        self._names: dict[str, str] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        root, file = self._project.root, self._project.file
        package, _, plain = name.partition(".")
        if package == _ROOT and _leads_to(plain.partition(".")[0], root):
            return ModuleSpec(name, _Alias(plain))
        if name == self._hidden:
            path = [entry for entry in sys.path if Path(entry) != file.parent]
        if name == self._project.private_name:
            spec = importlib.util.spec_from_file_location(name, file)
        else:
            spec = PathFinder.find_spec(name, path, target)
        if spec is None or spec.origin is None or not spec.origin.startswith(f"{root}{os.sep}"):
            return spec
        first = self._names.get(spec.origin, name)
        if first != name and first in sys.modules:
            spec.loader = _Alias(first)
            return spec
        self._names[spec.origin] = name
        if not spec.parent:
            spec.__class__ = _TopLevelSpec
            spec.loader_state = _private_name(root, Path(spec.origin).parent)
        return spec


class _WarmrunFinder(importlib.abc.MetaPathFinder):
    """Gives the server's `warmrun` to an environment that has none. It is asked last."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "warmrun":
            return None
        return PathFinder.find_spec(name, [str(Path(__file__).parents[2])])


class _TopLevelSpec(ModuleSpec):
    """Lets a module that is in no package use relative imports."""

    @property
    def parent(self) -> str:
        return str(self.loader_state)


class _Alias(importlib.abc.Loader):
    """Gives a module a second name, so that its file runs only once."""

    def __init__(self, name: str) -> None:
        self._name = name

    def exec_module(self, module: ModuleType) -> None:
        # Out of the way first, or a circular import would be given this empty module.
        del sys.modules[module.__name__]
        sys.modules[module.__name__] = importlib.import_module(self._name)
