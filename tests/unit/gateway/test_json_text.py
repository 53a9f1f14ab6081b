import json

from hypothesis import given, settings
from hypothesis import strategies as st

from warmrun.gateway.json_text import depth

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
