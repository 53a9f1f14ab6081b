from pathlib import Path

import pytest

from warmrun.common.home import Connection
from warmrun.sdk.connect.discovery import discover
from warmrun_api.errors import InvalidRequest, Unreachable


@pytest.fixture(autouse=True)
def bare_environment(tmp_path, monkeypatch):
    for name in ("URL", "TOKEN", "CA_FILE", "CONTEXT", "NAMESPACE"):
        monkeypatch.delenv(f"KRT_{name}", raising=False)
    monkeypatch.setenv("KRT_HOME", str(tmp_path))
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))


def test_with_no_server_it_says_how_to_get_one():
    with pytest.raises(Unreachable, match="krt dev"):
        discover()


def test_arguments_win_over_variables_which_win_over_the_local_server(tmp_path, monkeypatch):
    Connection("https://local.invalid", "local", Path("/ca.pem")).save(tmp_path)
    assert discover().local
    monkeypatch.setenv("KRT_URL", "https://named.invalid")
    monkeypatch.setenv("KRT_NAMESPACE", "team")
    named = discover()
    assert (named.server.url, named.server.token, named.namespace) == (
        "https://named.invalid",
        "",
        "team",
    )
    assert discover(url="https://given.invalid").server.url == "https://given.invalid"
    with pytest.raises(InvalidRequest, match="cannot use the context absent"):
        discover(context="absent")


def test_two_servers_at_once_are_refused(monkeypatch):
    monkeypatch.setenv("KRT_URL", "https://named.invalid")
    monkeypatch.setenv("KRT_CONTEXT", "other")
    with pytest.raises(InvalidRequest, match="Drop one"):
        discover()
