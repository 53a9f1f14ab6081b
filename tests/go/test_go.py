"""Gives the Go tests beside this file a server, which they find as any program would."""

import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def run(*command, env=None):
    done = subprocess.run(command, cwd=HERE, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_source_is_formatted_and_vetted():
    assert run("gofmt", "-d", ".", "../../generated/go", "../../handwritten/go") == ""
    run("go", "vet", "warmrun/...")


def test_both_layers_work_against_a_live_server(server):
    assert "--- PASS" in run("go", "test", "-v", "-count=1", ".", env=server.env)
