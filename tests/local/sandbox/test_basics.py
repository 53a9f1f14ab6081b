import random
import signal
from pathlib import Path

import pytest

from tests.support.local import LocalServer
from tests.support.sandboxes import create, is_alive
from tests.support.waiting import eventually
from warmrun import Sandbox
from warmrun.sdk.errors import SandboxGone, StateLost
from warmrun_api import limits


def test_variables_are_kept_between_calls_and_clients(sandbox, server):
    sandbox.run_code("x = 41")
    assert sandbox.run_code("print(x + 1)").stdout == "42\n"
    assert Sandbox.connect(sandbox.name, client=server.client).run_code("[x]").value == "[41]"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "1 / 0"),
        ("def (", "SyntaxError"),
        ("input()", "EOFError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
    ],
)
def test_a_failure_shows_only_the_users_frames_and_keeps_the_variables(sandbox, code, cause):
    sandbox.run_code("kept = 1")
    result = sandbox.run_code(code)
    assert cause in result.error
    assert "warmrun_sandbox" not in result.error
    assert sandbox.run_code("kept").value == "1"


def test_a_timeout_interrupts_the_code_and_keeps_the_variables(sandbox):
    result = sandbox.run_code("import time; print('began'); kept = 2; time.sleep(600)", timeout=0.5)
    assert (result.timed_out, result.state_lost, result.stdout) == (True, False, "began\n")
    assert not sandbox.run_code("while True: pass", timeout=1e-6).state_lost
    assert sandbox.run_code("kept").value == "2"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("os._exit(3)", "exited with code 3"),
        ("signal.signal(2, signal.SIG_IGN); time.sleep(600)", "killed"),
    ],
)
def test_code_that_costs_the_interpreter_says_so(sandbox, code, cause):
    sandbox.run_code("import os, signal, time")
    result = sandbox.run_code(code, timeout=0.5)
    assert result.state_lost
    assert cause in result.error
    assert "NameError" in sandbox.run_code("os").error


def test_endless_output_keeps_its_start_and_end(sandbox):
    printed = sandbox.run_code("print('start', '\\1' * 5_000_000, 'end')").stdout
    assert printed.startswith("start") and printed.endswith("end\n") and "bytes cut]" in printed
    assert len(printed) < limits.SANDBOX_OUTPUT_BYTES + 100


def test_a_command_has_its_input_folder_and_environment(sandbox):
    sandbox.write_file("sub/name.txt", "file")
    line = 'cat - name.txt; echo "$GIVEN, $NOW" >&2; exit 7'
    result = sandbox.run(line, stdin="stdin ", cwd="sub", env={"NOW": "now"})
    assert (result.stdout, result.stderr, result.exit_code) == (
        "stdin file",
        "at creation, now\n",
        7,
    )
    with pytest.raises(FileNotFoundError, match="absent-program"):
        sandbox.run(["absent-program"])


def test_a_commands_timeout_kills_all_that_it_started(sandbox):
    result = sandbox.run("sleep 600 & echo $!; wait", timeout=2)
    assert result.timed_out
    eventually(lambda: not is_alive(int(result.stdout)))


@pytest.mark.parametrize("size", [0, limits.SANDBOX_CHUNK_BYTES, 3 * limits.REQUEST_BODY_BYTES + 1])
def test_a_file_of_any_size_goes_there_and_back(sandbox, size):
    content = random.Random(size).randbytes(size)
    sandbox.write_file("data/blob", content)
    assert sandbox.read_file("data/blob") == content
    assert sandbox.run("ls -A data").stdout == "blob\n"


def test_a_missing_file_is_an_ordinary_error(sandbox):
    with pytest.raises(FileNotFoundError, match="absent"):
        sandbox.read_file("absent")


def test_closing_ends_the_background_and_frees_the_name(server, name):
    with create(server, name) as first:
        background = int(first.run("sleep 600 & echo $!").stdout)
        stale = Sandbox.connect(name, client=server.client)
        assert is_alive(background)
    with create(server, name) as second:
        eventually(lambda: not is_alive(background))
        with pytest.raises(SandboxGone):
            stale.run("true")
        stale.close()
        assert second.run("true").ok


def test_an_abandoned_sandbox_expires(server, name):
    abandoned = create(server, name, idle_timeout=1)
    server.client.wait(name, "Timeout", timeout=60)
    with pytest.raises(SandboxGone, match=r"(?i)idle"):
        abandoned.run_code("1")


def test_a_restart_keeps_the_files_and_reports_the_lost_variables(tmp_path):
    with LocalServer(tmp_path / "home") as server:
        sandbox = create(server)
        sandbox.run_code("x = 1; open('note', 'w').write('kept')")
        server.stop(signal.SIGKILL)
        server.start().client.wait(sandbox.name, timeout=60)
        sandbox = Sandbox.connect(sandbox.name, client=server.client)
        with pytest.raises(StateLost):
            sandbox.run_code("open('note', 'w')")
        assert sandbox.run_code("open('note').read()").value == "'kept'"


def test_a_home_and_a_temporary_folder_are_its_own_and_go_with_it(server, sandbox):
    with create(server) as first:
        made = first.run("touch ~/mine; echo ~/mine; mktemp").stdout.split()
        made.append(first.run_code("import tempfile; print(tempfile.mkdtemp())").stdout.strip())
        assert [Path(each).exists() for each in made] == [True] * 3
        assert first.read_file("~/mine") == b""
        assert sandbox.run('find ~/mine "$TMPDIR" -mindepth 1').stdout == ""
        assert not sandbox.run("test -e ~/mine").ok
    eventually(lambda: not any(Path(each).exists() for each in made))


def test_variables_given_at_creation_hold_even_those_that_python_reads_as_it_starts(
    server, tmp_path
):
    env = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "PYTHONOPTIMIZE": "2"}
    with create(server, env=env) as sandbox:
        code = "import os, sys; print(os.environ['HOME'], os.environ['TMPDIR'], sys.flags.optimize)"
        assert sandbox.run_code(code).stdout == f"{tmp_path} {tmp_path} 2\n"
