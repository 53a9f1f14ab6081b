import pytest

from warmrun.control.functions import revisions
from warmrun.control.functions.revisions import live_changes, revision_of, run_spec
from warmrun_api.models import Function, Run
from warmrun_api.validators import with_defaults

INLINE = {"inlinePath": "hello.py", "inline": "def handler(event):\n    return 'é'\n"}
ENV = [
    {"name": "A", "value": "1"},
    {"name": "B", "valueFrom": {"secretKeyRef": {"name": "s", "key": "k", "optional": True}}},
    {"name": "C", "valueFrom": {"configMapKeyRef": {"name": "c", "key": "k"}}},
]
# What release 5afa502 computes: for a spec and annotations, the revision.
RELEASED = [
    ({}, {}, "64011fd9ff"),
    ({"env": [], "source": {}}, {}, "64011fd9ff"),
    ({"source": INLINE, "pool": {"maxWorkers": 2}, "replicas": 3}, {}, "a8c9171c2e"),
    ({"source": INLINE}, {"kruntimes.io/restart": "1"}, "999ddaf4ff"),
    ({"source": {"archive": "H4sI"}, "env": ENV}, {}, "eaa77dad7c"),
    ({"source": {"repoURL": "https://example.com/a.git", "commitSHA": "main"}}, {}, "49ca645d05"),
]


def stored(annotations=None, **spec):
    document = {
        "metadata": {"name": "f", "annotations": annotations or {}},
        "spec": {"runtime": "python", "handler": "hello.handler"} | spec,
    }
    return Function.model_validate(with_defaults("Function", document))


@pytest.mark.parametrize(("spec", "annotations", "revision"), RELEASED)
def test_a_released_function_keeps_its_revision(spec, annotations, revision):
    assert revision_of(stored(annotations, **spec)) == revision


def test_a_later_field_counts_only_when_it_differs_from_its_default(monkeypatch):
    monkeypatch.setitem(revisions.REVISION_FIELDS, "replicas", 1)
    one, two, none = (revision_of(stored(replicas=count)) for count in (1, 2, 0))
    assert one == RELEASED[0][2]
    assert len({one, two, none}) == 3


def test_a_run_gets_the_fields_that_the_spec_passes_on():
    assert run_spec(stored(source=INLINE, env=ENV, replicas=2)) == {
        "runtime": "python",
        "source": INLINE,
        "env": ENV,
        "mode": {"function": {"handler": "hello.handler"}},
        "pool": {},
    }


def test_only_an_edit_that_makes_no_revision_reaches_a_running_run():
    before = stored(pool={"minWorkers": 1})
    run = Run.model_validate({"metadata": {}, "spec": run_spec(before)})
    assert live_changes(before, run) == {}
    after = stored(pool={"maxWorkers": 2}, handler="other.handler")
    assert live_changes(after, run) == {"pool": {"minWorkers": None, "maxWorkers": 2}}
