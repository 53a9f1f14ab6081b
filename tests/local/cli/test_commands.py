import json
import signal
import socket
import subprocess
import sys

import pytest
import yaml

from tests.support.local import KRT, LocalServer
from tests.support.projects import write_files
from tests.support.waiting import eventually
from warmrun_api.errors import WarmrunError

ECHO = """
    def handler(event):
        print("saw", event)
        return b"\\xff" if event == "bytes" else 1 / event if event == 0 else event
"""
MANIFEST = """
    apiVersion: kruntimes.io/v1alpha1
    kind: Run
    metadata: {name: NAME}
    spec:
      runtime: bash
      mode: {function: {handler: app.handler}}
      source: {inlinePath: app.sh, inline: 'handler() { echo "$KEY"; }'}
      env: [{name: KEY, valueFrom: {secretKeyRef: {name: NAME, key: key}}}]
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: NAME, labels: {runtime.kruntimes.io/bash: allowed}}
    stringData: {key: hush}
"""


@pytest.fixture(scope="module")
def echo(server, tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("echo"), {"echo.py": ECHO})
    done = server.krt("deploy", "cli-echo", folder / "echo.py", "--max-workers=2", "-e", "A=1")
    assert server.url in done.stderr
    assert done.stdout.startswith(f"function/cli-echo is ready at {server.url}")
    return "cli-echo"


def test_invoke_takes_an_argument_a_file_or_standard_input(server, echo, tmp_path):
    done = server.krt("invoke", echo, '{"a": "é"}')
    assert (done.stdout, done.stderr) == ('{"a": "é"}\n', "saw {'a': 'é'}\n")
    (tmp_path / "in.json").write_text("[1,\n2]", "utf-16", newline="\r\n")
    assert server.krt("invoke", echo, f"@{tmp_path}/in.json").stdout == "[1, 2]\n"
    assert server.krt("invoke", echo, "-", input=b'"bytes"', text=False).stdout == b"\xff"
    assert server.krt("invoke", echo).stdout == "null\n"
    assert server.krt("invoke", echo, "-1").stdout == "-1\n"
    (tmp_path / "in.json").write_text("")
    assert "is empty" in server.krt("invoke", echo, f"@{tmp_path}/in.json", check=False).stderr
    assert server.krt("-n", "default", "invoke", echo, "--raw", '"a"').stdout == "a\n"


def test_a_failed_call_shows_its_traceback_and_its_logs_can_be_found(server, echo):
    done = server.krt("invoke", echo, "0", "--invocation-id=zero", check=False)
    assert (done.returncode, done.stdout) == (1, "")
    for part in ("saw 0", "echo.py", "ZeroDivisionError", "invocation: zero, executed: yes"):
        assert part in done.stderr
    server.client.invoke(echo, "other")
    logs = server.krt("logs", echo, "--invocation-id=zero").stdout
    assert "saw 0" in logs and "other" not in logs


