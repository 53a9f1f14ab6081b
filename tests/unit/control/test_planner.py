"""Which Pods a Runtime makes, empties and deletes, and how many it wants."""

import itertools
import random
from dataclasses import replace

import pytest

from tests.support.objects import task_run
from warmrun.control.runtimes.census import Census
from warmrun.control.runtimes.planner import plan, plan_single_use
from warmrun.control.runtimes.sizing import Cause, Sizer
from warmrun.store.pods import RuntimePod
from warmrun_api import names
from warmrun_api.models import PodRole, Run, RuntimeSpec, SingleUsePods

CAPACITY = {"runs": 2, "memory": 1000}
TEMPLATE = {"spec": {"containers": [{"name": "runtime", "image": "any"}]}}
numbers = itertools.count()


def pod(name, template="new", ready=True, **fields):
    return RuntimePod(
        "ns", name, name, "rt", "", CAPACITY, ready, False, "", template=template, **fields
    )


def run(on=None, *, function="f", revision="1", replaces=None, memory=0, phase=None, **meta):
    """A Function's Run, or a task if `function` is None. Pending unless it is `on` a Pod."""
    name = f"run-{next(numbers)}"
    document = task_run(name, resources={"requests": {"memory": memory} if memory else {}})
    document["metadata"] |= {"uid": name, **meta}
    if function:
        owner = {"apiVersion": "v", "kind": "Function", "name": function, "uid": function}
        document["metadata"] |= {
            "ownerReferences": [owner | {"controller": True}],
            "labels": {names.FUNCTION_LABEL: function, names.REVISION_LABEL: revision},
            "annotations": {names.REPLACES_ANNOTATION: replaces.metadata.uid} if replaces else {},
        }
    status = {"phase": phase or ("Ready" if on else "Pending"), "assignedPodUID": on}
    return Run.model_validate(document | {"status": status})


def steps(pods, runs=(), *, size):
    made = plan(Census(pods, runs, "new"), size)
    return made.create, {p.name: role for p, role in made.roles}, [p.name for p in made.delete]


def test_an_old_pod_is_emptied_only_once_a_new_one_is_ready():
    old, runs = pod("old", "old"), [run("old")]
    assert steps([old], runs, size=1) == (1, {"old": "Outdated"}, [])
    old = replace(old, role="Outdated")
    assert steps([old, pod("new", ready=False, role="Reserved")], runs, size=1) == (0, {}, [])
    assert steps([old, pod("new", role="Reserved")], runs, size=1) == (0, {"old": "Emptying"}, [])


def test_a_failed_probe_does_not_call_a_move_off_but_a_crash_does():
    old, unready = pod("old", "old", role="Emptying"), pod("new", ready=False)
    unready, runs = replace(unready, heartbeat="1"), [run("old")]
    assert steps([old, unready], runs, size=1) == (0, {}, [])
    crashing = replace(unready, trouble="CrashLoopBackOff")
    assert steps([old, crashing], runs, size=1) == (0, {"old": "Outdated"}, [])


def test_a_new_pod_is_reserved_until_the_successors_exist():
    pods, first = [pod("old", "old", role="Emptying"), pod("new", role="Reserved")], run("old")
    assert steps(pods, [first], size=1) == (0, {}, [])
    assert steps(pods, [first, run(replaces=first)], size=1) == (0, {"new": None}, [])


def test_a_function_that_cannot_move_stops_the_roll():
    pods = [pod("a", "old", role="Emptying"), pod("b", "old", role="Outdated"), pod("new")]
    stuck = run("a")
    runs = [stuck, run("new", replaces=stuck, phase="Failed"), run("b")]
    assert steps(pods, runs, size=2) == (0, {}, [])


