import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warmrun.gateway.json_text import call_input, depth
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import JSON_DEPTH

tricky_text = st.text('[]{}"\\ué\n', max_size=6)
values = st.recursive(
    st.none() | st.integers() | tricky_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tricky_text, inner, max_size=3),
)


def nesting(value):
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(nesting, value), default=0) if isinstance(value, list) else 0


@settings(derandomize=True, deadline=None, max_examples=200)
@given(values, st.booleans())
def test_depth_is_that_of_the_parsed_value(value, escaped):
    assert depth(json.dumps(value, ensure_ascii=escaped).encode()) == nesting(value)


@pytest.mark.parametrize("arrays", [0, 1, JSON_DEPTH // 2, JSON_DEPTH // 2 + 1, JSON_DEPTH])
def test_the_limit_holds_for_any_mix_of_arrays_and_objects(arrays):
    def nested(objects):
        return b"[" * arrays + b'{"a":' * objects + b"1" + b"}" * objects + b"]" * arrays

    assert call_input(nested(JSON_DEPTH - arrays), b"application/json")
    with pytest.raises(InvalidRequest, match="nests deeper"):
        call_input(nested(JSON_DEPTH - arrays + 1), b"application/json")
