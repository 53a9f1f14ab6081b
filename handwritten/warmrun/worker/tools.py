"""Serves the functions that `@warmrun.tool` marks as one handler."""

import asyncio
import collections.abc
import contextvars
import inspect
import math
import operator
import re
import sys
import typing
from collections.abc import AsyncGenerator, Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing, suppress
from functools import partial, reduce
from inspect import Parameter
from types import AsyncGeneratorType, CoroutineType, GeneratorType, SimpleNamespace, UnionType
from typing import Any

from . import batches, docstrings
from .call import Call, Handler
from .context import Context
from .decorators import TOOL_ATTRIBUTE, ToolOptions
from .failures import CallError, LoadError, listing, summary
from .launch import Launch
from .schemas import schemas_of
from .signatures import is_async, signature_of
from .values import encode

_ITERATORS = (
    collections.abc.Iterable,
    collections.abc.Iterator,
    collections.abc.Generator,
    collections.abc.AsyncIterable,
    collections.abc.AsyncIterator,
    collections.abc.AsyncGenerator,
)
_END = object()


def is_tool(value: object) -> bool:
    # A module's other values may be proxies, which act on any attribute that is read.
    return inspect.getattr_static(value, TOOL_ATTRIBUTE, None) is not None


def handler_of(functions: Iterable[Callable[..., Any]], launch: Launch) -> Handler:
    tools: dict[str, Tool] = {}
    for function in {id(each): each for each in functions}.values():
        tool = _load(function, launch.contract.tool_name_pattern)
        if tools.setdefault(tool.name, tool) is not tool:
            raise LoadError(f"two tools are named {tool.name}. Rename one with name=")
    any_async = any(tool.is_async for tool in tools.values())
    # The pool bounds the calls, and so the threads.
    threads = ThreadPoolExecutor(max_workers=sys.maxsize, thread_name_prefix="tool")

    def invoke(call: Call) -> Any:
        tool = _choose(tools, call.tool)
        run = tool.bind(call, launch.about)
        return _off_the_loop(run, threads) if any_async and not tool.is_async else run()

    definitions = _definitions(tools, launch.contract.tool_definitions_bytes)
    sizes = {name: tool.batch_size for name, tool in tools.items() if tool.batch_size}
    only_batches = len(sizes) == len(tools)
    if only_batches and len(tools) == 1:  # Its calls need not name it.
        sizes[""] = max(sizes.values())
    return Handler(invoke, any_async, definitions, batches=sizes, only_batches=only_batches)


