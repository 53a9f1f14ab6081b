"""A copy of the product with a bug in it must fail the checker, for that very bug."""

from tests.chaos.checker import violations
from tests.chaos.faults import kill, worker
from tests.chaos.local_site import TAKEOVER_FAULTS, kill_server, local_site
from tests.chaos.patching import TWO_DISPATCHERS, Patch, patched
from tests.chaos.round import Round

RETRY_AFTER_UNKNOWN = Patch(
    "routing/balancer.py",
    "from warmrun_api.errors import WorkerCrashed\n_IN_TRANSIT += (WorkerCrashed,)",
)
KEPT_CAPACITY = Patch("runtimed/attempts.py", "Attempts.free_capacity = lambda *_: None")
KEPT_WORKSPACES = Patch(
    "runtimed/source/workspaces.py",
    "import asyncio\nWorkspaces.remove = lambda *_: asyncio.sleep(0)",
)
KEPT_CHILDREN = Patch("worker/kernel.py", "adopt_orphans = lambda: None")
# Two checks stop a stale lease: that of the lease, and that the record is still at the same try.
STALE_LEASE_SETTLES = [
    Patch("durable/queue.py", "Queue._require_lease = lambda *_: None"),
    Patch("durable/queue.py", old="(record.id, record.sends), None)", new="(record.id, 0), 0)"),
]
NEVER_SEEN_AFTER_RESTART = Patch(
    "executor/spawned_calls.py",
    old='ConnectionLost("the Runtime Server restarted',
    new='NotReady("the Runtime Server restarted',
)


def broken_by(bugs, faults, folder, random):
    with local_site(folder, patched(folder, bugs)) as site:
        history = Round(site, random.random()).play(faults, patience=2)
    broken = violations(history, site.recovery_seconds)
    print({guarantee: len(cases) for guarantee, cases in broken.items()})
    return broken


def ran_twice(broken):
    """The kinds of call that did: `call`, `spawn` or `task`."""
    return {execution.id.partition("-")[0] for execution in broken.get("ran twice", ())}


def test_a_gateway_that_sends_again_after_unknown_is_caught(tmp_path, random):
    faults = [("kill a worker", kill(lambda round: worker(round, "call", "async")))] * 2
    assert ran_twice(broken_by([RETRY_AFTER_UNKNOWN], faults, tmp_path, random)) == {"call"}


def test_a_stale_lease_that_settles_is_caught(tmp_path, random):
    bugs = [*TWO_DISPATCHERS, *STALE_LEASE_SETTLES]
    assert ran_twice(broken_by(bugs, TAKEOVER_FAULTS.items(), tmp_path, random)) == {"spawn"}


def test_a_restarted_runtime_server_that_answers_never_seen_is_caught(tmp_path, random):
    faults = [("kill `krt dev`", kill_server)]
    assert ran_twice(broken_by([NEVER_SEEN_AFTER_RESTART], faults, tmp_path, random)) == {"spawn"}


def test_leaks_are_caught(tmp_path, random):
    broken = broken_by([KEPT_CAPACITY, KEPT_WORKSPACES, KEPT_CHILDREN], [], tmp_path, random)
    assert {leak.partition(":")[0] for leak in broken["leaked"]} >= {
        "capacity",
        "workspace",
        "process",
    }
