"""Isolation on servers that are set up for one case: packages, limits, restarts and refusals."""

import shutil
import signal
import tarfile
import zipfile

import pytest

from tests.support.local import LocalServer
from tests.support.packages import build_wheel, package
from tests.support.waiting import eventually
from warmrun import Sandbox
from warmrun.executor.isolation.bubblewrap import PACKAGES
from warmrun.sdk.errors import InstallFailed, RunEnded, StateLost
from warmrun_api import limits
from warmrun_api.errors import WorkerCrashed

MIB = 2**20


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """Each of its packages but `greeting` leaves a file there, if any of its code can."""
    folder = tmp_path_factory.mktemp("index")
    build_wheel(folder, 1)
    with zipfile.ZipFile(build_wheel(folder, 1, name="eager"), "a") as wheel:
        touch = f"open({str(folder / 'eager-ran')!r}, 'w').close()"
        wheel.writestr("eager.pth", f"import os; os.path.isdir({str(folder)!r}) and {touch}\n")
    files = package("unbuilt-1", "", name="unbuilt")
    files["unbuilt-1/backend.py"] += f"\nopen({str(folder / 'unbuilt-ran')!r}, 'w').close()"
    source = tmp_path_factory.mktemp("source")
    (source / "unbuilt-1").mkdir()
    for name, text in files.items():
        (source / name).write_text(text)
    with tarfile.open(folder / "unbuilt-1.tar.gz", "w:gz") as archive:
        archive.add(source / "unbuilt-1", "unbuilt-1")
    (folder / "uv.toml").write_text(f'no-index = true\nfind-links = ["{folder}"]')
    return folder


@pytest.fixture(scope="module")
def server(tmp_path_factory, index):
    env = {
        "UV_CONFIG_FILE": str(index / "uv.toml"),
        "KRT_PASS_ENV": "PASSED",
        "PASSED": "secret",
        "KRT_ISOLATED_MEMORY_BYTES": str(200 * MIB),
        "KRT_ISOLATED_PROCESSES": "40",
        "KRT_ISOLATED_DISK_BYTES": str(8 * MIB),
    }
    with LocalServer(tmp_path_factory.mktemp("small") / "home", env=env) as running:
        yield running


def test_it_gets_none_of_the_servers_variables(create):
    assert create(isolated=False).run("echo $PASSED").stdout == "secret\n"
    shown = create(env={"OWN": "given"}).run("env; cat /proc/[0-9]*/environ").stdout
    assert "OWN=given" in shown and "secret" not in shown


def test_packages_come_at_creation_and_cannot_be_changed_for_others(create):
    first = create(requirements=["greeting"], network=False)
    assert first.run("greeting").stdout == "1\n"
    spoil = "echo VERSION = 9 >{}/lib/python*/site-packages/greeting.py"
    assert "Read-only file system" in first.run(spoil.format(PACKAGES)).stderr
    assert first.run(spoil.format("$VIRTUAL_ENV")).ok
    assert first.run_code("import greeting; greeting.VERSION").value == "9"
    second = create(requirements=["greeting"], network=False)
    assert second.run_code("import greeting; greeting.VERSION").value == "1"
    assert "ModuleNotFoundError" in create().run_code("import greeting").error


def test_what_it_installs_itself_is_its_own(create, tmp_path):
    box = create(requirements=["greeting"], network=False)
    box.upload(wheel := build_wheel(tmp_path, 2))
    box.install(f"./{wheel.name}")
    with pytest.raises(InstallFailed, match="network was disabled"):
        box.install("absent")
    assert box.run_code("import greeting; greeting.VERSION").value == "2"
    assert create(requirements=["greeting"], network=False).run("greeting").stdout == "1\n"


def test_installers_see_the_requirements(create):
    box = create(requirements=["greeting"], network=False)
    assert box.run("pip freeze").stdout == "greeting==1\n"
    assert box.run("pip uninstall -y greeting && ! python -c 'import greeting'").ok
    assert create(requirements=["greeting"], network=False).run("greeting").stdout == "1\n"


