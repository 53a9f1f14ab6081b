import subprocess
import sys
from pathlib import Path

import pytest

from tests.compatibility.releases import RELEASES, MissingHistory


@pytest.fixture(scope="session", params=RELEASES, ids=str)
def release(request):
    try:
        assert request.param.bin.is_dir()
    except MissingHistory as error:
        pytest.exit(str(error), returncode=1)
    return request.param


@pytest.fixture(scope="session")
def today():
    """Where today's `krt` and `python` are."""
    return Path(sys.executable).parent


@pytest.fixture(scope="session")
def run():
    """Runs a command that must succeed, and gives what it printed."""

    def run(*command, **options):
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
