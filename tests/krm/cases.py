"""Runs a folder of KRM cases through `krt eval`: python -m tests.krm.cases FOLDER

Each case is a folder with `image`, `input.yaml` and `expected.yaml`. The items are compared as
data, in any order. Where there is no `expected.yaml`, the function must fail.
"""

import json
import subprocess
import sys
from pathlib import Path

import yaml

from tests.krm.lists import KRT


def items_of(text):
    items = yaml.safe_load(text).get("items") or []
    return sorted(json.dumps(item, sort_keys=True, default=str) for item in items)


def complaint_about(case):
    image, expected = (case / "image").read_text().strip(), case / "expected.yaml"
    given = (case / "input.yaml").read_bytes()
    done = subprocess.run([KRT, "eval", image], input=given, capture_output=True)
    if not expected.exists():
        return "" if b"failed (evaluator:" in done.stderr else "the function did not fail"
    if done.returncode:
        return done.stderr.decode()
    differs = items_of(done.stdout) != items_of(expected.read_bytes())
    return f"the items differ:\n{done.stdout.decode()}" if differs else ""


def main(folder):
    cases = sorted(path.parent for path in Path(folder).glob("*/input.yaml"))
    complaints = {case.name: complaint_about(case) for case in cases}
    for name, complaint in complaints.items():
        print(f"{name}: {complaint or 'ok'}")
    if not cases or any(complaints.values()):
        sys.exit("not every case passes" if cases else f"{folder} holds no case")


if __name__ == "__main__":
    main(*sys.argv[1:])
