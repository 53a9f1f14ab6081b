import shutil

import pytest

from codegen.tree import PROJECT


@pytest.fixture
def edited_spec(tmp_path):
    """Gives the path of a copy of the spec, with one piece of text replaced."""

    def edit(old, new):
        shutil.copytree(PROJECT / "spec", tmp_path / "spec")
        files = [f for f in (tmp_path / "spec").glob("*.yaml") if old in f.read_text()]
        assert files
        for file in files:
            file.write_text(file.read_text().replace(old, new))
        return tmp_path / "spec" / "warmrun.yaml"

    return edit
