"""What a failed call leaves behind, and how long logs last."""

import json
import ssl

import httpx
import pytest

from tests.support.local import LocalServer
from tests.support.waiting import eventually
from warmrun_api import limits
from warmrun_api.errors import HandlerError, WarmrunError

SECRET = "sk-live-0123456789"
FAILING = """
import os

def items():
    yield 1
    raise KeyError(os.environ["KEY"])

def handler(event):
    print("using", os.environ["KEY"])
    if event == "fine":
        return None
    if event == "crash":
        os._exit(3)
    if event == "stream":
        return items()
    raise ValueError(f"bad key {os.environ['KEY']}")
"""


@pytest.fixture(scope="module")
def failing(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("failing")
    (folder / "app.py").write_text(FAILING)
    (folder / ".env").write_text(f"KEY={SECRET}")
    return server.client.deploy("failing", folder / "app.py", env_file=folder / ".env")


def fail(server, event, invocation_id):
    with pytest.raises(WarmrunError) as caught:
        server.client.invoke("failing", event, invocation_id=invocation_id)

    def recorded():
        records = server.api.list_calls("default", "failing").items
        return next((each for each in records if each.invocation_id == invocation_id), None)

    record = eventually(recorded)
    return caught.value, server.api.get_call("default", "failing", record.id, with_input=True)


def test_the_traceback_reaches_the_logs_and_the_record_masked(server, failing):
    error, record = fail(server, {"card": 4}, "first")
    assert (error.detail, error.logs) == (f"ValueError: bad key {SECRET}", f"using {SECRET}\n")
    assert SECRET in error.traceback
    detail, traceback = (text.replace(SECRET, "***") for text in (error.detail, error.traceback))
    assert (record.phase, record.origin, record.input) == ("Failed", "invoke", None)
    assert record.revision == failing.status.revision
    assert (record.error.traceback, record.error.logs) == (traceback, "using ***\n")
    lines = [line.message for line in server.client.logs("failing", invocation_id="first")]
    heading = "Call first failed with HandlerError:"
    assert lines == [f"using {SECRET}", heading, *traceback.splitlines()]
    assert lines[-1] == detail
    described = server.krt("describe", "failing").stdout
    assert any(record.id in row and detail in row for row in described.splitlines())


@pytest.mark.parametrize(
    ("event", "code"), [("crash", "WorkerCrashed"), ("stream", "HandlerError")]
)
def test_a_crash_and_a_broken_stream_are_recorded_too(server, failing, event, code):
    _, record = fail(server, event, event)
    assert (record.error.code, record.error.logs) == (code, "using ***\n")
    lines = [line.message for line in server.client.logs("failing") if line.stream == "system"]
    assert any(line.startswith(f"Call {event} failed with {code}") for line in lines)
    assert SECRET not in json.dumps([record.document(), lines])


def test_a_spawned_call_s_error_is_masked(server, failing):
    spawned = server.client.spawn("failing")
    record = server.api.get_call("default", "failing", spawned.id, wait=60)
    assert (record.error.detail, record.error.logs) == ("ValueError: bad key ***", "using ***\n")


def test_a_success_s_logs_are_masked_only_in_a_record(server, failing):
    spawned = server.client.spawn("failing", "fine")
    assert server.api.get_call("default", "failing", spawned.id, wait=60).logs == "using ***\n"
    assert server.client.call("failing", "fine").logs == f"using {SECRET}\n"


def test_the_input_is_kept_on_request(server, failing):
    server.api.patch_function("default", "failing", {"spec": {"keepInputs": True}})
    server.client.wait("failing")
    assert fail(server, {"card": 4}, "kept")[1].input == {"card": 4}


def test_records_are_bounded_in_rate(server, name, tmp_path):
    def dropped():
        sample = 'warmrun_dropped_failure_records_total{reason="rate"} '
        tls = ssl.create_default_context(cafile=server.ca_file)
        headers = {"Authorization": f"Bearer {server.token}"}
        lines = httpx.get(f"{server.url}/metrics", headers=headers, verify=tls).text.splitlines()
        return sum(float(line.removeprefix(sample)) for line in lines if line.startswith(sample))

    def recorded():
        first = server.api.list_calls("default", name)
        token = first.metadata.continue_
        rest = server.api.list_calls("default", name, continue_token=token).items if token else []
        return len(first.items) + len(rest)

    (tmp_path / "app.py").write_text("def handler(event): raise ValueError")
    server.client.deploy(name, tmp_path / "app.py")
    before, count = dropped(), limits.FAILURE_RECORD_BURST + 60
    for _ in range(count):
        with pytest.raises(HandlerError):
            server.client.invoke(name)
    left_out = dropped() - before
    assert 0 < left_out <= 60
    eventually(lambda: recorded() == count - left_out)
    server.client.delete(name)


def test_logs_outlive_a_redeploy_and_a_restart(tmp_path):
    def messages(name, **options):
        return [line.message for line in server.client.logs(name, **options)]

    (tmp_path / "task.sh").write_text("echo done")
    with LocalServer(tmp_path / "home") as server:
        for version in ("one", "two"):
            (tmp_path / "app.py").write_text(f"def handler(event): print({version!r}, event)")
            server.client.deploy("app", tmp_path / "app.py")
            server.client.invoke("app", "before", invocation_id=version)
        eventually(lambda: len(server.api.list_runs("default").items) == 1)
        assert messages("app") == ["one before", "two before"]
        server.client.run(tmp_path / "task.sh", name="task")
    with server:
        server.client.invoke("app", "after")
        assert messages("app") == ["one before", "two before", "two after"]
        assert messages("app", tail=2) == ["two before", "two after"]
        assert messages("app", invocation_id="one") == ["one before"]
        assert messages("task") == ["done"]
