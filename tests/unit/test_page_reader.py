"""The reader of the manual's pages can fail."""

import os

import pytest

from tests.support.pages import Reader


def follow(tmp_path, commands):
    page = tmp_path / "page.md"
    page.write_text(f"```text\n# notes/a.txt\nsome   words\n```\n```console\n{commands}\n```\n")
    return Reader(page, tmp_path, dict(os.environ)).follow()


def test_it_saves_files_and_keeps_variables(tmp_path):
    assert follow(tmp_path, "$ f=notes/a.txt\n$ cat $f\n...\nsome words\n$ false  # fails") == 3


@pytest.mark.parametrize(
    "commands", ["$ echo one\ntwo", "$ false", "$ true  # fails", "no command"]
)
def test_it_notices_a_page_that_is_wrong(tmp_path, commands):
    with pytest.raises(AssertionError):
        follow(tmp_path, commands)
