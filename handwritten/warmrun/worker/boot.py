"""The way into this package for an interpreter that may lack warmrun, or hold another version.

`python -P boot.py CONTROL_FD SCRATCH_FOLDER PROTOCOL_FILE` starts the template process. With
`foreground` after those, it is itself one worker, and CONTROL_FD is its channel. With `confined`,
it is one worker that gets its channel through CONTROL_FD.
"""

import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

PACKAGE = "_warmrun_worker"
FOREGROUND = "foreground"
CONFINED = "confined"


def load(module: str) -> Any:
    if PACKAGE not in sys.modules:
        init = Path(__file__).with_name("__init__.py")
        spec = importlib.util.spec_from_file_location(PACKAGE, init)
        assert spec is not None
        sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
    return importlib.import_module(f"{PACKAGE}.{module}")


def inherit(root: str, file: str) -> Any:
    """Makes a process that a handler spawned import as its worker does."""
    return load("modules").Project(Path(root), Path(file)).activate()


def _load_protocol(file: str) -> None:
    """Puts the generated module in the place of `protocol.py`, which would import `warmrun_api`."""
    spec = importlib.util.spec_from_file_location(f"{PACKAGE}.protocol", file)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)


def main(descriptor: str, scratch: str, protocol: str, mode: str = "") -> None:
    _load_protocol(protocol)
    if mode == CONFINED:
        os._exit(load("confined").serve(int(descriptor), scratch))
    if mode != FOREGROUND:
        load("template").serve(int(descriptor), Path(scratch))
        return
    # It runs without `-P`, since a debugger that follows subprocesses may not know that flag.
    sys.path[:] = [entry for entry in sys.path if Path(entry) != Path(__file__).resolve().parent]
    load("kernel").mark_as_worker()
    os._exit(load("child").run(int(descriptor), scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
