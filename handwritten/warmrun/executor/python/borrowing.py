"""Copies one of the server's own packages into an environment, which needs no index."""

import shutil
import sys
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from warmrun.executor.python.interpreter import Interpreter


def installed_in(site: Path) -> dict[str, str]:
    """Versions, by canonical name."""
    found = metadata.distributions(path=[str(site)])
    return {canonicalize_name(each.name): each.version for each in found}


def borrow(name: str, interpreter: Interpreter, site: Path) -> None:
    """Brings its dependencies too. It copies nothing if they would not fit what is there."""
    if Path(interpreter.base).resolve() != Path(sys.executable).resolve():
        return
    for distribution in _to_copy(Requirement(name), installed_in(site)):
        for file in distribution.files or ():
            if ".." not in file.parts and (source := Path(file.locate())).is_file():
                (site / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(source, site / file)


def _to_copy(requirement: Requirement, installed: Mapping[str, str]) -> list[metadata.Distribution]:
    wanted: dict[str, metadata.Distribution] = {}
    pending = [requirement]
    while pending:
        need = pending.pop()
        name = canonicalize_name(need.name)
        if name in wanted or (need.marker and not need.marker.evaluate({"extra": ""})):
            continue
        if name not in installed:
            wanted[name] = metadata.distribution(name)
            pending += map(Requirement, wanted[name].requires or ())
        elif not need.specifier.contains(installed[name], prereleases=True):
            return []
    return list(wanted.values()) if all(each.files for each in wanted.values()) else []
