"""The handler of the pool that runs the built-ins. In a worker, they can be stopped at any time."""

import gc
import resource
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from warmrun.evaluator.builtins.replacements import apply_replacements
from warmrun.evaluator.builtins.set_namespace import set_namespace
from warmrun.evaluator.builtins.starlark.engine import run_starlark
from warmrun.evaluator.resource_list import ResourceList
from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.limits import BUILTIN_MEMORY_BYTES

FUNCTIONS: dict[str, Callable[[ResourceList], None]] = {
    "apply-replacements": apply_replacements,
    "apply-replacements:v0.1.1": partial(apply_replacements, kustomize_4=True),
    "set-namespace": set_namespace,
    "starlark": run_starlark,
}


def handler(event: dict[str, str]) -> dict[str, str]:
    _limit_memory()
    # The collector would walk the growing tree again and again, and find nothing.
    gc.disable()
    try:
        output, error = run(event["function"], event["input"])
    except NotFound as refusal:
        return {"notFound": refusal.detail}
    finally:
        gc.enable()
    return {"output": output, "error": error}


def run(function: str, text: str) -> tuple[str, str]:
    """The output, and the error if there is one. After an error, the items are as they came."""
    try:
        resources = ResourceList(text)
    except InvalidRequest as error:
        return "", error.detail
    try:
        FUNCTIONS[function](resources)
    except InvalidRequest as error:
        resources = ResourceList(text)
        resources.report("error", error.detail)
        return resources.text(), error.detail
    return resources.text(), ""


def _limit_memory() -> None:
    # It fails where the system has no such limit, or a lower one.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (BUILTIN_MEMORY_BYTES, BUILTIN_MEMORY_BYTES))
