"""Any project is read, or is refused with one of our own errors."""

import base64
import gzip
import io
import json
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

import pytest
from hypothesis import example
from hypothesis import strategies as st
from packaging.requirements import Requirement

from tests.support.projects import write_files
from tests.support.strategies import for_any, json_values, made_of
from warmrun.formats.dependencies.requirements import (
    find_requirements,
    required_pythons,
    unread_files,
)
from warmrun.formats.dependencies.wheels import named_packages
from warmrun.formats.git import empty_submodules
from warmrun.runtimed.failure import Failure
from warmrun.runtimed.source.archives import unpack
from warmrun.runtimed.source.folder import Folder
from warmrun.sdk.packaging.archives import pack
from warmrun.sdk.packaging.folders import Selection
from warmrun.sdk.packaging.needs import imported_by, named_but_left_out
from warmrun.sdk.packaging.signatures import warnings_about
from warmrun.sdk.packaging.web_apps import apps_in
from warmrun_api.errors import InvalidRequest

LONG = "x" * 300
PLACES = ["", ".", "..", "lib", "*", "**x", "/", "a @ ./lib", "file:%00", "\0", LONG]
TOML_FIELDS = [
    "project",
    "project.dependencies",
    "project.dynamic",
    "project.optional-dependencies",
    "tool.poetry.dependencies.a.path",
    "tool.uv.index",
    "tool.uv.find-links",
    "tool.uv.sources.a.path",
    "tool.uv.sources.a.workspace",
    "tool.uv.workspace.members",
]
STATEMENTS = [
    "import warmrun, flask\n",
    "from warmrun import tool\n",
    "from . import lib\n",
    "from ...lib.a import *\n",
    "from main import handler\n",
    f"import {LONG}\n",
    "__import__('')\n",
    "__import__('a\\0')\n",
    "@tool(name=1)\n",
    "@warmrun.tool\n",
    "def handler(a: 'A', b): ...\n",
    "class A(A, BaseModel): ...\n",
    "app = flask.Flask()\n",
    "open('.env'), '**/*', 'data/**/', 'a/**/.'\n",
    f"open('{'é' * 200}')\n",
    "(\n",
]
FILES = st.dictionaries(
    st.sampled_from(["a", "b/c", "b/d e", "\u00e9", "y" * 200]), st.binary(max_size=20), max_size=3
)


@contextmanager
def project(files):
    with tempfile.TemporaryDirectory() as folder:
        yield write_files(Path(folder).resolve(), files)


def files_in(root):
    files = filter(Path.is_file, root.rglob("*"))
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}


def read_dependencies(files):
    with project({"lib/setup.py": "", "main.py": ""} | files) as root, suppress(InvalidRequest):
        main = root / "main.py"
        found = find_requirements(root, main, {})
        assert all(unread_files(root, main, found)) and all(required_pythons(root, main).values())
        if found:
            assert all(path.is_relative_to(root) for path in found.inputs.paths)
            assert found.inputs.digest() == find_requirements(root, main, {}).inputs.digest()
            assert not any(Requirement(line).url for line in named_packages(found))


@for_any(made_of("-r ", "-e ", "-f ", "requirements.txt", "a==1", "${A}", *"\n\\#;[", *PLACES))
def test_any_requirements_file_reads_only_inside_the_project(text):
    read_dependencies({"requirements.txt": text.encode()})


@for_any(
    st.sampled_from(TOML_FIELDS),
    st.sampled_from(PLACES) | st.lists(st.sampled_from(PLACES), max_size=2) | json_values("a"),
    st.booleans(),
)
@example("tool.uv.workspace.members", ["**x", LONG], False)
def test_any_project_table_reads_only_inside_the_project(field, value, in_script):
    lines = [f"{field} = {json.dumps(value).replace(': ', ' = ')}"]
    if in_script:
        lines = ["/// script", 'dependencies = ["a"]', *lines, "///"]
        read_dependencies({"main.py": "".join(f"# {line}\n" for line in lines)})
    else:
        lines += [] if field in TOML_FIELDS[:2] else ['project.dependencies = ["a"]']
        read_dependencies({"pyproject.toml": "\n".join(lines)})


@for_any(made_of("path = ", "\n", '"', *PLACES, most=4))
@example("\0")
@example(LONG)
def test_any_list_of_submodules_gives_warnings_at_most(text):
    with project({".gitmodules": f"path = {text}".encode()}) as root:
        assert all("is empty" in warning for warning in empty_submodules(root))


@pytest.mark.filterwarnings("ignore:Possible nested set")
@for_any(made_of("a", "b", ".env", "**", "[z-a]", *"*!/\\[]# \n"))
@example("[z-a]")
def test_no_gitignore_brings_back_a_secret_or_loses_a_file_without_a_reason(text):
    with project({".gitignore": text.encode(), ".env": "", "a": "", "b/a": ""}) as root:
        selection = Selection(root)
        vars(selection)["_tracked"] = {}  # Asking Git would take most of the test's time.
        selection.add(root)
        assert root / ".env" not in selection.files
        for file in (root / "a", root / "b/a"):
            assert (file in selection.files) != bool(selection.why_left_out(file))


@for_any(made_of(*STATEMENTS, most=5))
@example("".join(STATEMENTS[:-1]))
def test_any_python_file_is_read_without_an_error(code):
    with project({"main.py": code, "lib.py": code, ".env": ""}) as root:
        selection = Selection(root)
        selection.add(root)
        scripts = imported_by(root / "main.py", root)
        assert scripts.keys() <= selection.files
        assert all(".env" in warning for warning in named_but_left_out(scripts, selection))
        assert all(warnings_about("shop", "main.handler", list(scripts.values())))
        assert all(app.name == "app" for app in apps_in(list(scripts.values())))


def packed(files):
    with project(files) as root:
        return base64.b64decode(pack(root, {name: root / name for name in files}))


@for_any(FILES)
def test_a_folder_is_unpacked_as_it_was_packed(files):
    with project({}) as root:
        unpack([io.BytesIO(packed(files))], Folder(root), PurePosixPath("source"))
        assert files_in(root / "source") == files


TAR = gzip.decompress(packed({"b/c": b"data", "y" * 200: b"more"}))


@for_any(st.integers(0, 3000), st.binary(max_size=8), st.booleans())
@example(0, b"../", True)
def test_a_damaged_archive_is_refused_or_stays_in_its_folder(place, damage, mend_checksum):
    tar = bytearray(TAR[:place] + damage + TAR[place + len(damage) :])
    if mend_checksum:
        block = place - place % 512
        tar[block + 148 : block + 156] = b" " * 8
        tar[block + 148 : block + 155] = b"%06o\0" % sum(tar[block : block + 512])
    with project({}) as root:
        with suppress(Failure):
            unpack([io.BytesIO(gzip.compress(tar))], Folder(root), PurePosixPath("source"))
        assert {path.name for path in root.iterdir()} <= {"source"}
