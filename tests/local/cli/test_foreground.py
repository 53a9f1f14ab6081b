"""`krt invoke --local`."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.local import KRT

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


@pytest.fixture
def invoke(tmp_path):
    def run(*arguments, typed=""):
        env = os.environ | {"KRT_HOME": str(tmp_path / "home"), "PYTHONBREAKPOINT": ""}
        command = [KRT, "invoke", "--local", *arguments]
        return subprocess.run(command, env=env, input=typed, capture_output=True, text=True)

    return run


def test_a_breakpoint_stops_in_the_users_own_file(invoke, tmp_path):
    (folder := tmp_path / "app").mkdir()
    (folder / "app.py").write_text(
        "import os\n"
        "async def handler(event, context):\n"
        "    breakpoint()\n"
        "    return [event, os.environ['A'], bool(await context.host.user_info())]\n"
    )
    done = invoke(folder, '{"n": 21}', "-e", "A=1", typed="p 2 * event['n']\nc\n")
    assert json.loads(done.stdout) == [{"n": 21}, "1", True]
    assert f"{folder / 'app.py'}(" in done.stderr
    assert "(Pdb) 42" in done.stderr


def test_a_tool_streams(invoke):
    assert invoke(EXAMPLES / "shop.py", "--tool=audit").stdout == '"A1 is paid"\n"B2 is paid"\n'


def test_a_failure_is_told_as_a_server_would_tell_it(invoke, tmp_path):
    (tmp_path / "app.sh").write_bytes(b"handler() {\r\n  echo why >&2; exit 3\r\n}\r\n")
    done = invoke(tmp_path / "app.sh")
    assert (done.returncode, done.stdout) == (1, "")
    assert "why\n" in done.stderr and "exited with code 3" in done.stderr
    assert b"\r\n" in (tmp_path / "app.sh").read_bytes()
