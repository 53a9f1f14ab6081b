"""Follows the reference pages whose examples show their output."""

import pytest

from tests.support.pages import Reader


@pytest.mark.parametrize("page", ["cli", "tools", "web-apps"])
def test_the_page_works_as_written(page, server, tmp_path):
    Reader(f"docs/reference/{page}.md", tmp_path, server.env).follow()
