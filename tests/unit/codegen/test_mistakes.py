import re

import pytest

from codegen.loader import load
from codegen.mistakes import SpecError

# What is replaced, by what, and the complaint.
MISTAKES = [
    ("{type: RunMode,", "{type: RunMod,", "types.RunSpec.fields.mode: unknown type RunMod; did"),
    ("maxLength: $archiveChars", "maxLength: $archive", "Archive.maxLength: unknown limit archive"),
    ("- oneWay: cancelRequested", "- oneWay: cancel", "]: unknown field cancel"),
    ("    plural: runs\n", "    plurals: runs\n", "resources.Run: 'plural' is a required property"),
    ("{value: 20000,", "{value: many,", "limits.unpackedSourceFiles.value: 'many' is not"),
    ("  envVars: {", "  pathChars: {", "limits.pathChars: is defined twice"),
    ("to: Timeout", "to: Failed", "machines.Run.phases.Timeout: cannot be reached from Pending"),
    ("to: Timeout", "to: TimedOut", "unknown phase TimedOut"),
    ("from: [Ready]", "from: [Ready, Failed]", "leaves the terminal phase Failed"),
    ("terminal: [Stopped, Failed]", "terminal: [Stopped]", "Failed: leads to no terminal phase"),
    ("- event: Lost", "- event: Failed", "the event Failed is used twice"),
    ("sets: [attempt]", "sets: [attempts]", "unknown status field attempts"),
    ("reason: Preparing", "reason: Prepping", "unknown reason Prepping"),
    ("[1 healthy bool, 2 message]", "[1 healthy bool, 1 message]", "the number 1 is used twice"),
    ("grpc: OUT_OF_RANGE", "grpc: RANGE", "errors.WatchExpired.grpc: unknown gRPC code RANGE"),
    ("reply: RuntimeMetrics", "reply: Numbers", "readRuntimeMetrics: unknown type Numbers"),
    ('{"True": It holds.', "{True: It holds.", "values.True: is not text to YAML"),
    ("path: /readyz", "path: /healthz", "GET /healthz is already served by checkHealth"),
]


@pytest.mark.parametrize(("old", "new", "complaint"), MISTAKES, ids=[m[1] for m in MISTAKES])
def test_a_mistake_is_named_with_its_place(edited_spec, old, new, complaint):
    with pytest.raises(SpecError, match=rf"(?m)^\S+\.yaml:\d+: .*{re.escape(complaint)}"):
        load(edited_spec(old, new))


def test_the_line_is_that_of_the_mistake(edited_spec):
    path = edited_spec("{type: RunMode,", "{type: Misspelt,")
    with pytest.raises(SpecError) as refusal:
        load(path)
    line = int(str(refusal.value).split(":")[1])
    assert "Misspelt" in path.read_text().splitlines()[line - 1]
