import pytest

from codegen.tree import PROJECT


@pytest.fixture
def edited_spec(tmp_path):
    """Gives the path of a copy of the spec, with one piece of text replaced."""

    def edit(old, new):
        text = (PROJECT / "spec/warmrun.yaml").read_text()
        assert old in text
        copy = tmp_path / "spec/warmrun.yaml"
        copy.parent.mkdir()
        copy.write_text(text.replace(old, new))
        return copy

    return edit
