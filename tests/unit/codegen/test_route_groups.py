import pytest

from codegen.emitters import http
from codegen.loader import load
from warmrun_api.routes import ROUTES


def test_a_new_group_is_a_required_argument_which_mypy_then_asks_for(merged_spec):
    spec = merged_spec("http: {groups: {newOnes: New.}, routes: {checkHealth: {group: newOnes}}}")
    stubs = next(each for each in http.emit(load(spec)) if each.path.endswith("/handlers.py"))
    module = {"__name__": __name__}
    exec(stubs.text, module)
    with pytest.raises(TypeError, match=r"missing 1 required .* 'new_ones'"):
        module["Groups"](**{route.group: object() for route in ROUTES})
