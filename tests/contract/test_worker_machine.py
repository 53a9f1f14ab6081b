# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Every legal and every illegal move of a Worker."""

import pytest

from warmrun_api.machines import IllegalMove
from warmrun_api.machines.worker import WorkerEvent, next_phase
from warmrun_api.models import WorkerPhase

LEGAL = {
    ("Pending", "Loaded"): "Idle",
    ("Idle", "Dispatched"): "Running",
    ("Running", "Dispatched"): "Running",
    ("Running", "Emptied"): "Idle",
    ("Running", "Retired"): "Retiring",
    ("Pending", "Dismissed"): "Terminating",
    ("Idle", "Dismissed"): "Terminating",
    ("Running", "Dismissed"): "Terminating",
    ("Retiring", "Dismissed"): "Terminating",
    ("Terminating", "Exited"): "Stopped",
    ("Pending", "Crashed"): "Failed",
    ("Idle", "Crashed"): "Failed",
    ("Running", "Crashed"): "Failed",
    ("Retiring", "Crashed"): "Failed",
}


@pytest.mark.parametrize(("phase", "event"), LEGAL)
def test_a_legal_move_leads_where_the_spec_says(phase, event):
    assert next_phase(WorkerPhase(phase), WorkerEvent(event)) == LEGAL[phase, event]


@pytest.mark.parametrize("phase", WorkerPhase)
def test_every_other_move_is_refused_by_name(phase):
    for event in WorkerEvent:
        if (phase, event) not in LEGAL:
            with pytest.raises(IllegalMove, match=f"{phase} .* {event}"):
                next_phase(phase, event)
