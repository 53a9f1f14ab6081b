"""The releases that must keep working, as this repository's history has them.

Run as a program, it unpacks each one and prints its commit and its folder.
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from uv import find_uv_bin

PROJECT = Path(__file__).parents[2]


class MissingHistory(Exception):
    pass


@dataclass(frozen=True)
class Release:
    commit: str
    repository: Path = PROJECT

    def __str__(self):
        return self.commit

    @cached_property
    def source(self):
        """Its files. They are kept, with their environment, for later runs."""
        folder = self.repository / ".tools" / "releases" / self.commit
        if not folder.exists():
            archive = self._archive()
            folder.parent.mkdir(parents=True, exist_ok=True)
            unfinished = Path(tempfile.mkdtemp(dir=folder.parent))
            subprocess.run(["tar", "-x", "-C", unfinished], input=archive, check=True)
            unfinished.rename(folder)
        return folder

    @cached_property
    def bin(self):
        """Where its `krt` and `python` are, installed with the versions that it locked."""
        environment = self.source / ".venv"
        options = ["--quiet", "--frozen", "--no-default-groups", "--compile-bytecode"]
        subprocess.run(
            [find_uv_bin(), "sync", *options, "--no-editable", "--python", sys.executable],
            cwd=self.source,
            env=os.environ | dict.fromkeys(["UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV"], environment),
            check=True,
        )
        return environment / "bin"

    @property
    def examples(self):
        return self.source / "docs" / "examples"

    def _archive(self):
        command = ["git", "-C", self.repository, "archive", self.commit]
        done = subprocess.run(command, capture_output=True, check=False)
        if done.returncode:
            raise MissingHistory(
                f"Release {self.commit} is not in the history of {self.repository}. "
                "If this is a shallow clone, run `git fetch --unshallow`. "
                f"({done.stderr.decode().strip()})"
            )
        return done.stdout


RELEASES = [Release("5afa502")]

if __name__ == "__main__":
    try:
        for release in RELEASES:
            print(release.commit, release.source)
    except MissingHistory as error:
        sys.exit(str(error))
