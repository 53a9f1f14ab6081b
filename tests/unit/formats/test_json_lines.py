import pytest

from warmrun.formats.json_lines import read_lines
from warmrun_api.errors import InvalidRequest, WarmrunError
from warmrun_api.limits import REQUEST_BODY_BYTES


@pytest.fixture
def read(tmp_path):
    def checked(line):
        try:
            return line.checked().decode()
        except WarmrunError as error:
            return error.detail.removeprefix(f"{line.origin}, ")

    def read(data):
        (tmp_path / "in").write_bytes(data)
        return {line.number: checked(line) for line in read_lines(str(tmp_path / "in"))}

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_keep_their_numbers_and_their_text(read, encoding, end):
    text = end.join(['"é\u2028"', "", " ", "1.10", "\ufeffnull"])
    assert read(text.encode(encoding)) == {1: '"é\u2028"', 4: "1.10", 5: "null"}


def test_a_bad_line_is_named_and_spoils_no_other(read):
    long = b"1" * (2 * REQUEST_BODY_BYTES + 2)
    lines = read(b'1\n{"a":\n"\xe9"\n{"a": 1, "a": 2}\n%b\n6\n' % long)
    assert (lines.pop(1), lines.pop(6)) == ("1", "6")
    causes = {2: "not JSON", 3: "0xe9 is not UTF-8", 4: "twice", 5: "over the limit"}
    assert lines.keys() == causes.keys()
    for number, cause in causes.items():
        assert lines[number].startswith(f"line {number}") and cause in lines[number]


@pytest.mark.parametrize("data", [b"[\n  1,\n  2\n]\n", b"name\n1\n"], ids=["array", "csv"])
def test_a_file_of_another_kind_gives_no_lines(read, data):
    with pytest.raises(InvalidRequest, match=r"(?s)line 1.*one JSON value"):
        read(data)
