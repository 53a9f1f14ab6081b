"""What an isolated sandbox cannot reach. Each probe first succeeds in a sandbox that is not."""

import secrets
import signal
import socket
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.objects import function_run
from tests.support.waiting import eventually

CONNECT = "import socket; socket.create_connection(('127.0.0.1', {}), timeout=30).close()"


@pytest.fixture
def planted():
    file = Path.home() / f"planted-{secrets.token_hex(4)}"
    file.write_text(secrets.token_hex())
    yield file
    file.unlink()


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def host_process(server, mark):
    """The one that a test has started in a sandbox, as this machine sees it."""

    def find():
        for each in server.descendants():
            with suppress(psutil.Error):
                if each.cmdline() == ["sleep", mark]:
                    return each
        return None

    return eventually(find)


def test_it_cannot_read_the_token_the_users_home_or_another_sandbox(server, create, planted):
    create().write_file("diary", "mine")
    [diary] = server.home.glob("runtimes/python/workspaces/*/.isolated/**/diary")
    control, isolated = create(isolated=False), create()
    for file in (server.home / "token", planted, diary):
        assert control.run(["cat", str(file)]).stdout == file.read_text() != ""
        for path in (file, f"/proc/1/root{file}"):
            assert "No such file" in isolated.run(["cat", str(path)]).stderr


def test_it_writes_only_to_its_own_folders(server, create, planted):
    scribble = ["sh", "-c", 'echo x >"$0"']
    control, isolated = create(isolated=False), create()
    before = planted.read_text()
    assert not isolated.run([*scribble, str(planted)]).ok
    assert planted.read_text() == before
    assert control.run([*scribble, str(planted)]).ok and planted.read_text() == "x\n"
    for path in ("/x", "/usr/x", "/etc/x", "/dev/x", "/run/warmrun/lib/warmrun/worker/x"):
        assert "Read-only file system" in isolated.run([*scribble, path]).stderr
    assert isolated.run("touch x ~/x /tmp/x /dev/shm/x $VIRTUAL_ENV/x").ok
    assert not create().run("ls x || ls ~/x || ls /tmp/x || ls /dev/shm/x || ls $VIRTUAL_ENV/x").ok


def test_it_cannot_see_or_signal_the_server_or_another_sandbox(server, create):
    mark = f"600.{secrets.randbelow(10**9)}"
    sleeper = create().start(["sleep", mark])
    victim = host_process(server, mark).pid
    control, isolated = create(isolated=False), create()
    everything = "cat /proc/[0-9]*/cmdline | tr '\\0' ' '"
    for pid, words in ((server.process.pid, "krt dev"), (victim, f"sleep {mark}")):
        assert words in control.run(everything).stdout
        assert control.run(f"kill -0 {pid}").ok
        assert words not in isolated.run(everything).stdout
        assert "No such process" in isolated.run(f"kill -0 {pid}").stderr
    assert not isolated.run(f"kill -TERM {victim}").ok and sleeper.poll() is None
    assert control.run(f"kill -TERM {victim}").ok
    assert sleeper.wait().exit_code == 128 + signal.SIGTERM


def test_with_no_network_it_has_only_a_loopback_of_its_own(create, port):
    for control in (create(isolated=False), create()):
        assert control.run_code(CONNECT.format(port)).ok
    offline = create(network=False)
    assert "ConnectionRefusedError" in offline.run_code(CONNECT.format(port)).error
    assert offline.run_code("socket.if_nameindex()").value == "[(1, 'lo')]"
    offline.run_code(f"own = socket.create_server(('127.0.0.1', {port}))")
    assert offline.run_code(CONNECT.format(port)).ok


def test_no_network_alone_brings_isolation(create, planted):
    assert not create(isolated=False, network=False).run(["cat", str(planted)]).ok


@pytest.mark.parametrize("asking", ["context.host.user_info()", "context.invoke('any', 1)"])
def test_it_has_no_host_capability(server, name, asking):
    source = f"""
def handler(event, context):
    try:
        return {asking}
    except Exception as error:
        return str(error)
"""
    answers = []
    for suffix, more in (("control", {}), ("isolated", {"isolation": {}})):
        document = function_run(f"{name}-{suffix}", source)
        document["spec"]["mode"]["function"] |= more
        server.api.create_run("default", document)
        server.client.wait(f"run/{name}-{suffix}")
        answers.append(str(server.client.invoke(f"run/{name}-{suffix}", None)))
        server.client.delete(f"run/{name}-{suffix}")
    assert ["has no host capability" in answer for answer in answers] == [False, True]


def test_its_processes_and_files_end_with_it(server, create):
    mark, box = f"600.{secrets.randbelow(10**9)}", create()
    box.run(f"mkdir -p locked/in && chmod 0 locked; env -i setsid sleep {mark} >/dev/null 2>&1 &")
    daemon = host_process(server, mark)
    workspace = server.home / "runtimes/python/workspaces"
    workspace /= server.api.get_run("default", box.name).metadata.uid
    assert workspace.exists()
    box.close()
    eventually(lambda: not daemon.is_running() or daemon.status() == psutil.STATUS_ZOMBIE)
    eventually(lambda: not workspace.exists())
