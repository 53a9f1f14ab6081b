"""Converts between a dataclass and a protobuf message by the names of their fields."""

import inspect
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

import orjson
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from pydantic import TypeAdapter

Value = TypeVar("Value")
Wire = TypeVar("Wire", bound=Message)

# A message's bytes field `x_json` holds the value's field `x` as JSON, and is empty for None.
_JSON = "_json"


def require_same_fields(value: type, message: type[Message], besides: Collection[str] = ()) -> None:
    _require(value, message, {field.name for field in message.DESCRIPTOR.fields}, besides)


class Codec(Generic[Value, Wire]):
    """The fields of a nested message count as the value's own, as those of a base class do.

    `besides` names the message's fields that are not the value's.
    """

    def __init__(
        self, value: type[Value], message: type[Wire], besides: Collection[str] = ()
    ) -> None:
        self._value, self._message = value, message
        # For each of the value's fields: the nested message that holds it, if any, and its field.
        self._fields: dict[str, tuple[str, Any]] = {}
        for outer in message.DESCRIPTOR.fields:
            if outer.name not in besides:
                nested = outer.message_type if outer.message_type and not _is_map(outer) else None
                for field in nested.fields if nested else [outer]:
                    name = field.name.removesuffix(_JSON) if _holds_json(field) else field.name
                    self._fields[name] = (outer.name if nested else "", field)
        _require(value, message, set(self._fields), ())

    def pack(self, value: Value, **besides: Any) -> Wire:
        arguments = dict(besides)
        for name, (nested, field) in self._fields.items():
            if (content := getattr(value, name)) is not None:
                holder = arguments.setdefault(nested, {}) if nested else arguments
                holder[field.name] = _packed(field, content)
        return self._message(**arguments)

    def unpack(self, message: Wire) -> Value:
        arguments = {}
        for name, (nested, field) in self._fields.items():
            holder = getattr(message, nested) if nested else message
            content = getattr(holder, field.name)
            if _holds_json(field):
                if content:
                    arguments[name] = orjson.loads(content)
            elif not field.has_presence or holder.HasField(field.name):
                arguments[name] = _unpacked(field, content)
        return self._adapter.validate_python(arguments)

    @cached_property
    def _adapter(self) -> TypeAdapter[Value]:
        return TypeAdapter(self._value)


def _require(value: type, message: type, on_wire: set[str], besides: Collection[str]) -> None:
    in_value = set(inspect.signature(value).parameters)
    ours, theirs = value.__name__, f"the spec's message {message.__name__}"
    for name in sorted((in_value ^ on_wire) - set(besides)):
        has, lacks = (ours, theirs) if name in in_value else (theirs, ours)
        raise TypeError(f"{has} has the field `{name}`, so add it to {lacks}")


def _holds_json(field: Any) -> bool:
    return bool(field.name.endswith(_JSON) and field.type == field.TYPE_BYTES)


def _packed(field: FieldDescriptor, content: Any) -> Any:
    if _holds_json(field):
        return orjson.dumps(content, default=lambda model: model.document())
    return str(content) if isinstance(content, Path) else content


def _unpacked(field: FieldDescriptor, content: Any) -> Any:
    if _is_map(field):
        return dict(content)
    return tuple(content) if field.is_repeated else content


def _is_map(field: Any) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)
