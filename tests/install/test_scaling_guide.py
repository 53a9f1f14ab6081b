from tests.support.pages import Reader


def test_the_guides_example_works_as_written(server, tmp_path):
    Reader("docs/guides/scaling.md", tmp_path, server.env).follow()
