import pytest

from warmrun.sdk.packaging.env_files import read_env_file
from warmrun_api.errors import InvalidRequest

TEXT = """\
# A comment
export PLAIN = two words  # and another

EMPTY=
QUOTED="a # b\\n"
DOLLAR='pa$$word${PLAIN}'
URL=https://example.com/?a=b#c
KEY="first
second"
"""
VALUES = {
    "PLAIN": "two words",
    "EMPTY": "",
    "QUOTED": "a # b\n",
    "DOLLAR": "pa$$word${PLAIN}",
    "URL": "https://example.com/?a=b#c",
    "KEY": "first\nsecond",
}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_file_is_read_as_people_write_it(tmp_path, encoding, newline):
    (tmp_path / ".env").write_text(TEXT, encoding, newline=newline)
    assert read_env_file(tmp_path / ".env") == VALUES


@pytest.mark.parametrize("line", ["hunter2", "B: hunter2", 'B="hunter2', "B/C=hunter2"])
def test_a_mistake_is_placed_but_not_quoted(tmp_path, line):
    (tmp_path / ".env").write_text(f"A=1\n\n{line}\n")
    with pytest.raises(InvalidRequest, match=r"\.env, line 3: ") as caught:
        read_env_file(tmp_path / ".env")
    assert "hunter2" not in caught.value.detail
