# Generated from codegen/runtime/warmrun_api/base.py. Do not edit; run `make generate`.
"""What the models have in common."""

import difflib
import warnings
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel, ConfigDict

_reading_a_reply = ContextVar("reading_a_reply", default=False)


class Choice(StrEnum):
    """A newer server may have added a value. In a reply, it is kept as a new member."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not (_reading_a_reply.get() and isinstance(value, str)):
            return None
        member = str.__new__(cls, value)
        member._name_ = member._value_ = value
        return member


class UnknownFieldWarning(UserWarning):
    """A model was built with a field that it does not have, and has dropped it."""


class Model(BaseModel):
    """Building one with an unknown field warns. Reading one with `model_validate` does not,
    since a newer server may have added the field.
    """

    model_config = ConfigDict(populate_by_name=True, defer_build=True)

    # Type checkers keep the constructor that they derive from the fields.
    if not TYPE_CHECKING:

        def __init__(self, /, **fields):
            super().__init__(**fields)
            _warn(_dropped(self, fields))

        # Without this mark, pydantic would call the constructor when it reads, too.
        __init__.__pydantic_base_init__ = True

    @classmethod
    def from_reply(cls, document: object) -> Self:
        """Like `model_validate`, but it also takes the enum values of a newer server."""
        token = _reading_a_reply.set(True)
        try:
            return cls.model_validate(document)
        finally:
            _reading_a_reply.reset(token)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        # Here pydantic takes only Python's names, and validates nothing.
        known = type(self).model_fields
        if update and self.model_extra is None:
            _warn(_complaint(self, key, known) for key in update if key not in known)
        return super().model_copy(update=update, deep=deep)

    def document(self) -> dict[str, Any]:
        """The model as it travels: the fields that were set, under their wire names."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


class Resource(Model):
    """An object that a store can hold."""

    def document(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, include={"api_version", "kind"}) | super().document()


def _dropped(built: Any, given: Any) -> Iterator[str]:
    """Compares a value with the plain data that it was built from, at every depth."""
    if isinstance(built, Model) and isinstance(given, Mapping):
        names = _field_names(type(built))
        for key, value in given.items():
            if key not in names:
                if built.model_extra is None:
                    yield _complaint(built, key, names)
            elif isinstance(value, dict | list | tuple):
                yield from _dropped(getattr(built, names[key]), value)
    elif isinstance(built, list) and isinstance(given, list | tuple):
        for pair in zip(built, given, strict=False):
            yield from _dropped(*pair)
    elif isinstance(built, dict) and isinstance(given, Mapping):
        for key, value in built.items():
            if isinstance(value, Model):
                yield from _dropped(value, given.get(key))


@cache
def _field_names(model: type[Model]) -> dict[str, str]:
    """Each field's name in Python, by that name and by its name on the wire."""
    fields = model.model_fields.items()
    return {key: name for name, field in fields for key in (name, field.alias or name)}


def _complaint(model: Model, key: object, known: Mapping[str, object]) -> str:
    guesses = difflib.get_close_matches(str(key), known, n=1)
    hint = f" Did you mean {guesses[0]!r}?" if guesses else ""
    return f"{type(model).__name__} has no field {key!r}, so it is left out.{hint}"


def _warn(complaints: Iterator[str]) -> None:
    for complaint in complaints:
        warnings.warn(complaint, UnknownFieldWarning, stacklevel=3)
