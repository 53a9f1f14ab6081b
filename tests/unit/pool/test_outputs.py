import pytest
from hypothesis import given
from hypothesis import strategies as st

from warmrun.formats.outputs import OutputsInvalid, OutputsTooLarge, parse_outputs
from warmrun_api import limits

values = st.text(st.characters(codec="utf-8", exclude_characters="\n\ufeff"), max_size=20).map(
    str.strip
)
keys = values.filter(lambda key: key and "=" not in key and not key.startswith("#"))


def file_of(pairs, end="\n"):
    return "".join(f" {key} = {value} {end}# note{end}{end}" for key, value in pairs).encode()


@given(st.lists(st.tuples(keys, values), max_size=20), st.sampled_from(["\n", "\r\n"]))
def test_what_is_written_is_read_and_the_last_duplicate_wins(pairs, end):
    assert parse_outputs(file_of(pairs + pairs[:1], end)) == dict(pairs + pairs[:1])


@given(st.binary() | st.text("ab=#\r\n \x85").map(str.encode))
def test_any_bytes_are_refused_or_read_the_same_way_twice(data):
    try:
        outputs = parse_outputs(data)
    except OutputsInvalid:
        return
    assert parse_outputs(file_of(outputs.items())) == outputs


@pytest.mark.parametrize(
    ("data", "named"), [(b"a=1\nword", "line 2"), (b" =1", "line 1"), (b"a=\xff", "not UTF-8")]
)
def test_a_malformed_file_names_the_place(data, named):
    with pytest.raises(OutputsInvalid, match=named):
        parse_outputs(data)


def of_total(size):
    keys = "abcdefghijklmnop"
    return "".join(f"{key}={'v' * (len(range(n, size, 16)) - 1)}\n" for n, key in enumerate(keys))


@pytest.mark.parametrize(
    ("limit", "text"),
    [
        (limits.OUTPUTS_KEYS, lambda size: "".join(f"{n}=\n" for n in range(size))),
        (limits.OUTPUTS_KEY_BYTES, lambda size: "é" + "k" * (size - 2) + "="),
        (limits.OUTPUTS_VALUE_BYTES, lambda size: "k=" + "v" * size),
        (limits.OUTPUTS_TOTAL_BYTES, of_total),
        (limits.OUTPUTS_FILE_BYTES, lambda size: "k=".ljust(size)),
    ],
)
def test_each_limit_is_exact(limit, text):
    assert parse_outputs(text(limit).encode())
    with pytest.raises(OutputsTooLarge, match=str(limit)):
        parse_outputs(text(limit + 1).encode())
