"""Programs that were written against a release, on today's server."""

import json
import os
from pathlib import Path

import pytest

from tests.compatibility.releases import MissingHistory, Release
from tests.support.projects import commit_all, write_files

PROGRAMS = Path(__file__).with_name("programs")


@pytest.mark.parametrize("client", ["the release's", "today's"])
@pytest.mark.parametrize(
    ("interpreter", "program"), [("python", "uses_sdk.py"), ("bash", "uses_krt.sh")]
)
def test_a_program_works(release, today, server, run, name, tmp_path, client, interpreter, program):
    programs = today if client == "today's" else release.bin
    env = server.env | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    run(interpreter, PROGRAMS / program, release.examples, name, env=env, cwd=tmp_path)


def test_no_public_name_parameter_flag_or_package_is_gone(release, today, run):
    promised, offered = (
        set(json.loads(run(programs / "python", PROGRAMS / "interface.py")))
        for programs in (release.bin, today)
    )
    assert {
        "warmrun.Client.deploy takes env_file=",
        "warmrun_api.models.RunStatus.phase",
        "krt invoke --raw",
        "installs httpx",
    } <= promised
    assert sorted(promised - offered) == []


def test_a_release_runs_its_own_code(release, run):
    found = run(release.bin / "python", "-c", "import warmrun; print(warmrun.__file__)")
    assert Path(found).is_relative_to(release.source)


def test_a_shallow_clone_is_told_what_to_do(run, tmp_path):
    first = commit_all(write_files(tmp_path / "whole", {"a": "1"}))
    commit_all(write_files(tmp_path / "whole", {"a": "2"}))
    run("git", "clone", "--depth=1", (tmp_path / "whole").as_uri(), tmp_path / "shallow")
    release = Release(first, tmp_path / "shallow")
    with pytest.raises(MissingHistory, match="git fetch --unshallow"):
        release.source.exists()
    run("git", "fetch", "--unshallow", cwd=tmp_path / "shallow")
    assert (release.source / "a").read_text() == "1"
