"""Reads a group of settings from the environment, and writes it back."""

import os
import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from types import GenericAlias
from typing import Annotated, Any, Self, get_args, get_origin

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError


class SettingError(ValueError):
    """Names the variable, and what is wrong with its value."""


def from_variable(variable: str, default: Any, **bounds: Any) -> Any:
    return field(default=default, metadata={"variable": variable, "bounds": bounds})


def _bounded(type_: Any, rejects: str | None = None, **bounds: Any) -> Any:
    """The bounds of a list apply to each of its entries."""
    if get_origin(type_) is tuple:
        entry = _bounded(get_args(type_)[0], rejects, **bounds)
        return GenericAlias(tuple, (entry, ...))

    def check(value: Any) -> Any:
        if rejects and re.search(rejects, value):
            raise ValueError(f"it must not match {rejects!r}")
        return value

    return Annotated[type_, Field(**bounds), AfterValidator(check)]


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


@dataclass(frozen=True, kw_only=True)
class Settings:
    @classmethod
    def from_env(cls, env: Mapping[str, str] = os.environ) -> Self:
        """An empty variable counts as unset. A list is separated by commas."""
        values = {}
        for setting in fields(cls):
            variable = setting.metadata["variable"]
            if text := env.get(variable, "").strip():
                is_list = get_origin(setting.type) is tuple
                given = [part.strip() for part in text.split(",")] if is_list else text
                bounded = _bounded(setting.type, **setting.metadata["bounds"])
                try:
                    values[setting.name] = TypeAdapter(bounded).validate_python(given)
                except ValidationError as error:
                    raise SettingError(f"{variable}={text}: {error.errors()[0]['msg']}") from None
            elif setting.default is MISSING:
                raise SettingError(f"{variable} must be set")
        return cls(**values)

    def to_env(self) -> dict[str, str]:
        """The variables from which `from_env` gives these settings again."""
        texts = {s.metadata["variable"]: _text(getattr(self, s.name)) for s in fields(self)}
        return {variable: text for variable, text in texts.items() if text}