def test_a_spawned_call_keeps_its_pod_and_the_roll_goes_on():
    pods = [pod("a", "old", role="Emptying"), pod("b", "old", role="Outdated"), pod("new")]
    retired = run("a", deletionTimestamp="2030-01-01T00:00:00Z")
    assert steps(pods, [retired], size=2) == (1, {}, [])
    assert steps(pods, [], size=2) == (1, {}, ["a"])


def test_old_pods_that_outnumber_the_new_ones_do_not_block_the_roll():
    pods = [pod(name, "old", role="Emptying" if name < "c" else "Outdated") for name in "abcd"]
    runs = [run(name) for name in "aabbccdd"]
    assert steps(pods, runs, size=2)[0] == 1
    assert steps([*pods, pod("new", ready=False)], runs, size=2)[0] == 0
    assert steps([*pods, pod("new")], runs, size=2)[0] == 1


def test_a_template_that_is_taken_back_keeps_its_pods():
    pods = [pod("kept", role="Emptying"), pod("bad", "other")]
    assert steps(pods, [run("kept")], size=1) == (0, {"kept": None, "bad": "Emptying"}, [])


def test_scaling_in_takes_the_least_used_pod_and_none_with_a_task():
    pods = [pod("busy"), pod("light"), pod("task")]
    runs = [run("busy"), run("busy"), run("light"), run("task", function=None)]
    assert steps(pods, runs, size=2) == (0, {"light": "Emptying"}, [])
    assert steps(pods, runs, size=0) == (0, {"light": "Emptying", "busy": "Emptying"}, [])


