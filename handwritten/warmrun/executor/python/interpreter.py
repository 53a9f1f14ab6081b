"""Facts about the interpreter of Runs. Another interpreter runs this file to tell its own."""

import json
import platform
import site
import subprocess
import sys
import sysconfig
from dataclasses import asdict, dataclass


@dataclass(frozen=True, slots=True)
class Interpreter:
    executable: str
    # The real program behind a virtual environment's `python`.
    base: str
    version: str
    # The folders that hold its packages.
    sites: list[str]
    # Where its virtual environments keep theirs, from their top.
    venv_site: str

    @classmethod
    def at(cls, executable: str) -> "Interpreter":
        if executable == sys.executable:
            return _this_one()
        done = subprocess.run([executable, "-I", __file__], capture_output=True, text=True)
        if done.returncode:
            raise ValueError(f"{executable} is not Python 3.11 or later: {done.stderr.strip()}")
        return cls(**json.loads(done.stdout.splitlines()[-1]) | {"executable": executable})


def _this_one() -> Interpreter:
    return Interpreter(
        sys.executable,
        getattr(sys, "_base_executable", sys.executable),
        platform.python_version(),
        [folder for folder in site.getsitepackages() if folder in sys.path],
        sysconfig.get_path("purelib", "venv", {"base": "."}),
    )


if __name__ == "__main__":
    print(json.dumps(asdict(_this_one())))
