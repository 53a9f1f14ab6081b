"""Follows the guides that need only a local server, a package index and a few programs.

The other guides are followed beside the tests that install what they need.
"""

import pytest

from tests.support.pages import Reader

GUIDES = ["background-work", "webhook", "krm-functions", "test-and-debug", "migrate"]


@pytest.mark.parametrize("guide", GUIDES)
def test_the_guide_works_as_written(guide, server, tmp_path):
    Reader(f"docs/guides/{guide}.md", tmp_path, server.env).follow()
