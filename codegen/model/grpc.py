"""Protobuf packages."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from codegen.model.base import Documented

# NUMBER NAME [repeated|optional] [TYPE] [in ONEOF]
_FIELD = r"^([1-9][0-9]*) (\w+)(?: (repeated|optional))?(?: (?!in )([\w.]+))?(?: in (\w+))?$"
FieldText = Annotated[str, StringConstraints(pattern=re.compile(_FIELD))]


class ProtoField(NamedTuple):
    number: int
    name: str
    label: str
    type: str
    oneof: str

    @classmethod
    def parse(cls, text: str) -> "ProtoField":
        match = re.match(_FIELD, text)
        assert match, "the schema has checked it"
        number, name, label, type_name, oneof = match.groups("")
        return cls(int(number), name, label, type_name or "string", oneof)


class Method(Documented):
    """A list of fields defines a message for this method; a name refers to another."""

    request: list[FieldText] | str
    response: list[FieldText] | str
    streams: Literal["request", "response", "both"] | None = None

    def message(self, method: str, side: Literal["request", "response"]) -> str:
        given = self.request if side == "request" else self.response
        return given if isinstance(given, str) else method + side.title()


class Service(Documented):
    methods: dict[str, Method]


class Package(Documented):
    imports: list[str] = []
    enums: dict[str, list[str]] = {}
    messages: dict[str, list[FieldText]] = {}
    services: dict[str, Service]

    @property
    def methods(self) -> list[tuple[str, Method]]:
        return [pair for service in self.services.values() for pair in service.methods.items()]

    @property
    def all_messages(self) -> dict[str, list[ProtoField]]:
        texts = dict(self.messages)
        for name, method in self.methods:
            for suffix, fields in (("Request", method.request), ("Response", method.response)):
                if not isinstance(fields, str):
                    texts[name + suffix] = fields
        return {name: [ProtoField.parse(text) for text in fields] for name, fields in texts.items()}
