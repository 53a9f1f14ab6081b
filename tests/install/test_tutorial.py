"""The tutorial needs a package index. Its last part is followed in tests/cluster."""

from tests.support.local import LocalServer
from tests.support.pages import Reader


def test_the_tutorial_works_as_written(tmp_path):
    (work := tmp_path / "work").mkdir()
    with LocalServer(tmp_path / "home") as server:
        Reader("docs/tutorial.md", work, server.env).follow(end="The same on a cluster")
