import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.objects import function, inline
from tests.support.runs import NS, function_when, reason
from tests.support.waiting import eventually
from warmrun_api.errors import NotReady
from warmrun_api.names import FUNCTION_LABEL, RESTART_ANNOTATION


def returning(value):
    return f"def handler(event): return {value!r}"


def deployed(server, name, code, **spec):
    server.api.create_function(NS, function(name, code, **spec))
    return function_when(server, name, "RolledOut")


def edited(server, name, outcome="RolledOut", **spec):
    server.api.patch_function(NS, name, {"spec": spec})
    return function_when(server, name, outcome)


def runs_of(server, name):
    return server.api.list_runs(NS, label_selector=f"{FUNCTION_LABEL}={name}").items


def uids(deployment):
    return {run.uid for run in deployment.status.runs if run.serving}


def answer(server, name, **options):
    return server.api.invoke_function(NS, name, None, **options).output


def test_a_name_and_its_url_outlive_a_redeploy(server, name):
    first = deployed(server, name, returning(1))
    second = edited(server, name, source=inline(returning(2)))
    assert second.status.endpoint == first.status.endpoint
    assert answer(server, name) == 2
    eventually(lambda: {run.metadata.uid for run in runs_of(server, name)} == uids(second))


def test_a_pool_edit_keeps_the_runs(server, name):
    before = deployed(server, name, returning(1), pool={"maxQueueSize": 3})
    after = edited(server, name, pool={"maxWorkers": 2, "maxQueueSize": None})
    assert uids(after) == uids(before)
    assert [run.spec.pool.document() for run in runs_of(server, name)] == [{"maxWorkers": 2}]


def test_the_restart_annotation_makes_new_runs(server, name):
    before = deployed(server, name, returning(1))
    server.api.patch_function(NS, name, {"metadata": {"annotations": {RESTART_ANNOTATION: "1"}}})
    eventually(lambda: uids(server.api.get_function(NS, name)) - uids(before))


def test_replicas_follow_the_spec(server, name):
    one = deployed(server, name, returning(1))
    three = edited(server, name, replicas=3)
    assert uids(one) < uids(three) and three.status.ready_replicas == 3
    assert reason(edited(server, name, replicas=0)) == "ScaledToZero"
    with pytest.raises(NotReady, match="replicas"):
        answer(server, name)
    eventually(lambda: not runs_of(server, name))


@pytest.mark.parametrize(
    ("change", "outcome", "complaint"),
    [
        ({"source": inline("import missing_module")}, "RevisionFailed", "missing_module"),
        ({"runtime": "cobol"}, "Unschedulable", "cobol"),
    ],
)
def test_a_revision_that_cannot_serve_leaves_the_old_one(server, name, change, outcome, complaint):
    good = deployed(server, name, returning("good"))
    stuck = edited(server, name, outcome, **change)
    assert complaint in stuck.status.conditions[-1].message
    assert (answer(server, name), reason(stuck)) == ("good", "Serving")

    # Even when the old Run is lost meanwhile.
    server.api.patch_run(NS, good.status.runs[0].name, {"spec": {"cancelRequested": True}})
    eventually(lambda: uids(server.api.get_function(NS, name)) - uids(good))
    assert answer(server, name) == "good"

    edited(server, name, runtime="python", source=inline(returning("good")))
    eventually(lambda: len(runs_of(server, name)) == 1)


def test_a_deleted_run_gets_a_successor(server, name):
    before = deployed(server, name, returning(1))
    server.api.delete_run(NS, before.status.runs[0].name)
    assert answer(server, name) == 1
    eventually(lambda: uids(server.api.get_function(NS, name)) - uids(before))


def test_a_function_takes_its_runs_with_it(server, name):
    deployed(server, name, returning(1), replicas=2)
    server.api.delete_function(NS, name)
    eventually(lambda: not runs_of(server, name))


def test_redeploys_under_steady_calls_drop_and_repeat_nothing(server, name, tmp_path):
    def recording(version):
        return f"""
            def handler(event, context):
                with open({str(tmp_path / "calls")!r}, "a") as calls:
                    calls.write(context.invocation_id + "\\n")
                return {version}
        """

    def keep_calling(caller):
        sent = []
        while not done.is_set():
            sent.append(f"{caller}-{len(sent)}")
            seen.add(answer(server, name, invocation_id=sent[-1]))
        return sent

    done, seen = threading.Event(), set()
    deployed(server, name, recording(0), pool={"maxWorkers": 2})
    with ThreadPoolExecutor(16) as threads:
        callers = [threads.submit(keep_calling, caller) for caller in range(16)]
        try:
            for version in range(1, 21):
                edited(server, name, source=inline(recording(version)))
                eventually(lambda version=version: version in seen)
            edited(server, name, "RevisionFailed", source=inline("cannot load"))
            assert answer(server, name, invocation_id="last") == 20
        finally:
            done.set()
    sent = ["last", *(call for caller in callers for call in caller.result())]
    assert Counter((tmp_path / "calls").read_text().split()) == Counter(sent)
