"""`warmrun-client` and `warmrun` from the git URL, by each installer."""

import json
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from tests.support.projects import write_files

PROJECT = Path(__file__).parents[2]

USES_THE_SDK = """
import asyncio, importlib.util, sys
import warmrun
from warmrun_api.errors import InvalidRequest

name, folder = sys.argv[1:]
assert all(getattr(warmrun, export) for export in warmrun.__all__)
assert not importlib.util.find_spec("warmrun.gateway")
with warmrun.Client() as client:
    client.deploy(name, f"{folder}/app", env_file=f"{folder}/settings.env")
    assert client.invoke(name) == "set"
    assert client.apply(f"{folder}/values.yaml")
with warmrun.Sandbox.create() as sandbox:
    assert sandbox.run_code("1 + 1").value == "2"

async def main():
    async with warmrun.AsyncClient() as client:
        assert await client.invoke(name) == "set"
        await client.delete(name)

asyncio.run(main())
try:
    warmrun.Client(context="any")
except InvalidRequest as error:
    print(error)
"""


def run(*command, env=None):
    done = subprocess.run(command, env=env, cwd="/", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def git_url(subdirectory=""):
    commit = run("git", "-C", PROJECT, "rev-parse", "HEAD").strip()
    return f"git+{PROJECT.as_uri()}@{commit}" + (subdirectory and f"#subdirectory={subdirectory}")


class Environment:
    def __init__(self, folder, installer):
        run(find_uv_bin(), "venv", "--python", sys.executable, folder, "--seed")
        self.python, self.krt = folder / "bin/python", folder / "bin/krt"
        self._installer = installer
        self._seeded = self._listed()
        self._asked = set()

    def install(self, *arguments):
        """Fails if the log shows that an index was asked for a name of ours."""
        if self._installer == "pip":
            log = run(self.python, "-m", "pip", "install", "-vv", "--no-compile", *arguments)
        else:
            options = ("-vv", "--refresh", "--python", self.python)
            log = run(find_uv_bin(), "pip", "install", *options, *arguments)
        self._asked.update(re.findall(r"https?://\S+/simple/([\w.-]+)", log))
        assert "pydantic" in self._asked
        assert not [name for name in self._asked if name.startswith(("warmrun", "krt"))]

    def uninstall(self, name):
        run(find_uv_bin(), "pip", "uninstall", "--python", self.python, name)

    def packages(self):
        return self._listed() - self._seeded

    def _listed(self):
        command = [find_uv_bin(), "pip", "list", "--python", self.python, "--format=json"]
        return {each["name"] for each in json.loads(subprocess.check_output(command))}


@pytest.fixture(params=["pip", "uv"])
def environment(request, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return Environment(tmp_path / "venv", request.param)


def test_the_small_one_has_the_whole_sdk(environment, server, name, tmp_path):
    environment.install(git_url("client"))
    assert len(environment.packages()) <= 20
    assert not environment.krt.exists()

    files = {
        "app/main.py": "import os\ndef handler(event): return os.environ['SETTING']",
        "app/.gitignore": "*.log",
        "settings.env": "SETTING=set",
        "values.yaml": f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  a: b",
    }
    folder = write_files(tmp_path / "project", files)
    said = run(environment.python, "-c", USES_THE_SDK, name, folder, env=server.env)
    assert "pip install aiohttp kubernetes-asyncio" in said

    environment.install(f"warmrun-client[kubernetes] @ {git_url('client')}")
    run(environment.python, "-c", "import warmrun.sdk.connect.cluster")


def test_both_may_be_installed_and_a_reinstall_mends_the_removal_of_one(environment):
    environment.install(git_url())
    assert "warmrun-client" not in environment.packages()
    environment.install(git_url("client"))
    assert "deploy" in run(environment.krt, "--help")

    environment.uninstall("warmrun-client")
    environment.install("--force-reinstall", "--no-deps", git_url())
    assert "deploy" in run(environment.krt, "--help")


def test_a_source_distribution_gives_the_same_wheel(tmp_path):
    def files(*options):
        folder = tmp_path / str(len(options))
        run(find_uv_bin(), "build", *options, "--out-dir", folder, PROJECT / "client")
        with ZipFile(next(folder.glob("*.whl"))) as wheel:
            return sorted(wheel.namelist())

    direct = files("--wheel")
    assert "warmrun/sdk/client.py" in direct
    assert files() == direct
