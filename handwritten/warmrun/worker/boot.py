"""Starts the template process: `python -P boot.py CONTROL_FD SCRATCH_FOLDER`."""

import importlib.util
import sys
from pathlib import Path

PACKAGE = "_warmrun_worker"


def main() -> None:
    # The user's environment may lack warmrun, or hold another version of it.
    spec = importlib.util.spec_from_file_location(PACKAGE, Path(__file__).with_name("__init__.py"))
    assert spec is not None
    sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
    importlib.import_module(f"{PACKAGE}.template").serve(int(sys.argv[1]), Path(sys.argv[2]))


if __name__ == "__main__":
    main()
