"""Checks a tool's arguments and result against its type hints, with the user's own pydantic."""

import importlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import Parameter, Signature
from typing import Any, Protocol

from .failures import CallError, LoadError, summary
from .values import BINARY, decode

_LISTED_MISTAKES = 10
_QUOTED_CHARS = 60


class Schemas(Protocol):
    input_schema: dict[str, Any]
    # None if the hint says nothing, or names a type that has no schema.
    output_schema: dict[str, Any] | None

    def arguments(self, body: bytes) -> dict[str, Any]: ...

    def output(self, value: Any) -> Any: ...


def schemas_of(parameters: Sequence[Parameter], returned: Any) -> Schemas:
    """The parameters are keyword-only or `**kwargs`, and their hints are resolved."""
    try:
        pydantic = importlib.import_module("pydantic")
        version = pydantic.VERSION
    except (ImportError, AttributeError) as error:
        raise LoadError(
            f"tools need pydantic, which did not load ({summary(error)}). "
            "Add it to the dependencies."
        ) from None
    kind = _Version1 if version.startswith("1.") else _Version2
    return kind(pydantic, parameters, returned)


class _Version2:
    def __init__(self, pydantic: Any, parameters: Sequence[Parameter], returned: Any) -> None:
        self._pydantic = pydantic
        self._input = self._adapter(_collector(parameters))
        self.input_schema = self._input.json_schema()
        self._output: Any = None
        self.output_schema: dict[str, Any] | None = None
        if returned is not Any:
            with suppress(pydantic.PydanticUserError, pydantic.PydanticUndefinedAnnotation):
                adapter = self._adapter(returned)
                self.output_schema = adapter.json_schema(mode="serialization")
                self._output = adapter
        if returned in BINARY:
            self._output, self.output_schema = None, {"type": "string", "contentEncoding": "base64"}

    def arguments(self, body: bytes) -> dict[str, Any]:
        text = body.removeprefix("\ufeff".encode()).strip()
        if not text.startswith(b"{"):
            text = json.dumps(_object_in(body)).encode()
        try:
            arguments: dict[str, Any] = self._input.validate_json(text)
        except self._pydantic.ValidationError as error:
            if error.errors()[0]["type"] == "json_invalid":
                decode(body)
            raise _invalid_input(error) from None
        return arguments

    def output(self, value: Any) -> Any:
        if self._output is None:
            return value
        try:
            value = self._output.validate_python(value)
        except self._pydantic.ValidationError as error:
            raise _invalid_output(error) from None
        try:
            return self._output.dump_python(value, mode="json", by_alias=True)
        except ValueError:  # Where the hint says `Any`, it may hold what only we can convert.
            return self._output.dump_python(value, by_alias=True)

    def _adapter(self, hint: Any) -> Any:
        try:
            config = {"val_json_bytes": "base64", "ser_json_bytes": "base64"}
            return self._pydantic.TypeAdapter(hint, config=config)
        except self._pydantic.PydanticUserError:  # A model has a config of its own.
            return self._pydantic.TypeAdapter(hint)


class _Version1:
    """Pydantic 1 has no schema for functions, so each parameter becomes an aliased field."""

    def __init__(self, pydantic: Any, parameters: Sequence[Parameter], returned: Any) -> None:
        self._pydantic = pydantic
        named = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
        self._names = {f"field:{each.name}": each.name for each in named}
        settings = {
            "extra": "forbid" if len(named) == len(parameters) else "allow",
            "alias_generator": self._names.get,
        }
        fields = {
            key: (each.annotation, ... if each.default is each.empty else each.default)
            for key, each in zip(self._names, named, strict=True)
        }
        config = type("Config", (), settings)
        self._input = pydantic.create_model("Arguments", __config__=config, **fields)
        self.input_schema = self._input.schema()
        # Its schemas leave `null` out, so results would not match them.
        self.output_schema: dict[str, Any] | None = None

    def arguments(self, body: bytes) -> dict[str, Any]:
        try:
            model = self._input.parse_obj(_object_in(body))
        except self._pydantic.ValidationError as error:
            raise _invalid_input(error) from None
        return {self._names.get(key, key): value for key, value in model}

    def output(self, value: Any) -> Any:
        return value


def _collector(parameters: Sequence[Parameter]) -> Callable[..., dict[str, Any]]:
    """A function with these parameters that returns its arguments, for pydantic to call."""

    def collect(**arguments: Any) -> dict[str, Any]:
        return arguments

    collect.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(collect)["__signature__"] = Signature(parameters)
    return collect


def _object_in(body: bytes) -> dict[str, Any]:
    value = decode(body)
    if not isinstance(value, dict | None):
        raise CallError(
            "InvalidInput", f"the input must be a JSON object of arguments, not {_quoted(value)}"
        )
    return value or {}


def _invalid_input(error: Any) -> CallError:
    return CallError("InvalidInput", _mistakes(error))


def _invalid_output(error: Any) -> CallError:
    return CallError("InvalidOutput", f"the result does not match its hint: {_mistakes(error)}")


def _mistakes(error: Any) -> str:
    found = error.errors()
    told = [_mistake(each) for each in found[:_LISTED_MISTAKES]]
    more = f"; and {len(found) - len(told)} more" if len(found) > len(told) else ""
    return "; ".join(told) + more


def _mistake(found: dict[str, Any]) -> str:
    path = "".join(f"[{part}]" if type(part) is int else f".{part}" for part in found["loc"])
    if found["type"].startswith("missing"):
        words = "Field required"
    elif found["type"] == "unexpected_keyword_argument":
        words = "The tool has no such argument"
    else:
        words = found["msg"]
    return f"{path.removeprefix('.')}: {words}" if path else str(words)


def _quoted(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _QUOTED_CHARS else f"{text[:_QUOTED_CHARS]}..."
