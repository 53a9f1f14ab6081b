# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Every legal and every illegal move of a Run."""

import pytest

from warmrun_api.machines import IllegalMove
from warmrun_api.machines.run import RunEvent, next_phase
from warmrun_api.models import RunPhase

LEGAL = {
    ("Pending", "Withdrawn"): "Cancelled",
    ("Pending", "Assigned"): "Scheduled",
    ("Pending", "Unschedulable"): "Pending",
    ("Scheduled", "Cancelled"): "Cancelled",
    ("Running", "Cancelled"): "Cancelled",
    ("Ready", "Cancelled"): "Cancelled",
    ("Scheduled", "Declined"): "Pending",
    ("Scheduled", "Claimed"): "Running",
    ("Running", "Succeeded"): "Succeeded",
    ("Running", "Expired"): "Timeout",
    ("Ready", "Expired"): "Timeout",
    ("Running", "Registered"): "Ready",
    ("Running", "BackedOff"): "Running",
    ("Ready", "BackedOff"): "Running",
    ("Running", "Failed"): "Failed",
    ("Ready", "Failed"): "Failed",
    ("Running", "Retried"): "Running",
    ("Ready", "RegistrationLost"): "Running",
    ("Ready", "Reconfigured"): "Ready",
    ("Running", "ReloadFailed"): "Running",
    ("Running", "Progressed"): "Running",
    ("Scheduled", "Abandoned"): "Cancelled",
    ("Running", "Abandoned"): "Cancelled",
    ("Ready", "Abandoned"): "Cancelled",
    ("Scheduled", "Requeued"): "Pending",
    ("Running", "Requeued"): "Pending",
    ("Ready", "Requeued"): "Pending",
    ("Running", "Lost"): "Failed",
    ("Ready", "Lost"): "Failed",
}


@pytest.mark.parametrize(("phase", "event"), LEGAL)
def test_a_legal_move_leads_where_the_spec_says(phase, event):
    assert next_phase(RunPhase(phase), RunEvent(event)) == LEGAL[phase, event]


@pytest.mark.parametrize("phase", RunPhase)
def test_every_other_move_is_refused_by_name(phase):
    for event in RunEvent:
        if (phase, event) not in LEGAL:
            with pytest.raises(IllegalMove, match=f"{phase} .* {event}"):
                next_phase(phase, event)
