import pytest

from warmrun.sdk.calls import call
from warmrun.sdk.references import Reference
from warmrun_api.errors import InvalidRequest


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("hello", "in the namespace default"),
        ("function", "Write function/NAME for one, or `krt get functions` for all."),
        ("run", "Write run/NAME for one, or `krt get runs` for all."),
        ("secret", "deleted as secret/NAME and configmap/NAME."),
    ],
)
def test_a_kind_in_the_place_of_a_name_gets_a_hint(name, ending):
    assert Reference.parse(name).not_found("default").detail.endswith(ending)


def test_a_secret_cannot_be_read_and_the_refusal_says_so():
    with pytest.raises(InvalidRequest, match="never read back"):
        Reference.parse("secret/keys")


@pytest.mark.parametrize("kind", ["runtime", "schedule", "revision"])
def test_no_other_kind_of_name_calls_the_function_of_that_name(kind):
    with pytest.raises(InvalidRequest, match="cannot be called"):
        next(call(None, "default", f"{kind}/shop", None))
