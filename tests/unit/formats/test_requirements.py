import pytest

from tests.support.packages import package, project
from tests.support.projects import write_files
from warmrun.formats.dependencies.requirements import (
    find_requirements,
    required_pythons,
    unread_files,
)
from warmrun_api.errors import InvalidRequest

COMMIT = "a" * 40
WORKSPACE = "[tool.uv.workspace]\nmembers = ['lib/*']\n[tool.uv.sources]\na.workspace = true"
A = package("lib/a", "", name="a")


def found(folder, files, main="main.py", env=None):
    write_files(folder, {main: ""} | files)
    return find_requirements(folder, folder / main, env or {})


def sourced(source):
    return {"pyproject.toml": project("a", more=f"[tool.uv.sources]\na = {source}")}


@pytest.mark.parametrize(
    ("files", "edited"),
    [
        (A | {"pyproject.toml": project("a", more=WORKSPACE)}, "lib/a/a.py"),
        (A | sourced("{path = 'lib/a', editable = true}"), "lib/a/a.py"),
        ({"common/a.py": ""} | sourced("[{path = 'common'}]"), "common/a.py"),
        (A | {"pyproject.toml": project("a @ file:///${PROJECT_ROOT}/lib/a")}, "lib/a/a.py"),
        (A | {"pyproject.toml": "[tool.poetry.dependencies]\na.path = 'lib/a'"}, "lib/a/a.py"),
        ({"requirements.txt": "-e common[x]", "common/a.py": ""}, "common/a.py"),
        ({"requirements.txt": "./my lib ; os_name != 'nt'", "my lib/a.py": ""}, "my lib/a.py"),
        ({"requirements.txt": "a-1.whl \\\n --hash=sha256:0", "a-1.whl": ""}, "a-1.whl"),
        ({"requirements.txt": "-f wheels\na", "wheels/a-1.whl": ""}, "wheels/a-2.whl"),
        ({"requirements.txt": "-rx/a.txt", "x/a.txt": "-c b.txt", "x/b.txt": ""}, "x/b.txt"),
        ({"requirements.txt": "a", "uv.toml": "find-links = ['w']", "w/a.whl": ""}, "w/a.whl"),
        (
            {"requirements.txt": "./b"}
            | A
            | package("b", "", "a", name="b", more="[tool.uv.sources]\na.path = '../lib/a'"),
            "lib/a/a.py",
        ),
        (
            {"pyproject.toml": "project.dynamic = ['dependencies']\nfile = 'a.in'", "a.in": "a"},
            "a.in",
        ),
    ],
)
def test_all_that_is_installed_counts_and_nothing_else(tmp_path, files, edited):
    first = found(tmp_path / "first", files)
    assert not first.moving
    other_handler = found(tmp_path / "second", files | {"main.py": "changed = 1"})
    assert other_handler.inputs.digest() == first.inputs.digest()
    assert found(tmp_path / "third", files | {edited: "b"}).inputs.digest() != first.inputs.digest()


def test_a_variable_in_a_list_counts_by_its_value(tmp_path):
    files = {"requirements.txt": "a==${V}"}
    assert len({found(tmp_path, files, env={"V": value}).inputs.digest() for value in "12"}) == 2


@pytest.mark.parametrize(
    ("files", "moving"),
    [
        ({"requirements.txt": "a @ git+ssh://git@example.com/a@main"}, True),
        ({"requirements.txt": "-e git+https://example.com/a#egg=a"}, True),
        ({"requirements.txt": "https://example.com/main.zip"}, True),
        ({"requirements.txt": "-c https://example.com/pins.txt\na"}, True),
        ({"requirements.txt": "/home/me/common"}, True),
        (sourced("{git = 'https://example.com/a', tag = 'v1'}"), True),
        (sourced("{git = 'https://example.com/a'}") | {"uv.lock": ""}, False),
        (sourced(f"{{git = 'https://example.com/a', rev = '{COMMIT}'}}"), False),
        ({"requirements.txt": f"a @ git+https://example.com/a@{COMMIT}"}, False),
        ({"requirements.txt": "-i https://example.com/simple\na>1"}, False),
    ],
)
def test_what_can_change_elsewhere_is_known_to_move(tmp_path, files, moving):
    assert found(tmp_path, files).moving is moving


def test_a_handler_in_a_workspace_member_gets_the_workspaces_lock(tmp_path):
    files = A | {"pyproject.toml": WORKSPACE, "uv.lock": "", "lib/api/pyproject.toml": project("a")}
    requirements = found(tmp_path, files, "lib/api/main.py")
    assert (requirements.name, requirements.directory) == ("uv.lock", tmp_path / "lib/api")
    assert tmp_path / "lib/a" in requirements.inputs.paths


@pytest.mark.parametrize(
    ("files", "unread"),
    [
        ({"Pipfile": "a", "Pipfile.lock": "{}"}, ["Pipfile", "Pipfile.lock"]),
        ({"fn/environment.yml": "a", "setup.py": "setup()"}, ["fn/environment.yml"]),
        ({"setup.cfg": "install_requires = a"}, ["setup.cfg"]),
        ({"requirements/base.txt": "a", "requirements/dev.txt": "b"}, ["requirements/base.txt"]),
        ({"requirements.txt": "a", "fn/requirements.txt": "b"}, ["fn/requirements.txt"]),
        (
            {"requirements.txt": "a", "pyproject.toml": project("a"), "poetry.lock": "a"},
            ["pyproject.toml", "poetry.lock"],
        ),
        (
            {"requirements-docker.txt": "a", "requirements_tests.txt": "a"},
            ["requirements-docker.txt"],
        ),
        (
            {"requirements.txt": "a", "requirements-prod.txt": "b", "constraints.txt": "a<2"},
            ["requirements-prod.txt", "constraints.txt"],
        ),
        ({"requirements.txt": "-c constraints.txt\na", "constraints.txt": "a<2"}, []),
        ({"pyproject.toml": project("a"), "pylock.toml": "a"}, ["pylock.toml"]),
        ({"requirements.txt": "-r fn/requirements.txt", "fn/requirements.txt": "b"}, []),
        ({"requirements.txt": "a", "requirements.in": "a", "pyproject.toml": "[tool.ruff]"}, []),
    ],
)
def test_files_that_have_no_effect_are_named(tmp_path, files, unread):
    used = found(tmp_path, files, "fn/main.py")
    warnings = unread_files(tmp_path, tmp_path / "fn/main.py", used)
    assert [warning.split()[0] for warning in warnings] == unread


@pytest.mark.parametrize(
    ("text", "slip"), [("```toml\n[project]\n```", "fence"), ("[project]\na =\u00a01", "no-break")]
)
def test_a_slip_from_pasting_is_named(tmp_path, text, slip):
    with pytest.raises(InvalidRequest, match=slip):
        found(tmp_path, {"pyproject.toml": text})


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ({".python-version": "3.9.1\n"}, {".python-version": "==3.9.*"}),
        ({"runtime.txt": "python-3.12.4"}, {"runtime.txt": "==3.12.*"}),
        ({".python-version": "system"}, {}),
        (
            {".python-version": "3.13", "pyproject.toml": "project.requires-python = '>=3.9'"},
            {"pyproject.toml": ">=3.9"},
        ),
    ],
)
def test_a_pinned_python_counts_where_none_is_required(tmp_path, files, wanted):
    assert required_pythons(write_files(tmp_path, files), tmp_path / "main.py") == wanted
