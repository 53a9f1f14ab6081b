"""The local server at sizes that take too long for `make test`."""

import base64
import io
import json
import random
import tarfile
import time

import psutil

from tests.support.local import LocalServer
from tests.support.objects import task_run
from tests.support.restarts import CORES, check_restart
from tests.support.runs import NS, ended
from tests.support.waiting import eventually

MB = 1024 * 1024


def test_100_warm_functions_restart_on_two_cores(tmp_path):
    began = time.monotonic()
    at_once = check_restart(tmp_path, functions=100, seconds_of_cpu=0.6)
    print(f"\n{time.monotonic() - began:.0f} s in all, and at most {at_once} loads at once")
    assert at_once <= 4 * CORES


def heavy_task(number):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, data in ("main.sh", b"true"), ("data", random.Random(number).randbytes(700_000)):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    source = {"inline": None, "archive": base64.b64encode(packed.getvalue()).decode()}
    return task_run(f"task-{number}", source=source, mode={"task": {"entrypoint": "main.sh"}})


def test_100_finished_tasks_cost_little_memory_and_their_room_comes_back(tmp_path):
    def memory():
        return psutil.Process(server.process.pid).memory_info().rss / MB

    def disk():
        return sum(path.stat().st_size for path in server.home.glob("state.db*")) / MB

    with LocalServer(tmp_path / "home") as server:
        empty, grown = memory(), {}
        for number in range(100):
            server.api.create_run(NS, heavy_task(number))
            assert ended(server, f"task-{number}").status.phase == "Succeeded"
        assert server.krt("get", "runs").stdout.count("Succeeded") == 100
        grown["finished"] = memory() - empty
        assert len(server.api.list_runs(NS).items) == 100
        grown["listed whole"] = memory() - empty
        whole = json.loads(server.krt("get", "runs", "-o", "json").stdout)["items"]
        assert len({run["spec"]["source"]["archive"] for run in whole}) == 100
        server.stop()
        server.start()
        grown["restarted"], full = memory() - empty, disk()
        for number in range(100):
            server.api.delete_run(NS, f"task-{number}")
        eventually(lambda: not server.api.list_runs(NS).items)
        print(f"\nMiB of memory grown: {grown}. On disk: {full:.1f}, then {disk():.1f}")
        assert max(grown.values()) < 50 and disk() < 3
