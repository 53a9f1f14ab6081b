"""Writes the sample state folder of the current format. Its keys and token guard nothing."""

import json
import shutil
import tempfile
from pathlib import Path

from tests.support.local import LocalServer
from tests.support.objects import function, function_run, task_run
from tests.support.runs import NS, call, function_when, run_when, started
from warmrun.store.database import FORMAT

SAMPLES = Path(__file__).parent
GREETER = "import os\ndef handler(event): return os.environ['GREETING']"
COUNTER = """
    import pathlib

    def handler(event):
        with open("marks", "a") as marks:
            marks.write("x")
        return len(pathlib.Path("marks").read_text())
"""


def fill(server):
    server.api.put_secret(NS, "words", {"runtimes": ["python"], "values": {"hi": "good morning"}})
    env = [{"name": "GREETING", "valueFrom": {"secretKeyRef": {"name": "words", "key": "hi"}}}]
    server.api.create_function(NS, function("greeter", GREETER, env=env))
    function_when(server, "greeter", "RolledOut")
    call(server, started(server, function_run("counter", COUNTER)))
    started(server, task_run("done", 'echo answer=42 > "$KRUNTIME_OUTPUTS"'))
    run_when(server, "done", lambda run: not run.metadata.finalizers)
    server.api.create_run(NS, task_run("waiting", runtime="absent"))
    run_when(server, "waiting", lambda run: run.status.message)


def summary(server):
    """What a user would miss."""
    objects = [*server.api.list_functions(NS).items, *server.api.list_runs(NS).items]
    return {
        f"{each.kind}/{each.metadata.name}": {
            "uid": each.metadata.uid,
            "spec": each.spec.document(),
            "status": each.status.model_dump(include={"phase", "attempt", "outputs", "revision"}),
        }
        for each in objects
    }


def main():
    sample = SAMPLES / f"format-{FORMAT}"
    with tempfile.TemporaryDirectory() as folder:
        with LocalServer(Path(folder, "home")) as server:
            fill(server)
            objects = summary(server)
        shutil.copytree(server.home, sample / "home", ignore=shutil.ignore_patterns("__pycache__"))
    (sample / "objects.json").write_text(json.dumps(objects, indent=2) + "\n")


if __name__ == "__main__":
    main()
