"""Canaries on a real `krt dev`: their share, their withdrawal and their promotion."""

import itertools
import json
import re
import ssl
from collections import Counter
from contextlib import suppress

import httpx
import pytest

from tests.support.mcp_clients import over_http
from tests.support.objects import function
from tests.support.runs import NS, function_when, reason
from tests.support.waiting import eventually
from warmrun.sdk.errors import DeployFailed
from warmrun_api.errors import Conflict, HandlerError, InvalidRequest, UnknownTool
from warmrun_api.names import REVISION_HEADER

HANDLER = """
def handler(event):
    print("called")
    if event == "bad input":
        raise ValueError(event)
    return {word!r}
"""
TOOL = """
import warmrun

@warmrun.tool
def word() -> str:
    return {word!r}
"""
APP = """
def handler(environ, start):
    start({status!r}, [])
    yield {word!r}.encode()
    yield b""
"""
RAISES = "def handler(event): raise ValueError('bad')"
WEB = {"handler": "main.handler", "interface": "wsgi"}
SHARES = {"stable": 80, "canary": 20}


@pytest.fixture
def trial(deploy):
    def start(template=HANDLER, **options):
        deploy(template.format(word="stable", status="200 OK"), **options)
        return deploy(template.format(word="canary", status="200 OK"), canary=20, **options)

    return start


@pytest.fixture
def http(server):
    trust = ssl.create_default_context(cafile=server.ca_file)
    with httpx.Client(verify=trust, headers={"Authorization": f"Bearer {server.token}"}) as client:
        yield client


def words(server, name, count=100):
    return Counter(server.client.invoke(name) for _ in range(count))


def is_withdrawn(server, name):
    return reason(server.client.get(name), "Updated") == "CanaryWithdrawn"


def test_a_canary_takes_its_share_until_it_is_promoted(server, name, trial, deploy, http):
    status = trial(replicas=2).status
    revisions = {"stable": status.ready_revision, "canary": status.revision}
    replies = [http.post(status.endpoint.url) for _ in range(100)]
    assert Counter(reply.json()["output"] for reply in replies) == SHARES
    assert all(r.headers[REVISION_HEADER] == revisions[r.json()["output"]] for r in replies)
    history = [(each.state, each.percent) for each in server.client.history(name)]
    assert history == [("Canary", 20), ("Serving", 80)]

    lines = map(json.loads, server.krt("logs", name, "-o", "json").stdout.splitlines())
    logged = Counter(line["revision"] for line in lines if line["message"] == "called")
    assert logged == {revisions[word]: count for word, count in SHARES.items()}
    metrics = http.get(f"{server.url}/metrics").text.splitlines()
    counted = [line for line in metrics if line.startswith("warmrun_pool_requests_total")]
    assert [float(n.split()[-1]) for n in counted if f'revision="{status.revision}"' in n] == [20]

    def top():
        words(server, name)
        printed = server.krt("top", "--once").stdout
        rows = (
            rf"{name} +{rev} +{role} +[\d.]+/s +0\.0% +[\d.]+ms" for role, rev in revisions.items()
        )
        return all(re.search(row, printed) for row in rows)

    eventually(top)

    wider = deploy(HANDLER.format(word="canary"), canary=50).status
    assert wider.runs == status.runs
    assert words(server, name) == {"stable": 50, "canary": 50}
    assert f"serves revision {status.revision}" in server.krt("promote", name).stdout
    assert words(server, name) == {"canary": 100}
    assert "has no canary" in server.krt("promote", name, check=False).stderr


def test_the_share_holds_for_spawned_calls(server, name, trial):
    trial()
    one_by_one = Counter(server.client.spawn(name).result() for _ in range(100))
    calls = [server.client.spawn(name) for _ in range(100)]
    assert one_by_one == Counter(call.result() for call in calls) == SHARES


def test_the_share_holds_for_calls_from_a_function(server, name, trial):
    trial()
    code = f"def handler(event, context): return [context.invoke({name!r}) for _ in range(100)]"
    server.api.create_function(NS, function(f"{name}-caller", code))
    assert Counter(server.client.invoke(f"{name}-caller")) == SHARES


def test_the_share_holds_for_a_web_app(trial, http):
    status = trial(APP, public=True, **WEB).status
    for url in (status.web_url, status.public_url):
        replies = [http.get(url) for _ in range(100)]
        assert Counter(reply.text for reply in replies) == SHARES
        named = Counter(reply.headers.get(REVISION_HEADER) for reply in replies)
        assert named[status.revision] == (20 if url == status.web_url else 0)


async def test_the_share_holds_over_mcp(server, name, trial):
    trial(TOOL)
    trust = ssl.create_default_context(cafile=server.ca_file)
    async with over_http(f"{server.url}/v1/namespaces/{NS}/mcp", server.token, trust) as client:
        results = [await client.call_tool(f"{name}_word", {}) for _ in range(100)]
    assert Counter(result.content[0].text for result in results) == SHARES


