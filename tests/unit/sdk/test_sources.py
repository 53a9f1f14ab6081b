import base64
import io
import os
import random
import re
import subprocess
import tarfile

import pytest

from tests.support.projects import commit_all, write_files
from warmrun.formats.git import without_repository
from warmrun.sdk.packaging import archives
from warmrun.sdk.packaging.sources import load
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, RequestTooLarge

HANDLER = "def handler(event): ...\n"
URL = "https://git.invalid/team/functions"


def entries(code):
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(code.source["archive"]))) as archive:
        return {entry.name: entry for entry in archive}


def test_a_folder_leaves_out_what_is_ignored_private_or_installed(tmp_path, monkeypatch):
    kept = ["main.py", "data/keep.log", "data/table.csv", "env/settings.py"]
    left = [".env", "data/.env.local", "prod.env", "keys.txt", "a.log", "build/x", "data/own"]
    left += ["py311/pyvenv.cfg", "py311/lib/x.py", "__pycache__/x.pyc", ".git/HEAD", "state/token"]
    ignores = {
        ".gitignore": b"\xef\xbb\xbf*.log\r\nbuild/\r\n!.env\r\nbad\\\r\n!\r\n",
        "data/.gitignore": "!keep.log\n/own",
    }
    write_files(tmp_path, dict.fromkeys(kept + left, "") | ignores)
    monkeypatch.setenv("KRT_HOME", str(tmp_path / "state"))
    assert set(entries(load(tmp_path, env_file=tmp_path / "keys.txt"))) == {*kept, *ignores}


@pytest.mark.parametrize(
    ("ignored", "names"), [("*.log", ["main.py"]), ("app/", ["a.log", "main.py"])]
)
def test_the_repository_around_a_folder_counts_unless_it_ignores_the_folder(
    tmp_path, ignored, names
):
    write_files(
        tmp_path, {".git/HEAD": "", ".gitignore": ignored, "app/main.py": "", "app/a.log": ""}
    )
    assert list(entries(load(tmp_path / "app"))) == names


def test_the_same_content_packs_to_the_same_text(tmp_path):
    files = {"main.py": HANDLER, "tool": "#!/bin/sh\n"}
    first, second = write_files(tmp_path / "a", files), write_files(tmp_path / "b", files)
    os.utime(second / "main.py", (1, 1))
    (first / "tool").chmod(0o700)
    (second / "tool").chmod(0o775)
    assert load(first).source == load(second).source
    assert entries(load(first))["tool"].mode == 0o755


def test_a_link_is_kept_only_if_it_stays_inside(tmp_path):
    app = write_files(tmp_path / "app", {"lib/util.py": ""})
    (app / "util.py").symlink_to(app / "lib/util.py")
    assert entries(load(app))["util.py"].linkname == "lib/util.py"
    (app / "outside").symlink_to(tmp_path)
    with pytest.raises(InvalidRequest, match="outside the folder"):
        load(app)


