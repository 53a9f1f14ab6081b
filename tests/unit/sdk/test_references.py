import pytest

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
