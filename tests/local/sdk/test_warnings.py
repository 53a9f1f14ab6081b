"""What is amiss in a source reaches its author, and a Function's home goes with it."""

import platform
from pathlib import Path

import pytest

from tests.support.packages import project
from tests.support.projects import write_files
from tests.support.waiting import eventually
from warmrun.sdk.errors import DeployFailed, SourceWarning

HOME = "import os\ndef handler(event): return os.environ['HOME']"
AMISS = {
    "main.py": HOME,
    "Pipfile": "[packages]",
    "pyproject.toml": project(more='requires-python = ">=3.99"'),
}


def check(messages):
    unread, python = messages
    assert "Pipfile is not read" in unread
    assert f">=3.99, but this runs on {platform.python_version()}" in python


def test_the_sdk_warns_once_of_what_it_and_the_server_find(server, name, tmp_path):
    write_files(tmp_path, AMISS)
    with pytest.warns(SourceWarning) as deployed:
        server.client.deploy(name, tmp_path)
    server.client.delete(name)
    with pytest.warns(SourceWarning) as ran:
        assert server.client.run(tmp_path).ok
    for caught in (deployed, ran):
        check([str(each.message) for each in caught])


def test_krt_prints_the_warnings(server, name, tmp_path):
    said = server.krt("deploy", name, write_files(tmp_path, AMISS)).stderr
    server.client.delete(name)
    check([line for line in said.splitlines() if line.startswith("warning: ")])


def test_a_failed_load_says_that_its_file_was_left_out(server, name, tmp_path):
    files = {"main.py": f"open('model' + '.pkl')\n{HOME}", "model.pkl": "", ".gitignore": "*.pkl"}
    with pytest.raises(DeployFailed, match=r"left out model\.pkl.*\.gitignore has \*\.pkl"):
        server.client.deploy(name, write_files(tmp_path, files))
    server.client.delete(name)


def test_a_home_lasts_as_long_as_its_function(server, name, tmp_path):
    server.client.deploy(name, write_files(tmp_path, {"main.py": HOME}))
    model = Path(server.client.invoke(name), "model")
    model.touch()
    server.client.deploy(name, tmp_path, replicas=0)
    eventually(lambda: not server.client.get(name).status.runs)
    server.client.deploy(name, tmp_path, replicas=1)
    assert model.exists()
    server.client.delete(name)
    eventually(lambda: not model.parent.exists())
