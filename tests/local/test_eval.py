"""`krt eval`, with no server."""

import json
import os
import subprocess

import psutil
import pytest

from tests.krm.lists import (
    KRT,
    dump,
    install_executable,
    load,
    resource,
    resource_list,
    script,
)
from tests.support.waiting import eventually

LIST = resource_list([resource("Service", "web", note="Größe")])


@pytest.fixture
def krt_eval(tmp_path):
    def run(*arguments, stdin=LIST, **variables):
        kept = {
            name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ
        }
        env = {**kept, "KRT_HOME": str(tmp_path / "none"), **variables}
        given = stdin if isinstance(stdin, bytes) else stdin.encode()
        command = [KRT, "eval", *arguments]
        done = subprocess.run(command, input=given, capture_output=True, env=env, cwd=tmp_path)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def test_assignments_become_the_config_and_the_evaluator_is_named(krt_eval):
    saved_on_windows = ("---\n" + LIST + "---\n").replace("\n", "\r\n").encode("utf-16")
    code, output, said = krt_eval(
        "set-namespace", "namespace=on", stdin=saved_on_windows, LC_ALL="C"
    )
    assert (code, said) == (0, "set-namespace succeeded (evaluator: builtin)\n")
    expected = resource("Service", "web", metadata={"namespace": "on"}, note="Größe")
    assert load(output.removesuffix("---\n"))["items"] == [expected]


def test_a_config_file_and_a_list_in_json(krt_eval, tmp_path):
    (tmp_path / "config.yaml").write_text(dump(script('print("checking")\nfail("refused")')))
    code, output, said = krt_eval("starlark", "--config=config.yaml", stdin=json.dumps(load(LIST)))
    assert code == 1
    assert "refused" in json.loads(output)["results"][0]["message"]
    assert said.startswith("checking\n")
    assert said.count("refused") == 1


def test_an_error_result_fails_the_command(krt_eval):
    code, _, said = krt_eval("set-namespace")
    assert code == 1
    assert "error: functionConfig is missing" in said


def test_a_result_with_no_severity_is_an_error(krt_eval, tmp_path):
    install_executable(tmp_path, "fn", "cat; echo 'results: [{message: too few replicas}]'")
    code, _, said = krt_eval("fn:v1", "--functions=.")
    assert code == 1
    assert "error: too few replicas" in said


def test_an_executable_gives_its_exit_code(krt_eval, tmp_path):
    install_executable(tmp_path, "fn", "cat; exit 7")
    assert krt_eval("fn:v1", "--functions=.") == (7, LIST, "fn:v1 failed (evaluator: exec)\n")
    code, output, said = krt_eval("fn:v1", "--functions=.", "--disable-runtimes=exec")
    assert (code, output) == (1, "")
    assert "--functions FOLDER" in said
    assert "--context NAME" in said


def test_a_misspelt_field_of_a_function_config_is_named_with_its_file(krt_eval, tmp_path):
    install_executable(tmp_path, "fn", "cat")
    file = tmp_path / "fn.yaml"
    file.write_text(file.read_text().replace("tags", "tag"))
    code, _, said = krt_eval("fn:v1", "--functions=.")
    assert code == 1
    assert all(part in said for part in ("fn.yaml", "spec.binaryExecutor.tag", "tags"))


def test_a_plain_manifest_is_told_what_to_be(krt_eval):
    code, _, said = krt_eval("set-namespace", "namespace=a", stdin=dump(resource("Service", "web")))
    assert code == 1
    assert "standard input has the kind 'Service', not ResourceList" in said


def test_stopping_the_command_stops_its_executable(tmp_path):
    pid = tmp_path / "pid"
    install_executable(tmp_path, "fn", f"echo $$ > {pid}; exec sleep 300")
    command = [KRT, "eval", "fn:v1", "--functions", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        executable = int(eventually(lambda: pid.exists() and pid.read_text()))
        process.terminate()
    assert not psutil.pid_exists(executable)
