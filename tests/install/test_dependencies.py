"""Code whose requirements come from the package index."""

import shutil
from pathlib import Path

import pytest

from tests.support.projects import write_files
from warmrun import Sandbox

NEAREST = Path(__file__).parents[2] / "docs" / "examples" / "nearest"
PARIS = {"latitude": 48.9, "longitude": 2.4}


def test_the_example_loads_once_and_a_redeploy_installs_nothing(server, name, tmp_path):
    project = shutil.copytree(NEAREST, tmp_path / "nearest")
    assert "Installing" in server.krt("deploy", name, project).stderr
    reply = server.client.invoke(name, PARIS)
    assert reply["city"] == "Oslo"
    assert server.client.invoke(name, PARIS) == reply

    with (project / "atlas/cities.csv").open("a") as cities:
        cities.write("Paris,48.86,2.35\n")
    assert "Installing" not in server.krt("deploy", name, project).stderr
    assert server.client.invoke(name, PARIS)["city"] == "Paris"


def test_a_deploy_shows_the_resolvers_message(server, name, tmp_path):
    files = {"main.py": "def handler(event): ...", "requirements.txt": "numpy<1\nnumpy>2"}
    done = server.krt("deploy", name, write_files(tmp_path, files), check=False)
    server.client.delete(name)
    assert done.returncode == 1
    assert "No solution found" in done.stderr


@pytest.mark.filterwarnings("ignore:There is no isolation")
def test_a_sandbox_has_its_requirements_in_code_and_in_commands(server):
    with Sandbox.create(requirements=["idna"], client=server.client) as sandbox:
        assert sandbox.run_code("import idna; idna.encode('é')").value == "b'xn--9ca'"
        assert sandbox.run("python -c 'import idna'").ok
        assert not sandbox.run("python -c 'import warmrun'").ok
