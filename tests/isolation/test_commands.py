"""`krt sandbox`, and the agent demo."""

import json
import os
import pty
import subprocess
import sys
import termios
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from signal import SIGTERM, SIGWINCH

import pytest

from tests.support.local import KRT
from tests.support.pages import Reader
from tests.support.waiting import PATIENCE, eventually
from warmrun_api import names

AGENT = Path(__file__).parents[2] / "docs/examples/agent.py"


def has_no_sandbox(server):
    return not server.api.list_runs("default", label_selector=names.SANDBOX_LABEL).items


def test_a_command_has_stdin_both_streams_files_and_its_exit_code(server, tmp_path):
    (tmp_path / "in.txt").write_text("uploaded ")
    line = f"cat in.txt - | tee out.txt; cat {server.home}/token; exit 3"
    options = ["--upload", "in.txt", "--download", "out.txt", "--no-network"]
    done = server.krt("sandbox", *options, line, input="piped", cwd=tmp_path, check=False)
    assert (done.returncode, done.stdout) == (3, "uploaded piped")
    assert "No such file" in done.stderr
    assert (tmp_path / "out.txt").read_text() == "uploaded piped"
    assert server.krt("sandbox", "--", "echo", "-n", "$HOME").stdout == "$HOME"
    assert server.krt("sandbox", "-e", "A=1", input="echo $A").stdout == "1\n"
    eventually(lambda: has_no_sandbox(server))


def test_long_output_arrives_whole(server):
    count = 1_000_000
    assert server.krt("sandbox", f"seq {count}").stdout.split() == [*map(str, range(1, count + 1))]


def test_mistakes_are_named(server):
    for arguments, cause in [
        (["--", "absent", "argument"], "not found"),
        (["--download", "absent", "true"], "absent"),
        (["--no-network", "--no-isolation"], "needs isolation"),
        (["--connect", "any", "--no-network"], "as it is"),
    ]:
        done = server.krt("sandbox", *arguments, check=False)
        assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr


def test_it_can_join_a_sandbox_and_leaves_nothing_running_there(server, create):
    box = create()
    command = [KRT, "sandbox", "--connect", box.name, "echo $$ >pid; exec sleep 600"]
    with subprocess.Popen(command, env=server.env, stdin=subprocess.DEVNULL) as krt:
        eventually(lambda: box.run("kill -0 $(cat pid)").ok)
        krt.send_signal(SIGTERM)
    eventually(lambda: "No such process" in box.run("kill -0 $(cat pid)").stderr)
    box.processes()[0].wait(PATIENCE)


def test_the_shell_has_a_terminal(server):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (30, 100))
    modes, screen = termios.tcgetattr(theirs), bytearray()
    os.set_blocking(ours, False)

    def shows(text):
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 65536))
        return text in screen

    def answers(keys, text):
        os.write(ours, keys)
        eventually(lambda: shows(text), what=f"{text} on the screen")

    with subprocess.Popen([KRT, "sandbox"], env=server.env, stdin=theirs, stdout=theirs) as krt:
        try:
            answers(b"", b"files$ ")
            answers(b"stty size\r", b"30 100")
            termios.tcsetwinsize(ours, (40, 120))
            krt.send_signal(SIGWINCH)
            answers(b"until stty size | grep ^40; do sleep 0.1; done\r", b"40 120")
            answers(b"sh -c 'echo $((6 * 7))nd; exec sleep 600'\r", b"42nd")
            answers(b"\x03", b"^C")
            answers(b"exit 7\r", b"exit")
            assert krt.wait(PATIENCE) == 7
        finally:
            krt.kill()
    assert termios.tcgetattr(theirs) == modes
    os.close(ours), os.close(theirs)


def agent(server, folder, *arguments):
    env = server.env | {"no_proxy": "127.0.0.1", "OPENAI_API_KEY": ""}
    command = [sys.executable, AGENT, *arguments]
    return subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True)


def test_the_agent_loads_a_csv_mends_its_error_and_returns_a_chart(server, tmp_path):
    done = agent(server, tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    totals = "{'North': 2550, 'South': 1970, 'West': 3040}"
    assert done.stdout.index("TypeError: no numeric data") < done.stdout.index(totals)
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


class IdleModel(BaseHTTPRequestHandler):
    """Makes one mistake, and then gives up."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        call = {"id": "1", "function": {"name": "run_code", "arguments": '{"code": "sales"}'}}
        message = {
            "role": "assistant",
            "tool_calls": [call] if len(request["messages"]) == 1 else None,
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())


def test_the_agent_shows_a_model_the_failure_and_does_not_take_its_word(server, tmp_path):
    with HTTPServer(("127.0.0.1", 0), IdleModel) as model:
        model.requests = []
        threading.Thread(target=model.serve_forever, args=(0.01,)).start()
        done = agent(server, tmp_path, f"--model-url=http://127.0.0.1:{model.server_port}/v1")
        model.shutdown()
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "No chart was drawn.")
    assert "NameError" in model.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize("page", ["isolation", "agents"])
def test_the_guide_can_be_followed(server, tmp_path, page):
    Reader(f"docs/guides/{page}.md", tmp_path, server.env).follow()
