"""Inputs for the property tests of parsers."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st


def for_any(*strategies):
    """`given`, with few enough examples for a test that writes files. Raise them to look harder."""
    return lambda test: settings(max_examples=30)(given(*strategies)(test))


def made_of(*pieces, most=10):
    """Text from a format's own words, which gets further into a parser than random characters."""
    return st.lists(st.sampled_from(pieces), max_size=most).map(pieces[0][:0].join)


def json_values(*words):
    """Small JSON values whose keys and strings are these words."""
    words = st.sampled_from(words)
    return st.recursive(
        st.sampled_from([None, True, 0, 1.5]) | words,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=4),
        max_leaves=6,
    )


def cuts_of(data):
    """The bytes, in the pieces in which a socket might deliver them."""
    places = st.sets(st.integers(0, len(data)), max_size=6)
    return places.map(lambda at: [data[a:b] for a, b in pairwise(sorted({0, *at, len(data)}))])
