"""Makes a changed copy of the product, for `krt dev` to run."""

import shutil
from pathlib import Path
from typing import NamedTuple

import warmrun

SHORT_LEASE_SECONDS = 1


class Patch(NamedTuple):
    """Puts `new` in the place of `old`, or with no `old` at the module's end."""

    module: str
    new: str
    old: str = ""


TWO_DISPATCHERS = [
    Patch("apps/local/server.py", Path(__file__).with_name("two_dispatchers.py").read_text()),
    Patch(
        "__init__.py",
        f"from warmrun_api import limits\nlimits.DISPATCHER_LEASE_SECONDS = {SHORT_LEASE_SECONDS}",
    ),
]


def patched(folder, patches):
    """The variables that make a program use the copy."""
    copy = shutil.copytree(Path(warmrun.__file__).parent, folder / "patched" / "warmrun")
    for module, new, old in patches:
        source = (copy / module).read_text()
        assert old in source, f"{module} no longer has: {old}"
        (copy / module).write_text(source.replace(old, new) if old else f"{source}\n{new}\n")
    return {"PYTHONPATH": str(copy.parent)}
