"""The product as users get it: installed outside the checkout, with only its declared needs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support import local

PROJECT = Path(__file__).parents[2]
EXAMPLES = PROJECT / "docs" / "examples"


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", *arguments], check=True)


def wheel(folder):
    uv("build", "--wheel", "--out-dir", folder, PROJECT)
    return next(folder.glob("*.whl"))


def git_url(_):
    commit = subprocess.check_output(["git", "-C", PROJECT, "rev-parse", "HEAD"], text=True)
    return f"git+{PROJECT.as_uri()}@{commit.strip()}"


@pytest.mark.parametrize("origin", [wheel, git_url])
def test_an_installed_krt_serves_python_and_bash(origin, tmp_path, monkeypatch):
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", origin(tmp_path))
    monkeypatch.setattr(local, "KRT", str(tmp_path / "venv/bin/krt"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    with local.LocalServer(tmp_path / "home") as server:
        assert "eval" in server.krt("--help").stdout
        for example in ("hello.py", "hello.sh"):
            server.krt("deploy", "hello", EXAMPLES / example)
            reply = server.krt("invoke", "hello", '{"name":"Ada"}').stdout
            assert json.loads(reply) == {"greeting": "Hello, Ada!"}
        assert server.krt("sandbox", "hostname").stdout == "sandbox\n"