@pytest.mark.parametrize("seed", range(20))
def test_any_roll_ends_and_deletes_no_pod_that_serves(seed):
    """Pods start and Runs move in a random order."""
    rng = random.Random(seed)
    size = rng.randint(1, 9)
    pods = {f"old-{n}": pod(f"old-{n}", "old") for n in range(size)}
    runs = {name: run(name) for name in pods if rng.random() < 0.8}
    for _ in range(300):
        made = plan(Census(pods.values(), runs.values(), "new"), size)
        assert not runs.keys() & {each.name for each in made.delete}
        pods |= {each.name: replace(each, role=role) for each, role in made.roles}
        pods = {name: each for name, each in pods.items() if each not in made.delete}
        for name in (f"new-{next(numbers)}" for _ in range(made.create)):
            pods[name] = pod(name, ready=False, role=made.first_role)
        assert sum(p.ready and p.role != PodRole.EMPTYING for p in pods.values()) >= size
        assert len(pods) <= size + 2 * -(-size // 4)
        name = rng.choice(list(pods))
        pods[name] = replace(pods[name], ready=True)
        if pods[name].role == PodRole.EMPTYING:
            runs.pop(name, None)
    assert [(each.template, each.role) for each in pods.values()] == [("new", None)] * size


class Sizing:
    def __init__(self, pods=0, **spec):
        self._sizer = Sizer(pods)
        self._spec = RuntimeSpec.model_validate({"template": TEMPLATE, **spec})

    def at(self, now, pods=(), runs=()):
        return self._sizer.size(self._spec, Census(pods, runs, "new"), CAPACITY, now)


@pytest.mark.parametrize(
    ("waiting", "headroom", "wanted"),
    [([], 5, 0), ([0], 0, 1), ([0, 0], 1, 2), ([600] * 3, 0, 3), ([2000], 1, 0), ([0] * 99, 0, 10)],
    ids=["idle", "one", "headroom", "memory", "larger than a Pod", "the default maximum"],
)
def test_runs_that_do_not_fit_add_pods(waiting, headroom, wanted):
    sizing = Sizing(scaling={"minReplicas": 0, "headroom": headroom})
    size = sizing.at(0, runs=[run(memory=memory) for memory in waiting])
    assert (size.wanted, size.at_maximum) == (wanted, len(waiting) == 99)


def test_it_shrinks_only_after_the_delay_and_a_new_controller_waits_too():
    sizing = Sizing(3, scaling={"headroom": 0, "scaleDownDelay": "60s"})
    pods = [pod("a"), pod("b"), pod("c")]
    three, two = [run("a"), run("b"), run("c")], [run("a"), run("b")]
    assert (sizing.at(0, pods, three).wanted, sizing.at(30, pods, two).shrinks_in) == (3, 30)
    assert [sizing.at(now, pods, two).wanted for now in (59, 60, 89, 90)] == [3, 2, 2, 1]
    assert sizing.at(91, pods, two).cause is Cause.UNUSED


def test_a_move_is_counted_once():
    sizing, first = Sizing(1, scaling={"headroom": 0}), run("old", memory=600)
    pods = [pod("old", "old", role="Emptying"), pod("new")]
    for place in (None, "new"):
        assert sizing.at(0, pods, [first, run(place, replaces=first, memory=600)]).wanted == 1


def test_fewer_replicas_keep_the_pods_that_the_runs_need():
    pods, runs = [pod("a"), pod("b"), pod("c")], [run("a"), run("b"), run("c")]
    size = Sizing(replicas=1).at(0, pods, runs)
    assert (size.wanted, size.actual) == (1, 2)


def test_a_roll_keeps_the_pods_that_the_runs_need():
    pods, runs = [pod("a", "old"), pod("b", "old")], [run("a"), run("a"), run("b")]
    assert Sizing(replicas=1).at(0, pods, runs).actual == 2


def test_a_pod_whose_runs_find_no_room_is_not_taken_back():
    pods, runs = [pod("a"), pod("b", role="Emptying")], [run("a"), run("a"), run("b")]
    assert Sizing(replicas=1).at(0, pods, runs).actual == 1


def test_an_update_gets_a_pod_though_the_last_one_s_is_full():
    held = [run("a", memory=600), run("b", function="other", memory=600)]
    updates = [run(function=name, revision="2", memory=600) for name in ("f", "other")]
    pods = [pod("a"), pod("b")]
    assert Sizing().at(0, pods, held + updates).actual == 3
    assert Sizing().at(0, [*pods, pod("c", ready=False)], held + updates).actual == 3


def test_only_an_update_that_lacks_memory_gets_a_pod_beyond_replicas():
    pods, held = [pod("a", features=frozenset({"updateInPlace"}))], [run("a"), run("a", memory=600)]
    waiting = [run(function="other"), run(revision="2"), run(revision="2", memory=600)]
    assert [Sizing().at(0, pods, [*held, each]).actual for each in waiting] == [1, 1, 2]


def isolated(on=None, phase=None):
    made = run(on, function=None, phase=phase)
    spec = made.spec.document() | {"mode": {"function": {"isolation": {"network": True}}}}
    return Run.model_validate(made.document() | {"spec": spec})


def test_a_single_use_pod_goes_after_its_run_and_a_warm_one_takes_its_place():
    live, ended = isolated("live"), isolated("ended", "Cancelled")
    pods = [
        pod("shared"),
        pod("live", "old", single_use=True, used_by=live.metadata.uid),
        pod("ended", single_use=True, used_by=ended.metadata.uid),
        pod("stale", "old", single_use=True),
        pod("warm", single_use=True),
    ]
    runs = [live, ended, isolated(), isolated()]
    for most, created in ((16, 2), (3, 1)):
        made = plan_single_use(pods, runs, "new", SingleUsePods(warm_pods=1, max_pods=most))
        assert (made.create, [each.name for each in made.delete]) == (created, ["ended", "stale"])
    assert steps(pods, runs, size=1) == (0, {}, [])


def test_new_single_use_pods_are_spares_unless_a_run_has_none_to_take():
    warm = [pod("warm", single_use=True)]
    for waiting, expected in ((0, (0, False)), (1, (1, True)), (2, (2, False))):
        runs = [isolated() for _ in range(waiting)]
        made = plan_single_use(warm, runs, "new", SingleUsePods(warm_pods=1))
        assert (made.create, made.spares) == expected
