"""Imports the user's modules as a script would, but with relative imports at the top level."""

import importlib
import importlib.abc
import importlib.util
import os
import sys
from importlib import machinery
from pathlib import Path
from types import ModuleType
from typing import Any

# The package that `from . import util` means in a top-level module.
_ROOT = "__function__"


def import_handler_module(root: Path, name: str, file: Path) -> ModuleType:
    # A handler in `email.py` or `json.py` most likely wants the standard module too.
    private = file.parent == root and (name in sys.stdlib_module_names or "." in name)
    _put_on_path(root, hidden=name if private else "")
    sys.path += [str(extra) for extra in (file.parent, root / "src") if str(extra) not in sys.path]
    if not private:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(f"{_ROOT}.{name.replace('.', '_')}", file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _put_on_path(root: Path, hidden: str) -> None:
    sys.path[:0] = [str(root), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
    sys.path_importer_cache[str(root)] = _RootFinder(root, hidden)
    sys.meta_path.insert(0, _Aliases())
    package = sys.modules[_ROOT] = ModuleType(_ROOT)
    package.__path__ = []
    # What the template imported must not hide the user's modules. Our code keeps its references.
    for entry in os.listdir(root):  # noqa: PTH208
        name = entry.removesuffix(".py")
        if name == hidden or not _is_replaceable(name):
            continue
        if name != entry or (root / entry / "__init__.py").exists():
            for loaded in [each for each in sys.modules if each.partition(".")[0] == name]:
                del sys.modules[loaded]


def _is_replaceable(name: str) -> bool:
    """Whether a file beside a script would win over the loaded module of that name."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    return spec is not None and spec.origin not in ("built-in", "frozen")


class _TopLevelSpec(machinery.ModuleSpec):
    @property
    def parent(self) -> str:
        return _ROOT


class _RootFinder(machinery.FileFinder):
    def __init__(self, root: Path, hidden: str) -> None:
        super().__init__(
            str(root),
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
        )
        self._hidden = hidden

    def find_spec(self, name: str, target: Any = None) -> machinery.ModuleSpec | None:
        spec = None if name == self._hidden else super().find_spec(name, target)
        if spec is not None and spec.submodule_search_locations is None:
            spec.__class__ = _TopLevelSpec
        return spec


class _Aliases(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Makes `.util` the very module that `util` is, so that it runs only once."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> machinery.ModuleSpec | None:
        return machinery.ModuleSpec(name, self) if name.startswith(f"{_ROOT}.") else None

    def exec_module(self, module: ModuleType) -> None:
        alias = module.__name__
        # Out of the way first, or a circular import would be given this empty module.
        del sys.modules[alias]
        sys.modules[alias] = importlib.import_module(alias.removeprefix(f"{_ROOT}."))
