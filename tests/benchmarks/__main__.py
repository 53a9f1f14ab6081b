"""`python -m tests.benchmarks SUITE`: measures, prints a table, and saves it with a chart."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from tests.benchmarks import report
from tests.benchmarks.rounds import Rounds


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("suite", help="a package in tests/benchmarks, such as local")
    parser.add_argument("modules", nargs="*", help="only these of its modules")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=5, help="of load, in each round")
    parser.add_argument("--out", type=Path, default=Path("build/bench"))
    parser.add_argument("--strict", action="store_true", help="fail if a target is missed")
    options = parser.parse_args()

    suite = importlib.import_module(f"{__package__}.{options.suite}")
    known = [module.name for module in pkgutil.iter_modules(suite.__path__)]
    if unknown := set(options.modules) - set(known):
        parser.error(f"no module {', '.join(unknown)}; {options.suite} has {', '.join(known)}")
    rounds = Rounds(options.rounds, options.seconds)
    rows = []
    with suite.bench(rounds) as bench:
        for name in options.modules or known:
            print(f"Measuring {name} ...", file=sys.stderr)
            rows += importlib.import_module(f"{suite.__name__}.{name}").measure(bench)
    report.show(rows, rounds)
    report.save(rows, rounds, options.out / options.suite)
    return options.strict and any(row.met is False for row in rows)


sys.exit(main())
