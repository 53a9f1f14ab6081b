"""`python -m tests.benchmarks SUITE`: measures, prints a table, and saves it with a chart."""

import argparse
import importlib
import pkgutil
import sys
import time
import traceback
from pathlib import Path

from tests.benchmarks import report
from tests.benchmarks.rounds import Rounds


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("suite", help="a package in tests/benchmarks, such as local")
    parser.add_argument("modules", nargs="*", help="only these of its modules")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=3, help="of load, in each round")
    parser.add_argument("--out", type=Path, default=Path("build/bench"))
    parser.add_argument("--strict", action="store_true", help="fail if a target is missed")
    options = parser.parse_args()

    suite = importlib.import_module(f"{__package__}.{options.suite}")
    known = [module.name for module in pkgutil.iter_modules(suite.__path__)]
    if unknown := set(options.modules) - set(known):
        parser.error(f"no module {', '.join(unknown)}; {options.suite} has {', '.join(known)}")
    rounds = Rounds(options.rounds, options.seconds)
    rows, failed = [], []
    with suite.bench(rounds) as bench:
        for name in options.modules or known:
            print(f"Measuring {name} ...", file=sys.stderr)
            began = time.monotonic()
            try:
                rows += importlib.import_module(f"{suite.__name__}.{name}").measure(bench)
            except Exception:  # The other modules' figures are still worth having.
                traceback.print_exc()
                failed.append(name)
            print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    report.show(rows, rounds)
    report.save(rows, rounds, options.out / options.suite)
    if failed:
        return f"These modules failed: {', '.join(failed)}"
    return options.strict and any(row.met is False for row in rows)


sys.exit(main())
