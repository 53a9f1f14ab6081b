"""Works out how to call a function, which may be behind decorators."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

from .failures import LoadError

_CONTEXT_NAMES = ("context", "ctx")
# Code that uses one of these runs a coroutine to its end by itself.
_LOOP_RUNNERS = frozenset({"run", "run_until_complete", "run_coroutine_threadsafe"})
_MAX_DECORATORS = 100


def arity_of(function: Callable[..., Any], name: str) -> int:
    """How many of `event` and `context` to pass, by the outermost signature without `*args`."""
    counts, passed_through = [2, 1, 0], False
    for signature in _signatures(function):
        fitting = [count for count in _counts_for(signature) if count in counts]
        if not fitting and not passed_through:
            raise LoadError(f"{name}{signature} must take (event) or (event, context)")
        if not fitting:
            # The decorator supplies the rest.
            return max(counts) if set(_CONTEXT_NAMES) & set(signature.parameters) else _one(counts)
        counts, passed_through = fitting, True
        if not _takes_varargs(signature):
            break
    # Some functions written in C have no signature.
    return counts[0] if passed_through else 1


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """The outermost signature without `*args`, or else the function's own."""
    signature = inspect.Signature()
    for signature in _signatures(function):
        if not _takes_varargs(signature):
            break
    return signature


def is_async(function: Any) -> bool:
    """Whether calling it gives a coroutine or an asynchronous generator."""
    decorators: list[Any] = []
    for layer in _layers(function):
        if _is_declared_async(layer) or _is_declared_async(type(layer).__call__):
            return not any(_runs_a_loop(each, seen={id(layer)}) for each in decorators)
        decorators.append(layer)
    return False


def _takes_varargs(signature: inspect.Signature) -> bool:
    return any(each.kind is each.VAR_POSITIONAL for each in signature.parameters.values())


def _one(counts: list[int]) -> int:
    return 1 if 1 in counts else counts[0]


def _counts_for(signature: inspect.Signature) -> Iterator[int]:
    second = list(signature.parameters.values())[1:2]
    # `def handler(event, retries=3)` does not ask for a context.
    declines = any(p.default is not p.empty and p.name not in _CONTEXT_NAMES for p in second)
    for count in (1, 0) if declines else (2, 1, 0):
        with suppress(TypeError):
            signature.bind(*[None] * count)
            yield count


def _signatures(function: Any) -> Iterator[inspect.Signature]:
    """From the outermost decorator's to the function's own."""
    layer = function
    for _ in range(_MAX_DECORATORS):
        with suppress(ValueError, TypeError):
            yield inspect.signature(layer, follow_wrapped=False)
        if not hasattr(layer, "__wrapped__"):
            break
        layer = _wrapped_by(layer)
    # This also sees through a `partial`, and through a decorator on `__call__`.
    with suppress(ValueError, TypeError):
        yield inspect.signature(layer)


def _layers(function: Any) -> Iterator[Any]:
    for _ in range(_MAX_DECORATORS):
        yield function
        if (function := _wrapped_by(function)) is None:
            return


def _wrapped_by(layer: Any) -> Any:
    if (inner := getattr(layer, "__wrapped__", None)) is not None:
        return MethodType(inner, layer.__self__) if isinstance(layer, MethodType) else inner
    if isinstance(layer, partial):
        return layer.func
    # A decorator without `functools.wraps` still holds the function that it was given.
    held = [value for value in _closure_of(layer) if isinstance(value, FunctionType)]
    return held[0] if len(held) == 1 else None


def _is_declared_async(function: Any) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def _runs_a_loop(wrapper: Any, seen: set[int], depth: int = 3) -> bool:
    """Whether it, or nearby code that it names, might run an event loop, as `asyncio.run` does.

    Such a decorator makes a plain function, which would fail on a running loop. Only a call could
    tell for sure, and the pool must know before the first one.
    """
    function = wrapper.__func__ if type(wrapper) is MethodType else wrapper
    if callable(function) and type(function) is not FunctionType:
        function = type(function).__call__
    if type(function) is not FunctionType or id(function) in seen or not depth:
        return False
    seen.add(id(function))
    names = set(_names_in(function.__code__))
    if names & _LOOP_RUNNERS:
        return True
    values = [wrapper, *_closure_of(function), *map(function.__globals__.get, names)]
    members = [inspect.getattr_static(value, name, None) for value in values for name in names]
    return any(_runs_a_loop(each, seen, depth - 1) for each in values + members)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _closure_of(function: Any) -> Iterator[Any]:
    for cell in getattr(function, "__closure__", None) or ():
        with suppress(ValueError):  # The cell is empty.
            yield cell.cell_contents