class Tool:
    def __init__(self, function: Callable[..., Any]) -> None:
        options: ToolOptions = getattr(function, TOOL_ATTRIBUTE)
        inner = inspect.unwrap(function)
        signature = signature_of(function)
        self.name = options.name
        self.is_async = is_async(function)
        self.batch_size = batches.size_of(function)
        self._function = function
        self._options = options
        self._streams = inspect.isgeneratorfunction(inner) or inspect.isasyncgenfunction(inner)
        self._names = getattr(inner, "__globals__", {})
        self._contexts: list[str] = []
        self._positional: list[str] = []
        inputs = []
        for parameter in signature.parameters.values():
            if parameter.kind is parameter.VAR_POSITIONAL:
                raise LoadError(f"*{parameter.name} cannot be given by name. Take a list")
            if parameter.kind is parameter.POSITIONAL_ONLY:
                self._positional.append(parameter.name)
            if self.batch_size:
                parameter = self._for_one_call(parameter)
            if self._is_context(parameter.annotation):
                self._contexts.append(parameter.name)
            else:
                inputs.append(self._as_keyword(parameter))
        self._schemas = schemas_of(inputs, self._output_hint(signature.return_annotation))

    def definition(self) -> dict[str, Any]:
        """A `Tool` of the spec."""
        description, about = docstrings.parse(self._function.__doc__)
        schema: dict[str, Any] = {"type": "object", "properties": {}, **self._schemas.input_schema}
        schema.pop("title", None)
        for name, field in schema["properties"].items():
            # One that only repeats the name would cost an agent tokens.
            if field.get("title", "").lower() == name.replace("_", " ").strip().lower():
                del field["title"]
            if name in about:
                field.setdefault("description", about[name])
        optional = {
            "outputSchema": self._schemas.output_schema,
            "annotations": self._options.annotations,
            "streams": self._streams,
        }
        return {
            "name": self.name,
            "description": self._options.description or description,
            "inputSchema": schema,
        } | {key: value for key, value in optional.items() if value}

    def bind(self, call: Call, about: dict[str, str]) -> Callable[[], Any]:
        """Checks the input, and returns the call that is then ready to be made."""
        if self.batch_size:
            read = partial(self._arguments, about=about)
            return batches.bind(call, read, self._apply_to_lists, self._schemas.output)
        arguments = self._arguments(call, about)
        return lambda: self._checked(self._apply(arguments))

    def _arguments(self, call: Call, about: dict[str, str]) -> dict[str, Any]:
        if call.stream:
            raise CallError("InvalidRequest", "a tool takes one JSON object, and not a stream")
        # A large body would stay in memory beside the output.
        arguments, call.body = self._schemas.arguments(call.body), b""
        if self._contexts:
            return arguments | dict.fromkeys(self._contexts, call.context(about))
        return arguments

    def _apply(self, arguments: dict[str, Any]) -> Any:
        positional = [arguments.pop(name) for name in self._positional]
        return self._function(*positional, **arguments)

    def _apply_to_lists(self, calls: list[dict[str, Any]]) -> Any:
        return self._apply({name: [each[name] for each in calls] for name in calls[0]})

    def _for_one_call(self, parameter: Parameter) -> Parameter:
        """A batched tool gets a list for each parameter, and a caller sends one element of it."""
        if parameter.kind is parameter.VAR_KEYWORD:
            raise LoadError(f"a batched tool cannot take **{parameter.name}")
        hint = _element_of(self._resolved(parameter.annotation))
        if hint is None:
            raise LoadError(
                f"it is batched, so {parameter.name} is a list with one value for each call. "
                f"Annotate it as list[{inspect.formatannotation(parameter.annotation)}]"
            )
        return parameter.replace(annotation=hint)

    def _checked(self, result: Any) -> Any:
        if isinstance(result, CoroutineType):
            return self._checked_later(result)
        if isinstance(result, GeneratorType):
            return self._checked_items(result)
        if isinstance(result, AsyncGeneratorType):
            return self._checked_async_items(result)
        return self._schemas.output(result)

    async def _checked_later(self, result: Any) -> Any:
        return self._checked(await result)

    def _checked_items(self, items: Generator[Any, None, None]) -> Generator[Any, None, None]:
        with closing(items):
            for item in items:
                yield self._schemas.output(item)

    async def _checked_async_items(
        self, items: AsyncGenerator[Any, None]
    ) -> AsyncGenerator[Any, None]:
        async with aclosing(items):
            async for item in items:
                yield self._schemas.output(item)

    def _as_keyword(self, parameter: Parameter) -> Parameter:
        kind = Parameter.VAR_KEYWORD
        return parameter.replace(
            kind=kind if parameter.kind is kind else Parameter.KEYWORD_ONLY,
            annotation=self._resolved(parameter.annotation),
        )

    def _is_context(self, annotation: Any) -> bool:
        try:
            hint = self._resolved(annotation)
        except NameError:  # It was imported only for the type checker.
            return bool(re.match(r"(warmrun\.)?Context\b", str(annotation)))
        holds_it = typing.get_origin(hint) in (typing.Union, UnionType, typing.Annotated)
        return hint is Context or (holds_it and Context in typing.get_args(hint))

    def _output_hint(self, annotation: Any) -> Any:
        """Of the result, or of one item of a stream or a batch."""
        try:
            hint = self._resolved(annotation)
        except NameError:
            return Any
        if self.batch_size:
            return _without_exceptions(_element_of(hint) or Any)
        if (typing.get_origin(hint) or hint) not in _ITERATORS:
            return Any if self._streams else hint
        self._streams |= typing.get_origin(hint) is not collections.abc.Iterable
        return next(iter(typing.get_args(hint)), Any) if self._streams else Any

    def _resolved(self, annotation: Any) -> Any:
        if annotation is Parameter.empty:
            return Any
        holder = SimpleNamespace(__annotations__={"hint": annotation})
        return typing.get_type_hints(holder, self._names, include_extras=True)["hint"]


