"""The Markdown pages agree with each other, and with the reference that the spec generates."""

import re
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
FOLDERS = [each for each in PROJECT.iterdir() if each.is_dir() and not each.name.startswith(".")]
PAGES = sorted([*PROJECT.glob("*.md"), *(page for each in FOLDERS for page in each.rglob("*.md"))])
REFERENCE = "".join(
    page.read_text("utf-8") for page in PROJECT.glob("docs/reference/generated/*.md")
)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\(([^):\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@each_page
def test_relative_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `krt dev`\n```\n# code\n[a](in-code.md)\n```\n"
        "[b](#krt-dev) [`c`](gone.md) [d](page.md#code) [e](https://elsewhere.invalid)"
    )
    assert list(broken_links(page)) == ["gone.md", "page.md#code"]


@each_page
def test_the_limits_that_a_page_names_are_in_the_reference(page):
    names = re.findall(r"`([a-z]\w*(?:Bytes|Chars|Depth|Items|Seconds))`", prose(page))
    assert [name for name in names if not re.search(rf"\b{name}\b", REFERENCE)] == []
