"""History and rollback, from `krt` and the SDK, on a real `krt dev`."""

import json

import pytest

from tests.support.objects import function, inline
from tests.support.runs import NS, function_when
from tests.support.waiting import eventually
from warmrun import AsyncClient
from warmrun.sdk.errors import DeployFailed
from warmrun_api import limits, names
from warmrun_api.conditions import is_true
from warmrun_api.errors import HandlerError, InvalidRequest, NotFound
from warmrun_api.models import Values

RAISES = "def handler(event): raise ValueError('bad')"
READS = "import os\ndef handler(event): return os.environ.get('WORD')"
APP = "def handler(environ, start):\n    start('200 OK', [])\n    return [b'']"


def returning(value):
    return f"def handler(event): return {value!r}"


def states(server, name):
    return [(entry.revision, entry.state) for entry in server.client.history(name)]


def test_a_bad_deploy_is_seen_in_the_history_and_rolled_back(server, name, deploy):
    good = deploy(returning(1), pool={"maxWorkers": 2}).status.revision
    bad = deploy(RAISES, env={"MODE": "hunter2"}, replicas=2).status.revision
    with pytest.raises(HandlerError):
        server.client.invoke(name)
    _, newest, oldest = server.krt("history", name).stdout.splitlines()
    assert newest.split()[0] == bad and oldest.split()[::4] == [good, "Replaced"]
    assert "Serving" in newest and newest.endswith("source: main.py +1 -1; env: +MODE")

    assert f"serves revision {good}" in server.krt("rollback", name).stdout
    result = server.client.call(name)
    assert (result.output, result.revision) == (1, good)
    spec = server.client.get(name).spec
    assert (spec.env, spec.pool.max_workers, spec.replicas) == ([], 2, 2)
    listed = json.loads(server.krt("history", name, "-o", "json").stdout)["items"]
    assert [(each["revision"], each["percent"]) for each in listed] == [(good, 100), (bad, 0)]


def test_a_rollback_from_a_deploy_that_cannot_load_keeps_the_run_that_serves(server, name, deploy):
    good = deploy(returning(1))
    with pytest.raises(DeployFailed):
        deploy("raise ImportError('no such thing')")
    failed, serving = server.client.history(name)
    assert (failed.state, serving.state) == ("Failed", "Serving")
    assert "ImportError: no such thing" in server.krt("history", name).stdout
    assert server.client.rollback(name).status.runs == good.status.runs


def test_a_rollback_right_after_an_edit_undoes_that_edit(server, name, deploy):
    deploy(returning(1))
    second = deploy(returning(2)).status.revision
    server.api.patch_function(NS, name, {"spec": {"source": inline(RAISES)}})
    assert server.client.rollback(name).status.revision == second


async def test_to_names_a_revision_or_its_start(server, name, deploy):
    first = deploy(returning(1)).status.revision
    with pytest.raises(NotFound, match="no earlier revision"):
        server.client.rollback(name)
    deploy(returning(2))
    deploy(returning(3))
    async with AsyncClient(server.url, token=server.token, ca_file=server.ca_file) as client:
        with pytest.raises(NotFound, match=f"no revision zz. It keeps .*{first}"):
            await client.rollback(name, "zz")
        await client.rollback(name, first[:6])
        result = await client.call(name)
        assert (result.output, result.revision) == (1, first)
        assert len(await client.history(name)) == 3


def test_putting_the_fields_back_is_a_rollback_too(server, name):
    server.api.create_function(NS, function(name, returning(1)))
    first = function_when(server, name, "RolledOut").status.revision
    for value in (2, 1):
        server.api.patch_function(NS, name, {"spec": {"source": inline(returning(value))}})
        function_when(server, name, "RolledOut")
    assert [state for _, state in states(server, name)] == ["Serving", "Replaced"]
    assert states(server, name)[0][0] == first


def test_a_public_app_is_not_rolled_back_to_a_plain_handler(server, name, deploy):
    deploy(returning(1))
    deploy(APP, handler="main.handler", interface="wsgi", public=True)
    with pytest.raises(InvalidRequest, match="is no web app"):
        server.client.rollback(name)


def test_failed_deploys_never_push_out_the_revision_to_go_back_to(server, name, deploy):
    good = deploy(returning(1)).status.revision
    for number in range(limits.KEPT_REVISIONS):
        server.api.patch_function(NS, name, {"spec": {"source": inline(f"1/0 # {number}")}})
        function_when(server, name, "RevisionFailed")
    deploy(RAISES)
    eventually(lambda: len(states(server, name)) == limits.KEPT_REVISIONS)
    assert server.client.rollback(name).status.revision == good
    server.client.delete(name)
    assert not server.api.list_revisions(NS, label_selector=f"{names.FUNCTION_LABEL}={name}").items


def test_the_last_good_revision_comes_back_from_zero_if_the_new_one_fails(server, name, deploy):
    deploy(returning(1))
    server.api.patch_function(NS, name, {"spec": {"replicas": 0}})
    function_when(server, name, "RolledOut")
    server.api.patch_function(NS, name, {"spec": {"replicas": 1, "source": inline("1/0")}})
    function_when(server, name, "RevisionFailed")
    assert server.client.invoke(name) == 1


def test_an_env_files_secret_stays_while_a_kept_revision_names_it(server, name, deploy, tmp_path):
    env_file = tmp_path / "values.env"
    for word in ("first", "second"):
        env_file.write_text(f"WORD={word}")
        deploy(READS, env_file=env_file)
    deploy(returning(0))
    told = server.krt("rollback", name, "--to", server.client.history(name)[-1].revision).stderr
    assert "not restored" in told and "WORD" in told
    assert server.client.invoke(name) == "second"
    deploy(returning(0))
    server.client.delete(name)
    with pytest.raises(NotFound):
        server.api.delete_secret(NS, name + names.ENV_SECRET_SUFFIX)


def test_that_secret_goes_with_the_last_such_revision(server, name, deploy, tmp_path):
    (tmp_path / "values.env").write_text("WORD=first")
    deploy(READS, env_file=tmp_path / "values.env")
    for number in range(limits.KEPT_REVISIONS):
        deploy(returning(number))
    with pytest.raises(NotFound):
        server.api.delete_secret(NS, name + names.ENV_SECRET_SUFFIX)


@pytest.mark.parametrize("kind", ["secret", "configMap"])
def test_an_edit_of_a_value_rolls_only_the_function_that_asks(server, name, kind):
    put = server.api.put_secret if kind == "secret" else server.api.put_config_map

    def write(**values):
        put(NS, name, Values(runtimes=["python"], values=values))

    write(WORD="old")
    env = [{"name": "WORD", "valueFrom": {f"{kind}KeyRef": {"name": name, "key": "WORD"}}}]
    server.api.create_function(NS, function(name, READS, env=env, restartOnChange=True))
    server.api.create_function(NS, function(f"{name}-not", READS, env=env))
    before = function_when(server, name, "RolledOut").status
    function_when(server, f"{name}-not", "RolledOut")

    write(WORD="old", UNREAD="1")
    server.api.patch_function(NS, name, {"spec": {"attempts": 2}})
    assert function_when(server, name, "RolledOut").status.runs == before.runs

    write(UNREAD="1")
    assert is_true(function_when(server, name, "RevisionFailed").status.conditions, "Stalled")
    assert server.client.invoke(name) == "old"

    write(WORD="new")
    eventually(lambda: server.client.invoke(name) == "new")
    assert server.client.invoke(f"{name}-not") == "old"
    assert states(server, name) == [(before.revision, "Serving")]