def _element_of(hint: Any) -> Any:
    """None if the hint is not that of a list."""
    if typing.get_origin(hint) is typing.Annotated:
        element = _element_of(hint.__origin__)
        return element and typing.Annotated[element, *hint.__metadata__]
    if hint is Any or (typing.get_origin(hint) or hint) in (list, collections.abc.Sequence):
        return next(iter(typing.get_args(hint)), Any)
    return None


def _without_exceptions(hint: Any) -> Any:
    """In `list[float | ValueError]`, only `float` is an output."""
    if typing.get_origin(hint) not in (typing.Union, UnionType):
        return hint
    outputs = [
        each
        for each in typing.get_args(hint)
        if not (isinstance(each, type) and issubclass(each, BaseException))
    ]
    return reduce(operator.or_, outputs) if outputs else Any


def _load(function: Callable[..., Any], name_pattern: str) -> Tool:
    name = getattr(function, TOOL_ATTRIBUTE).name
    if not re.fullmatch(name_pattern, name):
        raise LoadError(
            f"a tool cannot be named {name!r}: the name must match {name_pattern}. "
            "Give another with @warmrun.tool(name=...)"
        )
    try:
        return Tool(function)
    except Exception as error:
        reason = error if isinstance(error, LoadError) else summary(error)
        raise LoadError(f"cannot make a tool of {name}: {reason}") from None


def _definitions(tools: dict[str, Tool], max_bytes: int) -> bytes:
    texts = {}
    for name, tool in tools.items():
        try:
            texts[name] = encode(_without_infinities(tool.definition()), sys.maxsize)
        except CallError as error:
            raise LoadError(f"the schema of tool {name} cannot be stored: {error}") from None
    text = b"[%b]" % b",".join(texts.values())
    if len(text) > max_bytes:
        largest = max(texts, key=lambda name: len(texts[name]))
        raise LoadError(
            f"the tools' schemas and descriptions are {len(text)} bytes, and the limit is "
            f"{max_bytes}. The largest is {largest}, with {len(texts[largest])}. "
            "Shorten them, or spread the tools over several Functions."
        )
    return text


def _without_infinities(schema: Any) -> Any:
    """JSON cannot say a default of `math.inf`. The parameter is optional all the same."""
    if isinstance(schema, list):
        return list(map(_without_infinities, schema))
    if not isinstance(schema, dict):
        return schema
    return {
        key: _without_infinities(value)
        for key, value in schema.items()
        if not isinstance(value, float) or math.isfinite(value)
    }


def _choose(tools: dict[str, Tool], name: str) -> Tool:
    if name in tools:
        return tools[name]
    if name:
        raise CallError("UnknownTool", f"there is no tool {name}. The tools: {listing(tools)}")
    if len(tools) > 1:
        raise CallError(
            "InvalidInput", f"the call names no tool. Choose with `tool`: {listing(tools)}"
        )
    return next(iter(tools.values()))


async def _off_the_loop(run: Callable[[], Any], threads: ThreadPoolExecutor) -> Any:
    """Runs a plain tool on a thread, so that it holds up no `async` tool beside it."""
    variables = contextvars.copy_context()

    async def on_thread(function: Callable[..., Any], *arguments: Any) -> Any:
        future = asyncio.wrap_future(threads.submit(variables.run, function, *arguments))
        try:
            return await asyncio.shield(future)
        finally:
            # A thread cannot be cancelled, so the call keeps its place until it ends.
            while not future.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([future])

    async def stream(items: Generator[Any, None, None]) -> AsyncGenerator[Any, None]:
        try:
            while (item := await on_thread(next, items, _END)) is not _END:
                yield item
        finally:
            await on_thread(items.close)

    result = await on_thread(run)
    if isinstance(result, CoroutineType):
        return await result
    return stream(result) if isinstance(result, GeneratorType) else result