def test_no_code_of_a_package_runs_outside(create, index):
    assert create(requirements=["eager"]).run_code("import eager").ok
    with pytest.raises(RunEnded, match="wheels"):
        create(requirements=["unbuilt"])
    for place in (f"unbuilt @ {index.as_uri()}/unbuilt-1.tar.gz", "unbuilt-1.tar.gz"):
        with pytest.raises(RunEnded, match="only wheels from an index"):
            create(requirements=[place])
    assert not list(index.glob("*-ran"))
    create(isolated=False, requirements=["eager", "unbuilt"])
    assert {each.name for each in index.glob("*-ran")} == {"eager-ran", "unbuilt-ran"}


def test_the_limit_on_memory_counts_all_its_processes(create):
    box = create()
    hog = f"python -c 'import time; kept = b\"x\" * {80 * MIB}; time.sleep(600)'"
    with pytest.raises(WorkerCrashed, match=r"out of memory.*KRT_ISOLATED_MEMORY_BYTES"):
        box.run(f"for n in 1 2 3; do {hog} & done; wait")
    assert box.run("true").ok


def test_the_limit_on_processes_is_each_sandboxs_own(create):
    start = "import subprocess\nfor _ in range({}): subprocess.Popen(['sleep', '600'])"
    assert "BlockingIOError" in create().run_code(start.format(50)).error
    assert create().run_code(start.format(25)).ok


def test_the_limits_on_files(server, create):
    box = create()
    assert "File too large" in box.run_code(f"open('big', 'wb').write(bytes({9 * MIB}))").error
    size = box.run_code("import shutil; shutil.disk_usage('/tmp').total").value
    assert size == str(limits.ISOLATED_TMP_BYTES)
    with pytest.raises(WorkerCrashed):
        box.run("cp big more; sleep 600")
    assert "KRT_ISOLATED_DISK_BYTES" in server.krt("logs", f"run/{box.name}").stdout
    assert box.run("rm big more").ok


def test_after_a_restart_it_has_its_files_and_they_decide_nothing(tmp_path, create, index):
    server = LocalServer(tmp_path / "home", env={"UV_CONFIG_FILE": str(index / "uv.toml")})
    with server:
        box = create(on=server)
        assert box.run("echo kept >note; echo greeting >../requirements.txt; sleep 600 &").ok
        box.run_code("x = 1")
        processes = server.descendants()
        server.stop(signal.SIGKILL)
        eventually(lambda: not any(each.is_running() for each in processes))
    with server, Sandbox.connect(box.name, client=server.client) as box:
        assert box.read_file("note") == b"kept\n"
        with pytest.raises(StateLost):
            box.run_code("x")
        assert "ModuleNotFoundError" in box.run_code("import greeting").error
        assert not box.run(["cat", str(server.home / "token")]).ok


def test_without_bubblewrap_or_user_namespaces_it_is_refused_with_the_remedy(tmp_path, create):
    real = shutil.which("bwrap")
    with LocalServer(tmp_path / "home", env={"PATH": str(tmp_path)}) as server:
        with pytest.raises(RunEnded, match=r"not installed.*apt install bubblewrap"):
            create(on=server)
        # The real one, where it may make no user namespace.
        forbidding = f"{real} --unshare-user --disable-userns --dev-bind / /"
        (tmp_path / "bwrap").write_text(f'#!/bin/sh\nexec {forbidding} {real} "$@"\n')
        (tmp_path / "bwrap").chmod(0o755)
        with pytest.raises(RunEnded, match=r"did not start \(bwrap: .*user namespaces"):
            create(on=server, network=False)
        eventually(lambda: not server.api.list_runs("default").items)
        with pytest.warns(UserWarning, match="no isolation.*isolated=True"):
            Sandbox.create(client=server.client).close()
