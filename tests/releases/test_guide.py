"""The examples of docs/guides/releases.md, as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.openapi import PROJECT

PAGE = (PROJECT / "docs/guides/releases.md").read_text()


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE)


def test_they_work(server, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*command):
        env = server.env | {"PATH": path}
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True)

    undo, canary = (block for block in blocks("sh") if "krt" in block)
    assert run("bash", "-ec", undo).endswith('"hello"\n')
    assert "gives 50% of its calls to the canary" in run("bash", "-ec", canary)
    (tmp_path / "greet.py").write_text("def handler(event): return 'good night'")
    [program] = blocks("python")
    run(sys.executable, "-c", program)
    assert server.client.invoke("greet") == "good morning"
