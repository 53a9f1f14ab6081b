"""Tools in an environment of their own, which has pydantic whether or not it asks for it."""

import json

import pydantic
import pytest

from tests.support.projects import write_files
from warmrun_api.errors import InvalidInput

TOOLS = """
import datetime, importlib.metadata
import pydantic, warmrun

class Visit(pydantic.BaseModel):
    day: datetime.date

@warmrun.tool
def book(visit: Visit, context: warmrun.Context, json: int = 1) -> Visit:
    assert isinstance(context, warmrun.Context)
    return Visit(day=visit.day + datetime.timedelta(json))

@warmrun.tool
def version(of: str) -> str:
    return importlib.metadata.version(of)
"""


@pytest.mark.parametrize(
    ("package", "version"),
    [("pydantic", "1.10.22"), ("pydantic", "2.5.3"), ("typing-extensions", "4.7.1")],
)
def test_the_users_own_versions_win(server, name, tmp_path, package, version):
    files = {"tools.py": TOOLS, "requirements.txt": f"{package}=={version}"}
    client = server.client
    client.deploy(name, write_files(tmp_path, files))
    assert client.invoke(name, {"of": package}, tool="version") == version
    visit = {"visit": {"day": "2030-01-01"}, "json": 2}
    assert client.invoke(name, visit, tool="book") == {"day": "2030-01-03"}
    with pytest.raises(InvalidInput, match=r"visit\.day: .*; extra: "):
        client.invoke(name, {"visit": {"day": "soon"}, "extra": 1}, tool="book")
    assert list(client.tools(name)[0]["inputSchema"]["properties"]) == ["visit", "json"]


def test_a_local_call_has_its_own_environment(server, tmp_path):
    write_files(tmp_path, {"tools.py": TOOLS, "requirements.txt": "six==1.15.0"})
    for package, version, installs in [
        ("six", "1.15.0", True),
        ("pydantic", pydantic.VERSION, False),
    ]:
        event = json.dumps({"of": package})
        done = server.krt("invoke", "--local", tmp_path, "--tool=version", event)
        assert (json.loads(done.stdout), "Installing" in done.stderr) == (version, installs)
