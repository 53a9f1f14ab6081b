"""Writes all that follows from the spec."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from codegen import compatibility, emitters, layout, manual, tree
from codegen.discovery import modules_of
from codegen.loader import load
from codegen.mistakes import SpecError
from codegen.rendering import SPEC


def main() -> int:
    options = _arguments()
    root = options.root
    source = root / SPEC
    try:
        spec = load(source)
        pages = dict(manual.pages(root, spec))
    except SpecError as error:
        return _complain([str(error)])

    contract = compatibility.contract_of(spec)
    breaks = [
        f"breaks the released contract: {line}"
        for line in compatibility.breaks(compatibility.released(root), contract)
    ]
    if options.release:
        if not breaks:
            compatibility.record(root, contract)
        return _complain(breaks)

    files = pages | tree.formatted(
        output for emitter in modules_of(emitters) for output in emitter.emit(spec)
    )
    outdated = tree.differences(root, files)
    text = source.read_text(encoding="utf-8")
    if options.check:
        wide = (f"{SPEC}:{line} is over {layout.WIDTH} columns" for line in layout.long_lines(text))
        stale = (f"{path} is outdated" for path in outdated)
        ungenerated = (f"{each}; run `make generate`" for each in (*wide, *stale))
        return _complain([*breaks, *ungenerated, *manual.limits_without_values(root, spec)])
    if layout.long_lines(text):
        source.write_text(layout.wrapped(text), encoding="utf-8")
    tree.write(root, files, outdated)
    print(f"{len(files)} generated files, {len(outdated)} changed")
    return 0


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m codegen", description=__doc__)
    parser.add_argument("--root", type=Path, default=tree.PROJECT, help="the project's folder")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--check",
        action="store_true",
        help="fail on an outdated file, a narrowed contract or a limit named without its value",
    )
    instead.add_argument("--release", action="store_true", help="record the contract as released")
    return parser.parse_args()


def _complain(problems: Iterable[str]) -> int:
    text = "".join(f"{problem}\n" for problem in problems)
    sys.stderr.write(text)
    return 1 if text else 0


sys.exit(main())
