import pytest
from pydantic import ValidationError

from warmrun_api.models import RunPhase, RunStatus


def test_a_reply_keeps_an_enum_value_that_a_later_release_added():
    status = RunStatus.from_reply({"phase": "Dozing"})
    assert (status.phase, status.phase.value) == ("Dozing", "Dozing")
    assert status.document() == {"phase": "Dozing"}
    assert RunStatus.from_reply({"phase": "Ready"}).phase is RunPhase.READY


def test_a_users_own_misspelt_value_is_still_refused():
    RunStatus.from_reply({"phase": "Dozing"})
    with pytest.raises(ValidationError, match="phase"):
        RunStatus(phase="Dozing")
    with pytest.raises(ValueError, match="Dozing"):
        RunPhase("Dozing")