def test_invoke_imports_nothing_heavy(server, echo):
    command = [
        sys.executable,
        "-X",
        "importtime",
        KRT,
        "-n",
        "default",
        "invoke",
        echo,
        "1",
        "--timeout=1m",
    ]
    done = subprocess.run(command, env=server.env, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "ssl" in imported
    assert not imported & {
        "pydantic",
        "httpx",
        "rich",
        "grpc",
        "jsonschema",
        "typer",
        "yaml",
        "asyncio",
    }


def test_a_function_can_be_looked_at_and_applied_again(server, echo):
    rows = [line.split()[:3] for line in server.krt("get").stdout.splitlines()]
    assert [echo, "1/1", "RolledOut"] in rows
    runtimes = json.loads(server.krt("get", "runtimes", "-o", "json").stdout)["items"]
    assert {each["metadata"]["name"] for each in runtimes} == {"python", "bash"}
    assert "maxWorkers=2" in server.krt("describe", echo).stdout
    assert any(
        line.startswith(echo) and "/2" in line for line in server.krt("top").stdout.splitlines()
    )
    manifest = server.krt("get", echo, "-o", "yaml").stdout
    assert yaml.safe_load(manifest)["spec"]["env"] == [{"name": "A", "value": "1"}]
    assert f"function/{echo} unchanged" in server.krt("apply", "-f", "-", input=manifest).stdout


def test_a_run_goes_from_apply_to_delete(server, name, tmp_path):
    write_files(tmp_path, {"app.yaml": MANIFEST.replace("NAME", name)})
    assert f"run/{name} created on the local server" in server.krt("apply", "-f", tmp_path).stdout
    assert server.krt("wait", name).stdout == f"run/{name} is Ready\n"
    assert json.loads(server.krt("invoke", name).stdout).strip() == "hush"
    assert "is Cancelled" in server.krt("cancel", name).stdout
    assert "ended as Cancelled" in server.krt("wait", name, check=False).stderr
    server.krt("delete", name, f"secret/{name}")
    assert "no Function or Run" in server.krt("get", name, check=False).stderr


def test_a_deploy_that_cannot_load_prints_the_traceback(server, name, tmp_path):
    write_files(tmp_path, {"bad.py": "raise ValueError('[red]\\x1b[2J')"})
    done = server.krt("deploy", name, tmp_path / "bad.py", check=False)
    server.client.delete(name)
    assert done.returncode == 1
    assert r"ValueError: [red]\x1b[2J" in done.stderr and "\x1b" not in done.stderr


def test_run_exits_as_timeout_does_when_time_runs_out(server, tmp_path):
    write_files(tmp_path, {"slow.sh": "sleep 600"})
    assert server.krt("run", tmp_path / "slow.sh", "--timeout=300ms", check=False).returncode == 124


def test_interrupting_run_cancels_the_task(server, name, tmp_path):
    write_files(tmp_path, {"slow.sh": "echo began; sleep 600"})
    command = [KRT, "run", tmp_path / "slow.sh", "--name", name]
    with subprocess.Popen(command, env=server.env, stdout=subprocess.PIPE, text=True) as following:
        assert following.stdout.readline() == "began\n"
        following.send_signal(signal.SIGTERM)
        assert following.wait() == 130
    server.client.wait(name, "Cancelled", timeout=60)


def test_a_shell_completes_commands_and_names(server, echo):
    def complete(line):
        words = {
            "COMP_WORDS": line,
            "COMP_CWORD": str(line.count(" ")),
            "_KRT_COMPLETE": "complete_bash",
        }
        return subprocess.check_output([KRT], env=server.env | words, text=True).split()

    assert complete("krt de") == ["dev", "deploy", "describe", "delete"]
    assert complete("krt invoke cli-e") == [echo]


def test_dev_redeploys_on_save_and_outlives_a_bad_one(tmp_path):
    def save(text):
        write_files(tmp_path, {"draft": text})
        (tmp_path / "draft").replace(tmp_path / "My App.py")

    def answer():
        try:
            return server.client.invoke("my-app")
        except WarmrunError:
            return None

    save("def handler(event): return 1")
    with LocalServer(tmp_path / "home", tmp_path / "My App.py") as server:
        eventually(lambda: answer() == 1)
        save("def handler(:")
        eventually(lambda: "SyntaxError" in server.log.read_text())
        assert answer() == 1
        save("def handler(event): return 2")
        eventually(lambda: answer() == 2)
        assert server.stop(signal.SIGINT) == 0


def failure_of_get(env):
    done = subprocess.run([KRT, "get"], env=env, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


def test_after_a_killed_server_it_says_how_to_start_one(server, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"https://127.0.0.1:{deaf.getsockname()[1]}"
        left = {"url": url, "token": "old", "caFile": str(server.ca_file)}
        write_files(tmp_path, {"connection.json": json.dumps(left)})
        assert "`krt dev` starts" in failure_of_get(server.env | {"KRT_HOME": str(tmp_path)})


@pytest.mark.parametrize("missing", ["KRT_TOKEN", "KRT_CA_FILE"])
def test_with_a_url_it_names_the_variable_that_is_missing(server, missing):
    named = {"KRT_URL": server.url, "KRT_TOKEN": server.token, "KRT_CA_FILE": str(server.ca_file)}
    assert missing in failure_of_get(server.env | named | {missing: ""})
