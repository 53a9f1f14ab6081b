"""A copy of the product with a bug in it must fail the checker, for that very bug."""

import shutil
from pathlib import Path

import warmrun
from tests.chaos.checker import violations
from tests.chaos.faults import kill, worker
from tests.chaos.local_site import local_site
from tests.chaos.round import Round

RETRY_AFTER_UNKNOWN = (
    "routing/balancer.py",
    "from warmrun_api.errors import WorkerCrashed\n_TURNED_AWAY += (WorkerCrashed,)",
)
KEPT_CAPACITY = ("runtimed/attempts.py", "Attempts.free_capacity = lambda *_: None")
KEPT_WORKSPACES = (
    "runtimed/source/workspaces.py",
    "import asyncio\nWorkspaces.remove = lambda *_: asyncio.sleep(0)",
)
KEPT_CHILDREN = ("worker/kernel.py", "adopt_orphans = lambda: None")


def broken_by(bugs, faults, folder, random):
    """Each bug is a module, and code to add at its end."""
    copy = shutil.copytree(Path(warmrun.__file__).parent, folder / "patched" / "warmrun")
    for module, code in bugs:
        with (copy / module).open("a") as source:
            print(code, file=source)
    with local_site(folder, {"PYTHONPATH": str(copy.parent)}) as site:
        history = Round(site, random.random()).play(faults, patience=2)
    broken = violations(history, site.recovery_seconds)
    print({guarantee: len(cases) for guarantee, cases in broken.items()})
    return broken


def test_a_gateway_that_sends_again_after_unknown_is_caught(tmp_path, random):
    faults = [("kill a worker", kill(worker))] * 3
    assert "ran twice" in broken_by([RETRY_AFTER_UNKNOWN], faults, tmp_path, random)


def test_leaks_are_caught(tmp_path, random):
    broken = broken_by([KEPT_CAPACITY, KEPT_WORKSPACES, KEPT_CHILDREN], [], tmp_path, random)
    assert {leak.partition(":")[0] for leak in broken["leaked"]} >= {
        "capacity",
        "workspace",
        "process",
    }
