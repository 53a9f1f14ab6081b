"""The evaluator's server as a process, with no cluster."""

import re
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests.krm.porch import Porch
from tests.support.waiting import eventually


@contextmanager
def evaluator_server(*flags):
    """Gives a client of it."""
    command = [sys.executable, "-m", "warmrun.apps", "evaluator", "--port=0", *map(str, flags)]
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):

        def address():
            text = Path(log.name).read_text()
            assert process.poll() is None, text
            return re.search(r"127\.0\.0\.1:\d+", text)

        try:
            with closing(Porch(eventually(address)[0])) as porch:
                yield porch
        finally:
            process.terminate()
    assert process.returncode == 0