def test_a_folder_that_is_too_large_names_its_largest_files(tmp_path):
    noise = random.Random(0).randbytes(archives.PACKED_BYTES)
    write_files(tmp_path, {"main.py": HANDLER, "model.bin": noise})
    with pytest.raises(RequestTooLarge, match=r"(?s)model\.bin.*main\.py.*\.gitignore.*Git URL"):
        load(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_travels_inline_under_a_name_that_can_be_imported(tmp_path, encoding):
    write_files(tmp_path, {"app.v2.py": HANDLER.encode(encoding)})
    assert load(tmp_path / "app.v2.py").source == {"inline": HANDLER, "inlinePath": "app_v2.py"}


@pytest.mark.parametrize(
    "content", [b"# coding: latin-1\n# \xe9\n", b"#" * (limits.INLINE_SOURCE_CHARS + 1)], ids=len
)
def test_a_file_that_cannot_be_inline_is_packed(tmp_path, content):
    write_files(tmp_path, {"app.py": content})
    assert entries(load(tmp_path / "app.py"))["app.py"].size == len(content)


def test_a_file_brings_the_neighbours_that_it_imports(tmp_path):
    files = {
        "app.py": "import json\nfrom . import util",
        "util.py": "from kit.a import b\nimport app",
    }
    files |= {"kit/__init__.py": "", "kit/table.csv": ""}
    write_files(tmp_path, files | {"other.py": ""})
    assert set(entries(load(tmp_path / "app.py"))) == set(files)


def test_a_git_source_is_pinned_to_its_commit(tmp_path, monkeypatch):
    settings = {"COUNT": "1", "KEY_0": f"url.{tmp_path}.insteadOf", "VALUE_0": URL}
    for name, value in settings.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    first = commit_all(write_files(tmp_path, {"old.py": HANDLER}))
    second = commit_all(write_files(tmp_path, {"new.py": HANDLER}))
    assert load(URL).source == {"repoURL": URL, "commitSHA": second}
    assert [script.module for script in load(URL, ref=first).scripts] == ["old"]
    unknown = load(URL, ref="elsewhere")
    assert unknown.source["commitSHA"] == "elsewhere"
    assert "git fetch failed" in unknown.unread


def test_what_cannot_be_a_source_says_why(tmp_path):
    with pytest.raises(InvalidRequest, match="is empty"):
        load(tmp_path)
    with pytest.raises(InvalidRequest, match=r"gone\.py: No such file"):
        load(tmp_path / "gone.py")
    with pytest.raises(InvalidRequest, match="--runtime"):
        load(write_files(tmp_path, {"app.rb": ""}) / "app.rb")
    for scheme in ("http", "git", "file", "git+https", "htps"):
        with pytest.raises(InvalidRequest, match="starts with https://"):
            load(f"{scheme}://git.invalid/plain")


def from_main(folder):
    return load(folder, choose_main=lambda root, _: root / "main.py")


def test_a_hooks_variables_do_not_lead_git_to_the_users_repository(tmp_path, monkeypatch):
    commit = commit_all(write_files(tmp_path / "origin", {"main.py": HANDLER}))
    commit_all(own := write_files(tmp_path / "own", {"notes": ""}))

    def contents():
        return {file: file.read_bytes() for file in own.rglob("*") if file.is_file()}

    before = contents()
    hook = {"DIR": own / ".git", "WORK_TREE": own, "INDEX_FILE": own / ".git/index"}
    hook |= {"CONFIG_COUNT": 1, "CONFIG_VALUE_0": URL}
    for name, value in (hook | {"CONFIG_KEY_0": f"url.{tmp_path}/origin.insteadOf"}).items():
        monkeypatch.setenv(f"GIT_{name}", str(value))
    assert load(URL).source["commitSHA"] == commit
    assert contents() == before


def test_every_variable_that_git_ties_to_a_repository_is_dropped():
    names = subprocess.check_output(["git", "rev-parse", "--local-env-vars"], text=True).split()
    assert set(without_repository(dict.fromkeys(names, ""))) <= {
        "GIT_CONFIG_COUNT",
        "GIT_CONFIG_PARAMETERS",
    }


def test_what_git_holds_is_sent_though_a_rule_names_it(tmp_path):
    commit_all(write_files(tmp_path, {"main.py": HANDLER, "data/model.pkl": "", ".env": ""}))
    write_files(tmp_path, {".gitignore": "data/\n.env", "data/scratch.pkl": ""})
    assert set(entries(load(tmp_path))) == {".gitignore", "main.py", "data/model.pkl"}


def test_what_is_imported_or_installed_is_sent_though_it_is_ignored(tmp_path):
    needed = {
        "main.py": "from lib.tools import a\nimport importlib\nimportlib.import_module('api_pb2')",
        "lib/__init__.py": "",
        "lib/tools.py": "from ._version import b",
        "lib/_version.py": "",
        "api_pb2.py": "",
        "requirements.txt": "./dist/own-1-py3-none-any.whl",
        "dist/own-1-py3-none-any.whl": "",
        ".gitignore": "lib/\ndist/\n*_pb2.py\nlocal.py",
    }
    code = from_main(write_files(tmp_path, needed | {"local.py": "", "dist/old.whl": ""}))
    assert set(entries(code)) == set(needed)
    assert "api_pb2.py is ignored, but is sent since the code needs it." in code.warnings


def test_a_file_that_is_left_out_is_named_with_the_rule(tmp_path):
    files = {"main.py": "open('model.pkl')", ".gitignore": "# Big\n\n*.pkl\nout/"}
    code = from_main(write_files(tmp_path, files | {"model.pkl": "", "out/a.csv": ""}))
    [warning] = code.warnings
    assert re.search(r"main\.py names model\.pkl.*\.gitignore has \*\.pkl", warning)
    [cause] = code.explain("FileNotFoundError: '/workspace/1234/out/a.csv'")
    assert re.search(r"out/a\.csv.*\.gitignore has out/", cause)
    assert code.explain("No such file: 'other.csv', in main.py") == []


@pytest.mark.parametrize(
    ("name", "missed"),
    [
        ("data/*.csv", ["data/a.csv"]),
        ("**/*.csv", ["data/a.csv"]),
        ("models", ["models"]),
        ("models/*.bin", ["models"]),
        ("*.txt", []),
        ("*", []),
        ("venv", []),
    ],
)
def test_a_pattern_or_folder_that_would_come_up_empty_is_named(tmp_path, name, missed):
    files = {"main.py": f"find({name!r})", ".gitignore": "*.csv\nmodels/"}
    files |= dict.fromkeys(["data/a.csv", "data/b.csv", "data/c.txt", "models/m.bin", "venv/a"], "")
    warnings = from_main(write_files(tmp_path, files)).warnings
    assert re.findall(r"main\.py names (\S+),", str(warnings)) == missed


def test_a_file_alone_tells_of_what_stays_behind(tmp_path):
    files = {"main.py": "import six\nopen('a.csv')", "a.csv": "", "requirements.txt": "six"}
    data, packages = load(write_files(tmp_path, files) / "main.py").warnings
    assert re.search(r"a\.csv.*Deploy its folder", data)
    assert re.search(r"requirements\.txt.*Deploy its folder", packages)


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({".gitmodules": '[submodule "a"]\n\tpath = lib/a'}, "submodule lib/a is empty"),
        (
            {".gitattributes": "", "a.bin": "version https://git-lfs.github.com/spec/v1\n"},
            "only pointers for a.bin",
        ),
        ({"requirements.txt": "-e ../common"}, "../common is outside the folder"),
    ],
)
def test_what_a_folder_lacks_is_named(tmp_path, files, named):
    [warning] = from_main(write_files(tmp_path, files | {"main.py": HANDLER})).warnings
    assert named in warning


@pytest.mark.parametrize("heading", ["[project.optional-dependencies]", "[dependency-groups]"])
def test_a_project_with_only_optional_packages_is_told_what_to_do(tmp_path, heading):
    optional = f'{heading}\nweb = ["six"]\n'
    write_files(tmp_path, {"main.py": HANDLER, "pyproject.toml": optional})
    [warning] = from_main(tmp_path).warnings
    assert heading in warning and "`dependencies` under [project]" in warning
    write_files(tmp_path, {"pyproject.toml": f'[project]\ndependencies = ["idna"]\n{optional}'})
    assert from_main(tmp_path).warnings == []
