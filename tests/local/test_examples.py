"""Runs docs/examples. The one with dependencies needs a package index, and is in tests/install."""

import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.local import KRT

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


def python(example, *arguments, env):
    command = [sys.executable, EXAMPLES / example, *arguments]
    return subprocess.run(
        command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )


@pytest.mark.parametrize("example", ["hello.py", "hello.sh"])
def test_hello(server, name, example):
    server.client.deploy(name, EXAMPLES / example)
    assert server.client.invoke(name, {"name": "Ada"}) == {"greeting": "Hello, Ada!"}


def test_countdown_prints_an_item_before_the_next_exists(server, name):
    server.client.deploy(name, EXAMPLES / "countdown.py")
    printed = server.krt("invoke", name, '{"from": 2, "pause": 0}').stdout
    assert printed == '{"left": 2}\n{"left": 1}\n"liftoff"\n'
    command = [KRT, "invoke", name, '{"from": 1, "pause": 600}', "--timeout=700"]
    with subprocess.Popen(command, env=server.env, stdout=subprocess.PIPE, text=True) as reader:
        first = reader.stdout.readline()
        reader.terminate()
    assert first == '{"left": 1}\n'


def test_primes(server):
    done = server.krt("run", EXAMPLES / "primes.py", "--", "10")
    assert done.stdout == "2\n3\n5\n7\n"
    assert "output count=4" in done.stderr
    assert server.krt("run", EXAMPLES / "primes.py", check=False).returncode == 2


def test_first_call_starts_a_server_and_ends_if_there_is_no_terminal(server, tmp_path):
    done = python("first_call.py", env=server.env | {"KRT_HOME": str(tmp_path)})
    assert done.returncode == 0, done.stderr
    assert "Hello, Ada!" in done.stdout
    assert not (tmp_path / "connection.json").exists()


def test_first_call_shows_a_request_that_works(server):
    printed = python("first_call.py", env=server.env).stdout
    line = next(line for line in printed.splitlines() if line.lstrip().startswith("curl"))
    words = subprocess.check_output(["bash", "-c", f"printf '%s\\n' {line}"], text=True)
    _, _, ca_file, _, body, url, _, header = words.splitlines()
    assert server.token not in printed
    tls = ssl.create_default_context(cafile=ca_file)
    reply = httpx.post(url, content=body, headers=[header.split(": ")], verify=tls, trust_env=False)
    assert reply.json()["output"] == {"greeting": "Hello, Ada!"}
