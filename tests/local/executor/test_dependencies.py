import asyncio
import subprocess
import sys
import zipfile

import pytest
from uv import find_uv_bin

from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

APP = "import greeting\nhandler = lambda event: greeting.VERSION"
METADATA = '# /// script\n# dependencies = ["greeting==1"]\n# ///\n'


def build_wheel(folder, version, code=None):
    folder.mkdir(exist_ok=True)
    info, file = f"greeting-{version}.dist-info", folder / f"greeting-{version}-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as wheel:
        wheel.writestr("greeting.py", code or f"VERSION = {version}")
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: greeting\nVersion: {version}\n"
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")
    return file


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """The server's only index."""
    for version in (1, 2):
        build_wheel(tmp_path / "wheels", version)
    config = tmp_path / "uv.toml"
    config.write_text(f'no-index = true\nfind-links = ["{tmp_path / "wheels"}"]')
    monkeypatch.setenv("UV_CONFIG_FILE", str(config))


@pytest.mark.parametrize(
    "source",
    [
        {"requirements.txt": "-r base.txt # all", "base.txt": "greeting==1\r\n".encode("utf-16")},
        {"pyproject.toml": '[project]\nname="a"\nversion="1"\ndependencies=["greeting<2"]'},
        {"app.py": METADATA + APP, "requirements.txt": "greeting==2"},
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


async def test_a_lock_file_pins_versions(python, wheels, tmp_path):
    project = '[project]\nname="a"\nversion="1"\ndependencies=["greeting"]'
    workload = python.workload({"app.py": APP, "pyproject.toml": project})
    subprocess.run(
        [find_uv_bin(), "lock", "-q", "-p", sys.executable], cwd=workload.working_dir, check=True
    )
    build_wheel(tmp_path / "wheels", 3)
    assert await (await python.register(workload))() == 2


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
