"""Functions that scale, in `krt dev`. They fall asleep together, and each test wakes its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.objects import ECHO, function, inline
from tests.support.runs import NS, function_when
from tests.support.waiting import eventually
from tests.support.web import APPS, anonymous, with_token
from warmrun.sdk.errors import DeployFailed
from warmrun_api.conditions import is_true
from warmrun_api.errors import InvalidRequest

TO_ZERO = {"minReplicas": 0, "maxReplicas": 4, "scaleDownDelay": "100ms"}
ACCEPT = {"Accept": "application/json, text/event-stream"}
TOOLS = "import warmrun\n@warmrun.tool\ndef double(n: int) -> int:\n    return 2 * n\n"
NESTING = "def handler(event, context):\n    return context.invoke('zero-inner', event)\n"
# It returns only once `count` calls are running at once.
MEETING = """
import os, pathlib, time
def handler(event):
    folder = pathlib.Path(event["folder"])
    (folder / str(os.getpid())).touch()
    while len(list(folder.iterdir())) < event["count"]:
        time.sleep(0.01)
    return os.getpid()
"""
FUNCTIONS = {
    "zero-call": {},
    "zero-schedule": {},
    "zero-broken": {},
    "zero-canary": {},
    "zero-inner": {},
    "zero-outer": {"code": NESTING},
    "zero-tools": {"code": TOOLS, "handler": "main.*"},
    "zero-burst": {"code": MEETING, "pool": {"maxWorkers": 1}},
    "zero-spawn": {"code": MEETING, "pool": {"maxWorkers": 2}},
}


@pytest.fixture(scope="module", autouse=True)
def asleep(server):
    for name, spec in FUNCTIONS.items():
        server.api.create_function(NS, function(name, scaling=TO_ZERO, **spec))
    server.client.deploy(
        "zero-web",
        APPS,
        handler="asgi",
        public=True,
        min_replicas=0,
        scale_down_delay=0.1,
        interface="asgi",
    )
    function_when(server, "zero-canary", "RolledOut")
    canary = {"canary": {"percent": 50}, "source": inline("def handler(event): return 'new'")}
    server.api.patch_function(NS, "zero-canary", {"spec": canary})
    names = [*FUNCTIONS, "zero-web"]
    for name in names:
        eventually(lambda name=name: is_asleep(server, name))
    yield
    for name in names:
        server.client.delete(name, wait=False)


def status_of(server, name):
    return server.api.get_function(NS, name).status


def is_asleep(server, name):
    status = status_of(server, name)
    return status.ready_revision and not status.replicas


def test_a_function_at_zero_is_ready_and_a_call_wakes_it(server):
    status = status_of(server, "zero-call")
    assert is_true(status.conditions, "Ready") and is_true(status.conditions, "Updated")
    assert (status.scaling.wanted_replicas, status.scaling.reason) == (0, "Idle")
    assert server.api.invoke_function(NS, "zero-call", 7).output == 7
    with with_token(server, server.url) as client:
        metrics = client.get("metrics").text
    woken = 'function="zero-call",namespace="default",reason="Woken"} 1.0'
    assert f"warmrun_function_scalings_total{{{woken}" in metrics


def test_a_burst_goes_to_replicas_that_did_not_exist_when_it_came(server, tmp_path):
    event = {"folder": str(tmp_path), "count": 4}
    with ThreadPoolExecutor(4) as threads:
        workers = set(threads.map(lambda _: server.client.invoke("zero-burst", event), range(4)))
    assert len(workers) == 4
    assert "zero-burst" in [each.name for each in server.api.read_runtime_metrics().functions]


def test_spawned_calls_wake_it_and_get_replicas_for_their_share_of_each(server, tmp_path):
    event = {"folder": str(tmp_path), "count": 2}
    calls = [server.client.spawn("zero-spawn", event) for _ in range(2)]
    assert len({call.result() for call in calls}) == 2


def test_a_schedule_wakes_it(server):
    spec = {"function": "zero-schedule", "cron": "@yearly", "input": 5}
    server.api.create_schedule(NS, function("zero-schedule") | {"kind": "Schedule", "spec": spec})
    assert (
        server.client.spawned("zero-schedule", server.client.trigger("zero-schedule")).result() == 5
    )
    server.api.delete_schedule(NS, "zero-schedule")


def test_a_public_request_wakes_a_web_app(server):
    with anonymous(status_of(server, "zero-web").public_url) as public:
        assert public.get("hello").json()["path"] == "/hello"


def test_a_nested_call_wakes_its_callee(server):
    assert server.client.invoke("zero-outer", 3) == 3


def test_listing_tools_wakes_nothing_and_calling_one_over_mcp_does(server):
    def ask(method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        with with_token(server, f"{server.url}/v1/namespaces/{NS}") as client:
            return client.post("mcp", json=message, headers=ACCEPT).text

    assert "zero-tools_double" in ask("tools/list")
    assert status_of(server, "zero-tools").scaling.reason == "Idle"
    reply = ask("tools/call", name="zero-tools_double", arguments={"n": 4})
    assert '"text":"8"' in reply


def test_a_revision_that_cannot_load_is_found_at_zero_and_the_last_good_one_wakes(server):
    server.api.patch_function(NS, "zero-broken", {"spec": {"source": inline("import nothing")}})
    function_when(server, "zero-broken", "RevisionFailed")
    assert server.api.invoke_function(NS, "zero-broken", 1).output == 1


def test_a_canary_sleeps_and_wakes_with_its_function(server):
    eventually(lambda: status_of(server, "zero-canary").canary and is_asleep(server, "zero-canary"))
    answers = set()
    eventually(lambda: answers.add(server.client.invoke("zero-canary", "old")) or len(answers) > 1)
    assert answers == {"old", "new"}


def test_a_deploy_with_no_minimum_still_proves_that_it_loads(server, name, tmp_path):
    (tmp_path / "main.py").write_text(f"import nothing\n{ECHO}")
    with pytest.raises(DeployFailed, match="nothing"):
        server.client.deploy(name, tmp_path / "main.py", min_replicas=0)
    server.client.delete(name, wait=False)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"min_replicas": 3, "max_replicas": 2}, "minReplicas"),
        ({"max_replicas": 101}, "100"),
        ({"replicas": 2, "max_replicas": 4}, "either a fixed number"),
    ],
)
def test_bounds_that_make_no_sense_are_refused(server, name, tmp_path, options, complaint):
    (tmp_path / "main.py").write_text(ECHO)
    with pytest.raises(InvalidRequest, match=complaint):
        server.client.deploy(name, tmp_path / "main.py", **options)
