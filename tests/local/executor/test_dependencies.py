import asyncio
import platform
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support.packages import build_wheel, only_index, package, project
from tests.support.projects import commit_all, write_files
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

APP = "import greeting\nhandler = lambda event: greeting.VERSION"
METADATA = '# /// script\n# dependencies = ["greeting==1"]\n# ///\n'
POETRY = "[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\n"
LOCK = '[[package]]\nname = "greeting"\nversion = "1"'


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    return only_index(tmp_path, monkeypatch)


@pytest.mark.parametrize(
    "source",
    [
        {"requirements.txt": "-r base.txt # all", "base.txt": "greeting==1\r\n".encode("utf-16")},
        {"pyproject.toml": '[project]\nname="a"\nversion="1"\ndependencies=["greeting<2"]'},
        {"app.py": METADATA + APP, "requirements.txt": "greeting==2"},
        {"pyproject.toml": f'{POETRY}greeting = "^1"'},
        {"pyproject.toml": f'{POETRY}greeting = "*"', "poetry.lock": LOCK},
        {"pyproject.toml": project("greeting"), "pdm.lock": LOCK},
    ],
)
async def test_dependencies_are_installed(python, wheels, source):
    assert await (await python.deploy({"app.py": APP} | source))() == 1


async def test_an_environment_is_cached_by_content_and_apart_from_the_servers(serve, wheels):
    python, steps = await serve(), []

    async def deploy(server, requirements, app=APP):
        source = {"app.py": app, "requirements.txt": requirements}
        return await (await server.deploy(source, progress=steps.append))()

    assert await asyncio.gather(*(deploy(python, "greeting==1") for _ in range(2))) == [1, 1]
    assert await deploy(await serve(), "# after a restart\ngreeting==1\n", f"{APP} + 10") == 11
    assert steps == ["Installing the dependencies in requirements.txt"]
    assert await deploy(python, "greeting==2") == 2
    with pytest.raises(InvalidRequest, match="No module named 'pydantic'"):
        await deploy(python, "greeting==2", "import pydantic")


def locked(workload, *options):
    command = [find_uv_bin(), "lock", "-q", "-p", sys.executable, *options]
    subprocess.run(command, cwd=workload.working_dir, check=True)
    return workload


async def test_a_lock_file_pins_versions_and_installs_no_group(python, wheels):
    groups = '[dependency-groups]\nlint = ["linter"]\n[tool.uv]\ndefault-groups = ["lint"]'
    build_wheel(wheels, 1, name="linter")
    source = {
        "app.py": f"{APP}\nimport importlib.util\nassert not importlib.util.find_spec('linter')",
        "pyproject.toml": project("greeting>=1", more=groups),
    }
    workload = locked(python.workload(source), "--resolution=lowest-direct")
    assert await (await python.register(workload))() == 1


async def test_a_lock_for_another_python_still_pins_and_both_are_named(python, wheels):
    more = 'requires-python = ">=3.11"'
    source = {"app.py": APP, "pyproject.toml": project("greeting", more=more)}
    workload = locked(python.workload(source))
    for file in (workload.working_dir / name for name in ("pyproject.toml", "uv.lock")):
        file.write_text(file.read_text().replace(">=3.11", ">=3.99"))
    build_wheel(wheels, 3)
    assert await (await python.register(workload))() == 2
    warning = (await python.messages(workload.run_uid))[0]
    assert f"requires Python >=3.99, but this runs on {platform.python_version()}" in warning


async def test_poetrys_python_is_compared_too(python):
    for wanted, warnings in (("^3.99", 1), ("^3.9", 0)):
        source = {
            "app.py": "def handler(event): ...",
            "pyproject.toml": f'{POETRY}python = "{wanted}"',
        }
        assert len(await (await python.deploy(source)).logs()) == warnings


