import pytest
import yaml

from tests.support.pages import PROJECT
from tests.support.waiting import eventually
from warmrun_api.errors import Conflict, InvalidRequest, NotFound
from warmrun_api.resources import SCHEDULE

EXAMPLES = PROJECT / "docs/examples"


@pytest.fixture
def code(tmp_path):
    (tmp_path / "app.py").write_text("def handler(event): return event")
    return tmp_path / "app.py"


def manifest(name, **spec):
    header = {"apiVersion": SCHEDULE.api_version, "kind": SCHEDULE.name}
    return header | {"metadata": {"name": name}, "spec": {"function": "other"} | spec}


def test_a_deploy_s_schedule_calls_its_function_and_goes_with_it(server, name, code):
    client, schedule = server.client, f"schedule/{name}"
    rule = "At 02:30 on January 1 (Europe/Paris)"
    flags = ["--schedule", "30 2 1 1 *", "--time-zone", "Europe/Paris"]
    assert f"{rule}, next at " in server.krt("deploy", name, code, *flags).stderr

    server.api.patch_schedule("default", name, {"spec": {"input": [7]}})
    assert client.suspend(schedule).spec.suspend
    call = server.krt("trigger", name).stdout.strip()
    assert server.api.get_call("default", name, call, wait=60).output == [7]
    client.resume(name)
    eventually(lambda: (now := client.get(schedule).status).last_result and now.next_time)
    [row] = [row for row in server.krt("get", "schedules").stdout.splitlines() if name in row]
    assert all(cell in row for cell in ("Active", rule, "-01-01T01:30:00Z", "Succeeded"))

    client.deploy(name, code, schedule="@yearly")
    client.deploy(name, code)
    spec = client.get(schedule).spec
    assert (spec.cron, spec.time_zone, spec.input) == ("@yearly", "Europe/Paris", [7])
    client.delete(name)
    eventually(lambda: name not in str(server.api.list_schedules("default").items))


def test_a_schedule_that_cannot_be_written_deploys_nothing(server, name, code):
    with pytest.raises(InvalidRequest, match="bad hour"):
        server.client.deploy(name, code, schedule="0 24 * * *")
    with pytest.raises(InvalidRequest, match="needs a schedule"):
        server.client.deploy(name, code, time_zone="UTC")
    server.api.create_schedule("default", manifest(name, cron="@yearly"))
    with pytest.raises(Conflict, match="calls the Function other"):
        server.client.deploy(name, code, schedule="@daily")
    with pytest.raises(NotFound):
        server.client.get(name)
    with pytest.raises(Conflict, match=r"made no call.*other"):
        server.client.trigger(name)
    server.client.delete(f"schedule/{name}")


def test_the_server_and_apply_refuse_a_bad_rule(server, name, tmp_path):
    bad = manifest(name, cron="@daily", timeZone="CEST")
    with pytest.raises(InvalidRequest, match="no time zone 'CEST'"):
        server.api.create_schedule("default", bad)
    (tmp_path / "bad.yaml").write_text(yaml.safe_dump(bad))
    done = server.krt("apply", "--dry-run", "-f", tmp_path / "bad.yaml", check=False)
    assert (done.returncode != 0, "no time zone 'CEST'" in done.stderr) == (True, True)


def test_a_deploy_warns_until_its_schedule_names_one_of_several_tools(server, name):
    deploy = ["deploy", name, EXAMPLES / "shop.py", "--schedule", "@yearly"]
    assert "names no tool. Choose one of price, refund, audit" in server.krt(*deploy).stderr
    assert "will fail" not in server.krt(*deploy, "--schedule-tool", "audit").stderr
    call = server.client.spawned(name, server.client.trigger(name))
    assert call.result() == ["A1 is paid", "B2 is paid"]


def test_a_web_app_cannot_be_scheduled(server, name):
    with pytest.raises(InvalidRequest, match="cannot be scheduled"):
        server.client.deploy(name, EXAMPLES / "webhook.py", schedule="@daily")
