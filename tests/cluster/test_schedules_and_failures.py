"""A Schedule's calls on real Pods, and where a failed call can be found afterwards."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.cluster.harness.caller import calling
from tests.cluster.harness.cluster import run, until
from tests.cluster.harness.database import with_database
from tests.cluster.harness.release import HOME, NAMESPACE
from warmrun.store.kinds import POD
from warmrun_api import names
from warmrun_api.resources import FUNCTION, SCHEDULE

KRT = Path(sys.executable).with_name("krt")
SCHEDULES = f"/v1/namespaces/{NAMESPACE}/schedules"
SECRET = "sk-live-0123456789"
REPORT = """
import os

def handler(event):
    print("using", os.environ["KEY"])
    if event:
        raise ValueError(f"bad key {os.environ['KEY']}")
"""


@pytest.fixture
def krt(cluster):
    environment = os.environ | {"KRT_CONTEXT": cluster.context, "KRT_NAMESPACE": NAMESPACE}
    yield lambda *arguments: run(KRT, *arguments, env=environment)
    cluster.delete(FUNCTION, NAMESPACE, "report")


def manifest(**spec):
    header = {"apiVersion": SCHEDULE.api_version, "kind": SCHEDULE.name}
    spec = {"function": "report", "cron": "@yearly"} | spec
    return header | {"metadata": {"name": "another"}, "spec": spec}


def entries(cluster, pod, container, invocation_id):
    lines = [line for line in cluster.logs(pod, container).splitlines() if invocation_id in line]
    return [json.loads(line) for line in lines]


def test_with_no_database_describe_works_and_a_schedule_is_refused(release, workloads, krt):
    name = workloads.function()["metadata"]["name"]
    assert f"function/{name}" in krt("describe", name)
    with calling(release, names.DEPLOYER_ROLE) as deployer:
        problem = deployer.request("POST", SCHEDULES, json=manifest()).json()
    assert "calls.database.secret" in problem["detail"]
    assert workloads.create(SCHEDULE, spec=manifest()["spec"])["status"]["state"] == "Pending"


def test_a_tick_gives_one_call_and_a_failure_can_be_found(
    cluster, release, workloads, krt, tmp_path
):
    (tmp_path / "app.py").write_text(REPORT)
    (tmp_path / ".env").write_text(f"KEY={SECRET}")
    calls = f"/v1/namespaces/{NAMESPACE}/functions/report/calls"
    with with_database(release):
        until(lambda: len(cluster.list(POD, HOME, f"{names.COMPONENT_LABEL}=gateway")) == 2)
        timing = ["--schedule", "* * * * *", "--time-zone", "Asia/Kathmandu"]
        krt("deploy", "report", tmp_path / "app.py", "--env-file", tmp_path / ".env", *timing)
        function = cluster.get(FUNCTION, NAMESPACE, "report")
        schedule = cluster.get(SCHEDULE, NAMESPACE, "report")

        with calling(release) as caller, calling(release, names.DEPLOYER_ROLE) as deployer:
            assert caller.request("POST", SCHEDULES, json=manifest()).status_code == 403
            patch = {"spec": {"cron": "0 25 * * *"}}
            headers = {"Content-Type": "application/merge-patch+json"}
            refused = deployer.request("PATCH", f"{SCHEDULES}/report", json=patch, headers=headers)
            assert "bad hour" in refused.json()["detail"]
            invalid = workloads.create(SCHEDULE, spec=manifest(timeZone="Paris")["spec"])
            status = workloads.when(invalid, lambda status: status["state"] == "Invalid")["status"]
            assert "no time zone 'Paris'" in status["message"]

            failed = caller.call(function, True).json()
            assert failed["detail"] == f"ValueError: bad key {SECRET}"
            masked = "ValueError: bad key ***"
            [record] = until(lambda: caller.request("GET", calls).json()["items"])
            assert (record["invocationId"], record["phase"]) == (failed["invocationId"], "Failed")
            assert masked in krt("describe", "report")

            workloads.when(schedule, lambda status: status.get("lastResult") == "Succeeded")
            krt("suspend", "report")
            workloads.when(schedule, lambda s: s["state"] == "Suspended" and "dueTime" not in s)
            records = deployer.request("GET", calls).json()["items"]
            minutes = [
                each["creationTime"][:16] for each in records if each["origin"] == "schedule"
            ]
            assert len(minutes) == len(set(minutes)) > 0
            assert "Every minute (Asia/Kathmandu)" in krt("get", "schedules")
            triggered = krt("trigger", "report").strip()
            ended = deployer.request("GET", f"{calls}/{triggered}?wait=60").json()
            assert (ended["phase"], ended["logs"]) == ("Succeeded", "using ***\n")

        [its_run] = workloads.runs_of(function)
        pod, call = workloads.owner_of(its_run), failed["invocationId"]
        printed = entries(cluster, pod, "runtime", call)
        assert (printed[0]["message"], printed[-1]["message"]) == ("using ***", masked)
        origins = {(each["namespace"], each["function"], each["revision"]) for each in printed}
        assert origins == {(NAMESPACE, "report", function["status"]["revision"])}
        assert SECRET not in cluster.logs(pod, "runtime")
        [own] = entries(cluster, pod, "runtimed", call)
        assert (own["runtime"], own["run_uid"]) == ("python", its_run["metadata"]["uid"])

        krt("delete", "report")
        workloads.gone(schedule)


def test_a_runtime_can_keep_its_runs_lines_off_its_stdout(cluster, workloads, caller):
    code = "def handler(event): print('private')"
    function = workloads.function(code, runtime=workloads.runtime(exportLogs=False))
    for _ in range(20):
        assert caller.call(function).json()["logs"] == "private\n"
    [its_run] = workloads.runs_of(function)
    assert "private" not in cluster.logs(workloads.owner_of(its_run), "runtime")
