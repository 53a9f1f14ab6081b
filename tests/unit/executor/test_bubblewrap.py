"""What cannot be set up on the test machine, and the parser of an isolated Run's requirements."""

import asyncio
import sys
from dataclasses import replace
from itertools import pairwise
from unittest.mock import Mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from warmrun.executor.isolation import bubblewrap, jails
from warmrun.executor.python.interpreter import Interpreter
from warmrun.formats.dependencies import wheels
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest
from warmrun_api.settings import HostSettings

INTERPRETER = Interpreter.at(sys.executable)


def test_macos_is_refused_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(InvalidRequest, match=r"only on Linux.*virtual machine"):
        bubblewrap.Bubblewrap(INTERPRETER, HostSettings(), []).command(tmp_path, None, True)


@pytest.mark.parametrize(("switch", "remedy"), [("1", "apparmor-profiles"), ("0", "sysctl")])
def test_apparmor_is_blamed_only_where_it_restricts(monkeypatch, tmp_path, switch, remedy):
    (tmp_path / "switch").write_text(f"{switch}\n")
    monkeypatch.setattr(bubblewrap, "_APPARMOR_SWITCH", tmp_path / "switch")
    assert remedy in bubblewrap.refusal("bwrap: setting up uid map: Permission denied").detail
    assert remedy not in bubblewrap.refusal("bwrap: execvp prlimit: No such file").detail


def test_a_private_folder_among_the_systems_is_covered(monkeypatch, tmp_path):
    state = tmp_path / "usr/var/state"
    (state / "python/bin").mkdir(parents=True)
    monkeypatch.setattr(bubblewrap, "_SYSTEM", [tmp_path / "usr"])
    interpreter = replace(INTERPRETER, base=str(state / "python/bin/python"))
    words = bubblewrap.Bubblewrap(interpreter, HostSettings(), [state])._system()
    mounts = [pair for pair in pairwise(words) if pair[0][0] == "-" and str(tmp_path) in pair[1]]
    assert mounts == [
        ("--ro-bind", str(tmp_path / "usr")),
        ("--tmpfs", str(state)),
        ("--ro-bind", str(state / "python/bin")),
    ]


PIECES = ["a", "b1", "-", ".", "/", " ", "@", "file:", "-e", "==1", "[x]", ".tar.gz", ".whl", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
@example("a.tar.gz")
@example("a @ file:b1")
def test_what_passes_is_one_package_of_an_index(line):
    try:
        passed = wheels._named(line)
    except InvalidRequest as error:
        assert repr(line) in error.detail
    else:
        assert passed[0].isalnum() and not {"/", "@", "\n"} & set(passed)
        assert not Requirement(passed).name.endswith((".tar.gz", ".whl"))


async def test_a_start_that_takes_too_long_is_killed_and_refused(monkeypatch):
    monkeypatch.setattr(limits, "ISOLATED_START_SECONDS", 0)
    standby = Mock(started=asyncio.Future())
    with pytest.raises(InvalidRequest, match="it took over 0 s"):
        await jails._started(standby)
    standby.kill.assert_called_once()
