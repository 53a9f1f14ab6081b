import pytest

from tests.support.objects import function, function_run
from warmrun.cli.columns import columns
from warmrun_api.conditions import with_condition
from warmrun_api.models import Function, Run
from warmrun_api.resources import COLUMNS, FUNCTION


def test_a_function_shows_its_replicas_and_its_state():
    found = Function.model_validate(function("f", replicas=3))
    assert columns(found) == {"Ready": "0/3", "State": "", "Runtime": "python", "Age": "0s"}
    conditions = with_condition([], "Ready", True, "Serving")
    found.status.conditions = with_condition(conditions, "Updated", False, "Starting")
    assert columns(found)["State"] == "Starting"


def test_an_object_shows_which_of_its_fields_are_set():
    assert columns(Run.model_validate(function_run("r")))["Mode"] == "function"


@pytest.mark.parametrize(
    ("path", "cell"),
    [("spec.env[0].name", "A"), ("spec.env[1].name", ""), ("status.endpoint.url", "")],
)
def test_a_path_that_leads_nowhere_gives_an_empty_cell(monkeypatch, path, cell):
    monkeypatch.setitem(COLUMNS, FUNCTION, {"X": path})
    assert columns(Function.model_validate(function("f", env=[{"name": "A"}])))["X"] == cell
