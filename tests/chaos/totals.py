"""Adds up what the tests of a full run did, and fails if that falls short.

The two halves are separate programs, so each test adds a line to a file.
"""

import json
import sys
from collections import Counter
from pathlib import Path

CALLS, SPAWNED = "calls that ran", "of them spawned"
FAULTS, PAIRS = "faults", "times two faults at once"
GOAL = {CALLS: 300_000, SPAWNED: 50_000, FAULTS: 100, PAIRS: 10}


def totals_of(histories):
    faults = sum(len(history.faults) for history in histories)
    return {
        CALLS: sum(history.calls_run() for history in histories),
        SPAWNED: sum(history.spawned_calls_run() for history in histories),
        FAULTS: faults,
        PAIRS: faults - sum(len(history.outages()) for history in histories),
    }


def in_words(totals):
    return ", ".join(f"{count:,} {what}" for what, count in totals.items())


def append(file, histories):
    with Path(file).open("a") as lines:
        print(json.dumps(totals_of(histories)), file=lines)


def check(file):
    totals = Counter()
    for line in Path(file).read_text().splitlines():
        totals.update(json.loads(line))
    print(f"In all: {in_words(totals)}")
    if missed := {what: goal for what, goal in GOAL.items() if totals[what] < goal}:
        sys.exit(f"A full run needs at least {in_words(missed)}")


if __name__ == "__main__":
    check(sys.argv[1])
