import pytest
import yaml

from codegen.tree import PROJECT
from warmrun.formats.merge_patch import merged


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


@pytest.fixture
def merged_spec(tmp_path):
    """Gives the path of a copy of the spec, with a YAML merge patch applied."""

    def merge(patch):
        spec = yaml.load((PROJECT / "spec/warmrun.yaml").read_text(), yaml.CSafeLoader)
        copy = tmp_path / "warmrun.yaml"
        document = merged(spec, yaml.safe_load(patch))
        copy.write_text(yaml.dump(document, Dumper=yaml.CSafeDumper, sort_keys=False))
        return copy

    return merge
