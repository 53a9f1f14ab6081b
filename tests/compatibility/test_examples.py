"""A release's examples, unchanged, on today's code."""

import pytest

from tests.local import test_extending

GREETED = {"name": "Ada"}, {"greeting": "Hello, Ada!"}
CALLS = {
    "hello.py": GREETED,
    "hello.sh": GREETED,
    "countdown.py": ({"from": 1, "pause": 0}, [{"left": 1}, "liftoff"]),
}
OTHERS = {"nearest", "primes.py", "first_call.py", "agent.py", "runtime_server.py"}


def test_every_example_is_run_here(release):
    assert {path.name for path in release.examples.glob("[!_]*")} <= CALLS.keys() | OTHERS


@pytest.mark.parametrize("example", CALLS)
def test_a_handler(release, server, name, example):
    event, output = CALLS[example]
    server.client.deploy(name, release.examples / example)
    assert server.client.invoke(name, event) == output


def test_a_folder_with_a_requirement(release, server, name):
    server.client.deploy(name, release.examples / "nearest")
    assert server.client.invoke(name, {"latitude": 48.9, "longitude": 2.4})["city"] == "Oslo"


def test_a_task(release, server):
    result = server.client.run(release.examples / "primes.py", ["10"])
    assert (result.stdout, result.outputs) == ("2\n3\n5\n7\n", {"count": "4"})


def test_first_call(release, today, server, run, tmp_path):
    env = server.env | {"KRT_HOME": str(tmp_path)}
    assert "Hello, Ada!" in run(today / "python", release.examples / "first_call.py", env=env)


def test_the_agent(release, today, server, run):
    printed = run(today / "python", release.examples / "agent.py", env=server.env)
    assert printed.endswith("\nSolved.\n")


async def test_the_runtime_server(release, tmp_path, sqlite_store, monkeypatch):
    monkeypatch.setattr(test_extending, "PROJECT", release.source)
    await test_extending.test_a_runtime_server_of_ones_own(tmp_path, sqlite_store)
