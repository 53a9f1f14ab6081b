from dataclasses import dataclass

import pytest

from warmrun_api.core.settings import from_variable
from warmrun_api.settings import EvaluatorSettings, SettingError, Settings


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("0s", "must not match"), ("1s" * 17, "at most 32"), ("soon", "should match")],
)
def test_a_setting_is_held_to_every_bound_of_its_scalar(text, complaint):
    with pytest.raises(SettingError, match=f"EVALUATOR_TIMEOUT={text}: .*{complaint}"):
        EvaluatorSettings.from_env({"EVALUATOR_TIMEOUT": text})


def test_the_bounds_of_a_list_apply_to_each_entry():
    @dataclass(frozen=True, kw_only=True)
    class Listed(Settings):
        names: tuple[str, ...] = from_variable("NAMES", (), max_length=2, rejects="x")

    assert Listed.from_env({"NAMES": "a, b, cc"}).names == ("a", "b", "cc")
    for text in ("a,bbb", "a,x"):
        with pytest.raises(SettingError, match="NAMES"):
            Listed.from_env({"NAMES": text})
