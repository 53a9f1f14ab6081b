"""Protobuf packages."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import StringConstraints

from codegen.model.base import Documented
from codegen.model.worker import EnvelopeField, Worker

# The message that carries the envelope.
CALL = "Call"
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

    @classmethod
    def of_envelope(cls, name: str, field: EnvelopeField) -> "ProtoField":
        type_name = "string" if field.type == "form" else field.type
        return cls.parse(f"{field.number} {field.wire or name} {type_name}")


class Method(Documented):
    """One RPC."""

    request: list[FieldText] | str
    """The name of a message, or a list of fields, which defines `<Method>Request`."""
    response: list[FieldText] | str
    """The name of a message, or a list of fields, which defines `<Method>Response`."""
    streams: Literal["request", "response", "both"] | None = None
    """The sides that send many messages."""

    def message(self, method: str, side: Literal["request", "response"]) -> str:
        given = self.request if side == "request" else self.response
        return given if isinstance(given, str) else method + side.title()


class Service(Documented):
    """A gRPC service."""

    methods: dict[str, Method]
    """Its RPCs, by name."""


class Package(Documented):
    """A protobuf package, which becomes one `.proto` file."""

    imports: list[str] = []
    """Other packages whose messages it uses."""
    enums: dict[str, list[str]] = {}
    """The values of each enum, numbered from 0."""
    messages: dict[str, list[FieldText]] = {}
    """The fields of each message, as `NUMBER NAME [repeated|optional] [TYPE] [in ONEOF]`. The type
    is `string` if absent."""
    services: dict[str, Service]
    """Its services, by name."""
    worker: Worker | None = None
    """What reaches a worker. The envelope's fields join this package's message `Call`."""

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
        messages = {name: list(map(ProtoField.parse, fields)) for name, fields in texts.items()}
        if self.worker:
            envelope = [ProtoField.of_envelope(*pair) for pair in self.worker.envelope.items()]
            messages[CALL] = sorted([*messages.get(CALL, ()), *envelope])
        return messages
