# Generated from codegen/runtime/warmrun_api/core/routes.py. Do not edit; run `make generate`.
"""What the gateway knows of a route."""

import re
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Answer = TypeVar("Answer", covariant=True)
Values = TypeVar("Values", covariant=True)


@dataclass(frozen=True, slots=True)
class Parameter:
    keyword: str
    wire: str
    location: Literal["path", "query", "header"]
    type: type
    must_be: str
    max_length: int | None = None
    pattern: re.Pattern[str] | None = None
    minimum: float | None = None
    maximum: float | None = None
    # When it is set, a stream that fails ends quietly, since its caller will ask again.
    resumable: bool = False


@dataclass(frozen=True, slots=True)
class Body:
    type: str
    # How the handler gets it. One that gets bytes also writes its own reply.
    form: Literal["bytes", "document", "model"]
    max_bytes: int


@dataclass(frozen=True, slots=True)
class Header:
    """A header that every successful reply has. Its handler gives the value, unless it is fixed."""

    keyword: str
    wire: str
    const: str | None = None


@dataclass(frozen=True, slots=True)
class WithHeaders(Generic[Answer, Values]):
    """A handler's answer, with the values of its route's headers by keyword."""

    answer: Answer
    headers: Values


@dataclass(frozen=True, slots=True)
class Route:
    group: str
    handler: str
    method: str
    path: str
    parameters: list[Parameter]
    status: int
    aliases: tuple[str, ...] = ()
    body: Body | None = None
    public: bool = False
    headers: tuple[Header, ...] = ()

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path, *self.aliases)