async def test_an_edited_workspace_member_is_installed_again(python, wheels):
    more = "[tool.uv.sources]\ngreeting.workspace = true\n[tool.uv.workspace]\nmembers = ['lib/*']"
    for value in (5, 6):
        source = {"app.py": APP, "pyproject.toml": project("greeting", more=more)}
        workload = python.workload(source | package("lib/greeting", f"VERSION = {value}"))
        assert await (await python.register(locked(workload)))() == value


async def test_a_git_branch_is_fetched_for_each_run(python, wheels, tmp_path):
    source = {"app.py": APP, "requirements.txt": f"git+file://{tmp_path}/origin@main"}
    for value in (5, 6):
        commit_all(write_files(tmp_path, package("origin", f"VERSION = {value}")) / "origin")
        assert await (await python.deploy(source))() == value


async def test_requirements_beside_a_nested_handler_are_installed(python, wheels):
    source = {"hello/app.py": APP, "hello/requirements.txt": "greeting==1"}
    assert await (await python.deploy(source, handler="hello.app.handler"))() == 1


async def test_a_failed_load_names_the_file_that_was_not_read(python):
    with pytest.raises(InvalidRequest, match=r"(?s)Pipfile is not read.*pipenv.*'greeting'"):
        await python.deploy({"app.py": APP, "Pipfile": '[packages]\ngreeting = "*"'})


async def test_a_wheel_in_the_source_counts_as_content(python, wheels, tmp_path):
    for value in (5, 6):
        wheel = build_wheel(tmp_path / "own", 1, f"VERSION = {value}")
        path = f"./vendor/{wheel.name}"
        source = {"app.py": APP, "requirements.txt": path, path: wheel.read_bytes()}
        assert await (await python.deploy(source))() == value


async def test_a_failure_shows_the_resolvers_message_and_is_not_cached(python, wheels, tmp_path):
    source = {"app.py": APP, "requirements.txt": "greeting==3"}
    with pytest.raises(InvalidRequest, match=r"(?s)No solution found.*greeting==3"):
        await python.deploy(source)
    build_wheel(tmp_path / "wheels", 3)
    assert await (await python.deploy(source))() == 3


async def test_a_malformed_project_file_is_named(python):
    for text, named in {"[project": "pyproject.toml are not TOML", "project = 1": "table"}.items():
        with pytest.raises(InvalidRequest, match=named):
            await python.deploy({"app.py": APP, "pyproject.toml": text})


async def test_a_task_gets_its_dependencies(python, wheels):
    status = await python.run_task(f"{METADATA}import greeting; print(greeting.VERSION)")
    assert status.stdout == "1\n"


async def test_only_unused_environments_are_removed(python, wheels, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNUSED_ENVIRONMENTS", 0)

    async def deploy(requirement):
        return await python.deploy({"app.py": APP, "requirements.txt": requirement}, {})

    kept = await deploy("greeting==1")
    await (await deploy("greeting==2")).unregister()
    await deploy("greeting")
    assert len(list((tmp_path / "data" / "environments").iterdir())) == 2
    assert await kept() == 1


async def test_a_functions_home_outlives_a_redeploy(python):
    source = """
        import os, pathlib
        def handler(event):
            model = pathlib.Path(os.environ["XDG_CACHE_HOME"], "model")
            assert model.is_relative_to(pathlib.Path.home())
            cached = model.exists()
            model.touch()
            return cached
    """
    for name, cached in (("a", False), ("a", True), ("b", False)):
        function = await python.deploy(source, function_name=name)
        assert await function() is cached
        await function.unregister()


async def test_a_package_with_a_data_file_and_numpy(python):
    function = await python.deploy(
        {
            "requirements.txt": "numpy",
            "stats/__init__.py": "",
            "stats/data": "1\n2\n6\n",
            "stats/api.py": "from numpy import *\nhandler = lambda _: mean(loadtxt('stats/data'))",
        },
        handler="stats.api.handler",
    )
    assert await function() == 3
