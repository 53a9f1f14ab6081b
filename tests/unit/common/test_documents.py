import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from warmrun.formats.documents import decode, parse_json, read_text
from warmrun.formats.yaml_documents import parse_documents
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)
)
ALIAS_TOWER = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_unicode_encoding_gives_the_same_text(encoding):
    assert decode("name: Zoë 🙂\r\n".encode(encoding), "f") == "name: Zoë 🙂\r\n"


def test_another_encoding_is_refused_with_its_line():
    with pytest.raises(InvalidRequest, match=r"f, line 2: byte 0xeb .* Save the file as UTF-8"):
        decode("a\nZoë\n".encode("cp1252"), "f")


def test_a_missing_or_huge_file_is_named(tmp_path):
    file = tmp_path / "input.json"
    with pytest.raises(InvalidRequest, match=r"input\.json: No such file"):
        read_text(file)
    file.write_bytes(b" " * (limits.DOCUMENT_BYTES + 1))
    with pytest.raises(InvalidRequest, match="over the limit"):
        read_text(file)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"a": 1,}', "line 2.*comma"),
        ("// note\n1", "remove the comment"),
        ("{“a”: 1}", "found '“'"),
        ('{"a": 1, "a": 2}', "'a' appears twice"),
        ("[NaN]", "NaN is not JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_bad_json_names_its_cause(text, cause):
    with pytest.raises(InvalidRequest, match=cause):
        parse_json(text, "f")


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ("---\n# nothing\n---\na: 1\r\n---\nb: 2\n---\n", [{"a": 1}, {"b": 2}]),
        ('{\n\t"a": 1e3, "b": "\\ud83d\\ude42"}', [{"a": 1000.0, "b": "🙂"}]),
        (
            "[2030-01-01, 12:30, =, on, '1', 1, ~]",
            [["2030-01-01", "12:30", "=", True, "1", 1, None]],
        ),
        ("[y, N, 1e3, 0o17, 017, 1_0, 'y']", [[True, False, 1000.0, 15, 15, 10, "y"]]),
        ("[&m {a: 1, b: 1}, {<<: *m, b: 2}]", [[{"a": 1, "b": 1}, {"a": 1, "b": 2}]]),
        ("{<<: [{a: 1}, {a: 2}], 8080: x}", [{"a": 1, "8080": "x"}]),
    ],
)
def test_yaml_is_read_as_kubernetes_reads_it(text, documents):
    assert parse_documents(text, "f") == documents


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\nb: 2\na: 3\n", "f, line 3, column 1: the key 'a' appears twice"),
        ("a:\n\tb: 1\n", "f, line 2.*not tabs"),
        ("a:\xa01\nb: 2", "no-break space"),
        ("a: &a [*a]", "names no complete value"),
        ("a: .nan", "no JSON form"),
        ("a: {{ name }}", "a key must be text"),
        ("a: !!python/name:os.getcwd ''", "os.getcwd has no JSON form"),
        ("a: !Ref b", "line 1, column 4: !Ref has no JSON form"),
        ("a: !!bool maybe", "is not a bool"),
        ("a: \x00", "control characters"),
        pytest.param("[" * 500 + "x" * 2000, "nested more than", id="deep"),
        pytest.param("[" * 500 + "]" * 500, "nested more than", id="deep JSON"),
        pytest.param(ALIAS_TOWER, "nested more than", id="tower"),
        pytest.param(ALIAS_BOMB, "aliases stand for over", id="bomb"),
    ],
)
def test_bad_yaml_names_its_cause(text, cause):
    with pytest.raises(InvalidRequest, match=cause):
        parse_documents(text, "f")


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*"[]{}:,-?\n '\"|#1", "&a ", "*a ", "<<", "!!int ", "0x", "é"])))
def test_any_text_gives_json_values_or_a_refusal(pieces):
    try:
        documents = parse_documents("".join(pieces), "f")
    except InvalidRequest as error:
        assert error.detail.startswith("f")
    else:
        assert json.loads(json.dumps(documents, allow_nan=False)) == documents
