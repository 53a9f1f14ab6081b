"""The gateway's route table and handler stubs, with their tests and their page."""

import re
from collections.abc import Iterator
from functools import partial

from codegen.model import Spec
from codegen.naming import pascal
from codegen.operations import Argument, Operation, argument, served_operations
from codegen.prose import link
from codegen.python import type_name
from codegen.rendering import API, CONTRACT_TESTS, REFERENCE, Output, render

FILES = {
    "python/routes.py.j2": f"{API}/routes.py",
    "python/handlers.py.j2": f"{API}/handlers.py",
    "tests/conftest.py.j2": f"{CONTRACT_TESTS}/conftest.py",
    "tests/routes.py.j2": f"{CONTRACT_TESTS}/test_routes.py",
    "tests/boundaries.py.j2": f"{CONTRACT_TESTS}/test_boundaries.py",
    "docs/http.md.j2": f"{REFERENCE}/http.md",
}


def emit(spec: Spec) -> Iterator[Output]:
    groups: dict[str, list[Operation]] = {}
    for operation in served_operations(spec):
        groups.setdefault(operation.route.group, []).append(operation)
    for template, path in FILES.items():
        yield render(
            template,
            path,
            spec=spec,
            groups=groups,
            verbs={each.route.verb: each for each in served_operations(spec) if each.route.verb},
            operations=served_operations(spec),
            arguments=[argument(spec, name) for name in spec.http.parameters],
            answer=partial(_answer, spec),
            boundaries=_boundaries,
            link=partial(link, spec),
        )


def _answer(spec: Spec, operation: Operation) -> str:
    """What the operation's handler returns."""

    def either_form(name: str) -> str:
        if operation.route.kind:
            return "Document"
        return type_name(spec, name) + (" | Document" if name in spec.all_types else "")

    route = operation.route
    answers = [either_form(route.reply)] if route.reply else []
    if route.stream:
        answers.append(f"AsyncGenerator[{either_form(route.stream)}, None]")
    answer = " | ".join(answers) or "None"
    if operation.returned_headers:
        return f"WithHeaders[{answer}, {pascal(operation.name)}Headers]"
    return answer


def _boundaries(argument: Argument) -> tuple[list[str], list[str]]:
    """Values on the edge of what is valid, and values just beyond it, as Python expressions."""
    schema = argument.schema
    valid, invalid = [], []
    pattern = re.compile(schema.get("pattern", ".*"))
    if "maxLength" in schema:
        if pattern.fullmatch("1" * schema["maxLength"]):
            valid.append(f'"1" * {schema["maxLength"]}')
        invalid.append(f'"1" * {schema["maxLength"] + 1}')
    for bound, step in (("minimum", -1), ("maximum", 1)):
        if bound in schema:
            valid.append(f'"{schema[bound]}"')
            invalid.append(f'"{schema[bound] + step}"')
    if not pattern.fullmatch("1 1") or schema["type"] != "string":
        invalid.append('"1 1"')
    return valid, invalid
