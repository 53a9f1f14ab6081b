"""`python -m codegen`: write the generated files, or check that they are current."""

import argparse
import sys
from pathlib import Path

from codegen import emitters, tree
from codegen.discovery import modules_of
from codegen.loader import load
from codegen.mistakes import SpecError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m codegen", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on drift")
    parser.add_argument("--root", type=Path, default=tree.PROJECT, help="the project's folder")
    options = parser.parse_args()
    try:
        spec = load(options.root / "spec" / "warmrun.yaml")
    except SpecError as error:
        print(error, file=sys.stderr)
        return 1

    files = tree.formatted(
        output for emitter in modules_of(emitters) for output in emitter.emit(spec)
    )
    outdated = tree.differences(options.root, files)
    if options.check:
        for path in outdated:
            print(f"{path} differs from what the spec gives; run `make generate`", file=sys.stderr)
        return 1 if outdated else 0
    tree.write(options.root, files, outdated)
    print(f"{len(files)} generated files, {len(outdated)} changed")
    return 0


sys.exit(main())
