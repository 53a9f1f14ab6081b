"""What GitOps tools make of a real Function, at each step of an update."""

from lupa.lua51 import LuaRuntime

from tests.support.objects import function, inline
from tests.support.openapi import PROJECT
from tests.support.runs import NS, function_when
from warmrun_api.conditions import is_true

HEALTH_CHECK = (PROJECT / "docs/examples/argocd-health.lua").read_text()


def argo(found):
    """Argo CD runs Lua 5.1, with no library open."""
    lua = LuaRuntime()
    sandbox = {"obj": found.document(), "ipairs": lua.globals().ipairs}
    check = lua.globals().setfenv(
        lua.compile(HEALTH_CHECK), lua.table_from(sandbox, recursive=True)
    )
    return dict(check())


def verdicts(found):
    """Argo CD's, and the conditions that hold, which Flux and `kubectl wait` go by."""
    conditions = found.status.conditions
    return argo(found)["status"], {c.type for c in conditions if is_true(conditions, c.type)}


def test_they_tell_a_failed_update_from_a_good_one(server, name, tmp_path):
    def edited(outcome, **spec):
        unseen = server.api.patch_function(NS, name, {"spec": spec})
        assert argo(unseen)["status"] == "Progressing"
        return function_when(server, name, outcome)

    assert verdicts(server.api.create_function(NS, function(name))) == ("Progressing", set())
    assert verdicts(function_when(server, name, "RolledOut")) == ("Healthy", {"Ready", "Updated"})

    gate = tmp_path / "gate"
    slow = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\n1/0"
    starting = edited("Starting", source=inline(slow))
    assert verdicts(starting) == ("Progressing", {"Ready", "Reconciling"})
    gate.touch()
    failed = function_when(server, name, "RevisionFailed")
    assert verdicts(failed) == ("Degraded", {"Ready", "Stalled"})
    assert "ZeroDivisionError" in argo(failed)["message"]

    canary = edited("Canary", source=inline("def handler(event): pass"), canary={"percent": 5})
    assert verdicts(canary) == ("Healthy", {"Ready"})
    assert "takes 5% of the calls" in argo(canary)["message"]
    assert verdicts(edited("RolledOut", canary=None)) == ("Healthy", {"Ready", "Updated"})
    assert verdicts(edited("RolledOut", replicas=0)) == ("Healthy", {"Updated"})
