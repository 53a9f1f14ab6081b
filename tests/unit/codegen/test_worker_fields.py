"""One line in the spec takes a new field to the worker, and names the feature that it needs."""

import sys
from types import ModuleType

import pytest

from codegen.emitters import worker
from codegen.loader import load
from codegen.mistakes import SpecError

TOOL = "        tool: {number: 14,"


def generated(path, monkeypatch):
    """The modules `envelope` and `features` that the spec at `path` gives."""
    texts = dict(worker.emit(load(path)))
    modules = []
    for name in ("envelope", "features"):
        modules.append(module := ModuleType(f"warmrun_api.{name}"))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(texts[f"generated/warmrun_api/{name}.py"], vars(module))
    return modules


def test_a_new_field_of_the_envelope_is_on_the_wire_and_in_the_worker(edited_spec, monkeypatch):
    line = "        tags: {number: 900, type: repeated string, needs: [web], doc: Some tags.}\n"
    path = edited_spec(TOOL, line + TOOL)
    envelope, features = generated(path, monkeypatch)
    sent = envelope.Envelope(b"", tags=("a", "b"))
    assert envelope.envelope_from_json([list(x) if x == sent.tags else x for x in sent[1:]]) == sent
    assert features.needed_by_fields(sent) == ("web",)
    assert features.needed_by_fields(envelope.Envelope(b"")) == ()
    assert load(path).grpc["warmrun.v1"].all_messages["Call"][-1][:3] == (900, "tags", "repeated")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("tags: {number: 900, needs: [webb], doc: Tags.}", "unknown feature webb; did you mean"),
        ("tags: {number: 8, needs: [], doc: Tags.}", "the number 8 is used twice"),
        ("tags: {number: 900, doc: Tags.}", "'needs' is a required property"),
    ],
)
def test_a_mistake_in_the_envelope_is_refused(edited_spec, line, complaint):
    with pytest.raises(SpecError, match=complaint):
        load(edited_spec(TOOL, f"        {line}\n{TOOL}"))