@pytest.mark.parametrize("way", ["invoke", "spawn"])
def test_a_canary_that_always_raises_is_withdrawn_and_says_why(server, name, deploy, way):
    stable = deploy(HANDLER.format(word="stable")).status
    deploy(RAISES, canary=20)
    outcomes = Counter()

    def call():
        client = server.client
        try:
            outcomes[client.invoke(name) if way == "invoke" else client.spawn(name).result()] += 1
        except HandlerError:
            outcomes["failed"] += 1
        return is_withdrawn(server, name)

    eventually(call, timeout=30)
    assert outcomes["failed"] <= 20 * (outcomes.total() // 100 + 1)
    assert words(server, name) == {"stable": 100}
    assert server.client.get(name).status.runs == stable.runs
    assert "(100%), and the stable revision 0 of" in server.krt("history", name).stdout
    with pytest.raises(DeployFailed, match="was withdrawn"):
        server.client.wait(name)
    with pytest.raises(Conflict, match="was withdrawn"):
        server.client.promote(name)
    assert server.client.rollback(name).status.runs == stable.runs


def test_a_web_app_that_answers_500_is_withdrawn(server, name, deploy, http):
    deploy(APP.format(word="stable", status="200 OK"), **WEB)
    url = deploy(APP.format(word="", status="500 Oops"), canary=20, **WEB).status.web_url
    eventually(lambda: http.get(url) and is_withdrawn(server, name), timeout=30)


def test_a_canary_that_has_lost_a_tool_is_withdrawn(server, name, deploy):
    deploy(TOOL.format(word="stable"))
    deploy(TOOL.format(word="canary").replace("def word", "def renamed"), canary=20)

    def call():
        with suppress(UnknownTool):
            server.client.invoke(name, {}, tool="word")
        return is_withdrawn(server, name)

    eventually(call, timeout=30)


def test_a_good_canary_outlasts_a_bad_one_under_the_same_bad_input(server, name, trial, tmp_path):
    trial()
    control = f"{name}-bad"
    for code, options in ((HANDLER.format(word=""), {}), (RAISES, {"canary": 20})):
        (tmp_path / "other.py").write_text(code)
        server.client.deploy(control, tmp_path / "other.py", **options)
    # Every fifth call is bad, which a canary that took every fifth call would be blamed for.
    events = itertools.cycle([None] * 4 + ["bad input"])

    def call_both():
        event = next(events)
        for each in (name, control):
            list(server.client.map(each, [event], return_exceptions=True))
        return is_withdrawn(server, control)

    eventually(call_both, interval=0)
    assert reason(server.client.get(name), "Updated") == "Canary"


def test_the_stable_revision_is_kept_at_full_strength(server, name, trial):
    status = trial(pool={"maxWorkers": 2}).status
    [stable] = [run for run in status.runs if run.revision == status.ready_revision]
    server.api.patch_function(NS, name, {"spec": {"replicas": 2, "pool": {"maxWorkers": 3}}})
    server.client.delete(f"run/{stable.name}")
    runs = function_when(server, name, "Canary").status.runs
    pools = [(r.revision, server.api.get_run(NS, r.name).spec.pool.max_workers) for r in runs]
    assert pools == [(status.ready_revision, 2)] * 2 + [(status.revision, 3)]
    assert words(server, name) == SHARES


def test_a_deploy_that_cannot_load_leaves_the_stable_revision_and_not_the_canary(
    server, name, trial, deploy
):
    trial()
    for options in ({}, {"canary": 20}):
        with pytest.raises(DeployFailed, match="ZeroDivisionError"):
            deploy("1/0", **options)
        assert words(server, name) == {"stable": 100}


def test_a_canary_may_add_to_its_env_file_but_not_change_it(server, name, deploy, tmp_path):
    code, env_file = "import os\ndef handler(e): return os.environ['A']", tmp_path / "values.env"
    env_file.write_text("A=1")
    before = deploy(code, env_file=env_file)
    env_file.write_text("A=2")
    with pytest.raises(Conflict, match="another value for A"):
        deploy(code, env_file=env_file, canary=20)
    assert server.client.get(name).spec == before.spec
    env_file.write_text("A=1\nB=2")
    deploy(code, env_file=env_file, canary=20)
    assert words(server, name) == {"1": 100}


def test_the_first_revision_is_no_canary(server, name, tmp_path, deploy):
    for percent in (0, 100):
        with pytest.raises(InvalidRequest, match=r"canary\.percent"):
            deploy(RAISES, canary=percent)
    (tmp_path / "main.py").write_text(HANDLER.format(word="first"))
    assert "takes every call" in server.krt("deploy", name, tmp_path, "--canary", 5).stderr
    assert words(server, name, 10) == {"first": 10}
