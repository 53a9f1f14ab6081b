# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Every legal and every illegal move of a Call."""

import pytest

from warmrun_api.machines import IllegalMove
from warmrun_api.machines.call import CallEvent, next_phase
from warmrun_api.models import CallPhase

LEGAL = {
    ("Queued", "Withdrawn"): "Cancelled",
    ("Queued", "Claimed"): "Running",
    ("Queued", "Expired"): "Expired",
    ("Running", "Refused"): "Queued",
    ("Running", "Retried"): "Queued",
    ("Running", "Succeeded"): "Succeeded",
    ("Running", "Failed"): "Failed",
    ("Running", "Lost"): "Unknown",
    ("Queued", "Stopped"): "Cancelled",
    ("Running", "Stopped"): "Cancelled",
}


@pytest.mark.parametrize(("phase", "event"), LEGAL)
def test_a_legal_move_leads_where_the_spec_says(phase, event):
    assert next_phase(CallPhase(phase), CallEvent(event)) == LEGAL[phase, event]


@pytest.mark.parametrize("phase", CallPhase)
def test_every_other_move_is_refused_by_name(phase):
    for event in CallEvent:
        if (phase, event) not in LEGAL:
            with pytest.raises(IllegalMove, match=f"{phase} .* {event}"):
                next_phase(phase, event)
