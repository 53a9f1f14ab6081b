from tests.support.pages import Reader


def test_the_guide_works_as_written(server, tmp_path):
    Reader("docs/guides/releases.md", tmp_path, server.env).follow()
