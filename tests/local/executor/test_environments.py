"""No Run changes what another imports, and nothing stays in the data folder for ever."""

import os
import shutil
import sysconfig
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.support.packages import only_index
from tests.support.projects import write_files
from tests.support.waiting import async_eventually
from warmrun.executor.python import venvs
from warmrun_api import limits

# Each call runs the statements that it is given, and returns `result`.
EVALUATOR = """
    import importlib.util, os, pathlib, subprocess, sys, sysconfig
    def sh(command): return subprocess.check_output(command, shell=True, text=True)
    def handler(code):
        exec(code, scope := dict(globals()))
        return scope.get("result")
"""
WITH_GREETING = {"app.py": EVALUATOR, "requirements.txt": "greeting==1"}
VERSION = "import greeting; result = greeting.VERSION"


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    return only_index(tmp_path, monkeypatch)


@contextmanager
def serving(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


async def test_a_run_changes_only_its_own_packages(python, wheels):
    steps = []
    editor, remover, witness = [
        await python.deploy(WITH_GREETING, progress=steps.append) for _ in range(3)
    ]
    await editor("open(importlib.util.find_spec('greeting').origin, 'a').write('\\nVERSION = 7')")
    await remover(f"sh('{find_uv_bin()} pip uninstall greeting')")
    assert await editor("result = sh('greeting')") == "7\n"
    assert await remover("result = importlib.util.find_spec('greeting')") is None
    assert await witness(VERSION) == 1
    assert await (await python.deploy(WITH_GREETING, progress=steps.append))(VERSION) == 1
    assert len(steps) == 1


async def test_a_run_with_no_requirements_installs_apart_from_the_server(python, wheels, tmp_path):
    first, second = await python.deploy(EVALUATOR), await python.deploy(EVALUATOR)
    places = await first("result = [sysconfig.get_path('purelib'), sys.executable]")
    places.append((await python.run_task("import sys; print(sys.prefix)")).stdout)
    assert all(Path(place).is_relative_to(tmp_path) for place in places)
    await first(f"sh('{find_uv_bin()} pip install {wheels}/greeting-1-*')")
    assert await first(VERSION) == 1
    assert await first("result = sh('python -c \"import greeting, yaml\"')") == ""
    assert await second("result = importlib.util.find_spec('greeting')") is None
    assert not Path(sysconfig.get_path("purelib"), "greeting.py").exists()


async def test_the_pip_on_the_path_is_pointed_at_the_runs_own_python(serve, tmp_path, monkeypatch):
    write_files(tmp_path, {"bin/pip": '#!/bin/sh\necho "$@"'})
    (tmp_path / "bin/pip").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    function = await (await serve()).deploy(EVALUATOR)
    said, own = await function("result = sh('pip3 list'), sys.executable")
    assert said == f"--python {own} list\n"


async def test_damage_to_an_environment_and_to_uvs_cache_is_mended(python, wheels, tmp_path):
    await (await python.deploy(WITH_GREETING)).unregister()
    data = tmp_path / "data"
    files = [*data.glob("environments/**/greeting.py"), *data.glob("uv-cache/**/greeting.py")]
    assert len(files) == 2
    for file in files:
        file.write_text("VERSION = 'damaged'")
    assert await (await python.deploy(WITH_GREETING))(VERSION) == 1


async def test_what_a_run_installed_outlasts_a_restart_unless_damaged(python, wheels):
    workload = python.workload(EVALUATOR)
    function = await python.register(workload)
    await function(f"sh('{find_uv_bin()} pip install {wheels}/greeting-1-*')")
    find = "result = getattr(importlib.util.find_spec('greeting'), 'origin', None)"
    await function.unregister()
    function = await python.register(workload)
    installed = Path(await function(find))
    await function.unregister()
    installed.write_text("damaged")
    assert await (await python.register(workload))(find) is None


@pytest.mark.parametrize(("user", "shared"), [(0, False), (1000, True)])
def test_only_read_only_libraries_are_shared(tmp_path, monkeypatch, user, shared):
    source = write_files(tmp_path / "a", dict.fromkeys(["lib/x.so.1", "lib/x.csv"], bytes(2**20)))
    venvs.protect_libraries(source)
    venvs.seal(source)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    (copy := tmp_path / "b").mkdir()
    venvs.copy(source, copy)
    library = copy / "lib/x.so.1"
    assert library.samefile(source / "lib/x.so.1") is shared
    assert bool(library.stat().st_mode & 0o222) is not shared
    assert not (copy / "lib/x.csv").samefile(source / "lib/x.csv")
    assert venvs.is_intact(source)


async def test_a_rebuild_needs_no_index(serve, wheels, tmp_path, monkeypatch):
    """As after an upgrade, when the environments of an earlier release are replaced."""
    monkeypatch.delenv("UV_CONFIG_FILE")
    monkeypatch.setenv("UV_HTTP_RETRIES", "0")
    with serving(wheels) as url:
        source = {"app.py": EVALUATOR, "requirements.txt": f"--no-index\n-f {url}\ngreeting==1"}
        await (await (await serve()).deploy(source)).unregister()
    for seal in tmp_path.glob(f"data/environments/*/{venvs.SEAL}"):
        seal.rename(seal.with_name(".complete"))
    assert await (await (await serve()).deploy(source))(VERSION) == 1


async def test_what_a_killed_server_left_is_deleted(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_CACHE_BYTES", 1)
    left = ["environments/half/bin/python", "venvs/old/pyvenv.cfg", "trash/a/b", "uv-cache/wheel"]
    data = write_files(tmp_path / "data", dict.fromkeys(left, "xx"))
    await serve()
    await async_eventually(lambda: not any(files for _, _, files in os.walk(data)))


async def test_a_runs_environment_goes_with_it_and_an_unused_home_later(
    serve, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "CLEANUP_SECONDS", 0.01)
    python = await serve()
    kept, ended = [await python.deploy(EVALUATOR, function_name=name) for name in "ab"]
    folders = "result = os.environ['HOME'], sys.prefix"
    in_use, (home, venv) = await kept(folders), map(Path, await ended(folders))
    await ended.unregister()
    shutil.rmtree(ended.folder)
    await async_eventually(lambda: not venv.exists())
    assert home.exists()
    monkeypatch.setattr(limits, "UNUSED_HOME_SECONDS", 0)
    await async_eventually(lambda: not home.exists())
    assert all(Path(folder).exists() for folder in in_use)


async def test_uploads_expire_if_asked(serve, tmp_path):
    names = [f"{'a' * 32}/old", f"{'b' * 32}/new", "theirs/old"]
    uploads = write_files(tmp_path / "data/uploads", dict.fromkeys(names, ""))
    for file in uploads.glob("*/old"):
        os.utime(file, (1, 1))
    await serve(host={"upload_ttl_seconds": 3600})
    await async_eventually(lambda: not (uploads / ("a" * 32)).exists())
    assert all((uploads / name).exists() for name in names[1:])
