"""Runs a function that `@warmrun.batched` marks: a list of inputs in, a list of outputs out.

The pool decides which calls form a batch. A call that comes alone is a batch of one.
"""

import inspect
from collections.abc import Callable
from types import CoroutineType
from typing import Any, TypeVar

from .call import Call
from .decorators import BATCH_ATTRIBUTE
from .failures import CallError, LoadError

Input = TypeVar("Input")


def size_of(function: Callable[..., Any]) -> int:
    """Its largest batch, or 0 if it is not batched."""
    size = getattr(function, BATCH_ATTRIBUTE, 0)
    if type(size) is not int or not size:
        return 0
    inner = inspect.unwrap(function)
    if inspect.isgeneratorfunction(inner) or inspect.isasyncgenfunction(inner):
        raise LoadError(f"{inner.__name__} is batched, so it must return a list, and cannot yield")
    return size


class Batch(Call):
    """Several calls that the server runs and ends as if they were one call."""

    def __init__(self, calls: list[Call]) -> None:
        first = calls[0]
        self.calls = calls
        self.server, self.shared = first.server, first.shared
        self.form, self.tool = first.form, first.tool
        # What it prints belongs to no single call.
        self.number = 0
        self.cancelled = False
        for call in calls:
            call.batch = self

    def cancel(self) -> None:
        """It is cancelled only once nobody is waiting for it."""
        self.cancelled = all(call.cancelled for call in self.calls)

    def admit(self, read: Callable[[Call], Input]) -> list[Input]:
        """Ends each call whose input is bad or whose caller has left. Returns the other inputs."""
        inputs = []
        for call in self.calls:
            try:
                if call.cancelled:
                    raise CallError("InvalidRequest", "the caller left before its batch began")
                inputs.append(read(call))
            except Exception as error:
                call.send_failure(error)
        self.calls = [call for call in self.calls if not call.over]
        return inputs

    def send_result(self, value: Any) -> None:
        for call, output in zip(self.calls, value, strict=True):
            if isinstance(output, BaseException):
                call.send_failure(output)
                continue
            try:
                call.send_result(output)
            except CallError as error:
                call.send_failure(error)

    def send_failure(self, error: BaseException) -> None:
        for call in self.calls:
            call.send_failure(error)


def bind(
    call: Call,
    read: Callable[[Call], Input],
    function: Callable[[list[Input]], Any],
    check: Callable[[Any], Any] | None = None,
) -> Callable[[], Any]:
    """Reads the inputs of a batch or of a lone call, and returns what runs it.

    `check` converts each output, or refuses it.
    """
    alone = not isinstance(call, Batch)
    inputs = call.admit(read) if isinstance(call, Batch) else [read(call)]
    count = len(inputs)

    def finish(result: Any) -> Any:
        outputs = result if type(result) is list else _as_list(result)
        if len(outputs) != count:
            raise CallError(
                "InvalidOutput",
                "a batched function must return one output for each input, and this one "
                f"returned {len(outputs)} for {count}",
            )
        if check:
            outputs = [_checked(output, check) for output in outputs]
        if alone and isinstance(outputs[0], BaseException):
            raise outputs[0]
        return outputs[0] if alone else outputs

    async def finish_later(result: Any) -> Any:
        return finish(await result)

    def run() -> Any:
        result = function(inputs) if inputs else []
        return finish_later(result) if isinstance(result, CoroutineType) else finish(result)

    return run


def _as_list(result: Any) -> list[Any]:
    """Arrays and tensors have `tolist`. Text and data frames have a length too, but no outputs."""
    outputs = result.tolist() if hasattr(type(result), "tolist") else result
    if not isinstance(outputs, list | tuple):
        raise CallError(
            "InvalidOutput",
            "a batched function must return a list with one output for each input, and this one "
            f"returned {type(result).__qualname__}",
        )
    return list(outputs)


def _checked(output: Any, check: Callable[[Any], Any]) -> Any:
    try:
        return output if isinstance(output, BaseException) else check(output)
    except Exception as error:
        return error
