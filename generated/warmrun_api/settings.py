# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Settings, as programs read them from their environment."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Self, get_origin

from pydantic import Field, TypeAdapter, ValidationError


class SettingError(ValueError):
    """Names the variable, and what is wrong with its value."""


def _from(variable: str, default: Any, **bounds: Any) -> Any:
    return field(default=default, metadata={"variable": variable, "bounds": bounds})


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
                bounded: Any = Annotated[setting.type, Field(**setting.metadata["bounds"])]
                try:
                    values[setting.name] = TypeAdapter(bounded).validate_python(given)
                except ValidationError as error:
                    raise SettingError(f"{variable}={text}: {error.errors()[0]['msg']}") from None
        return cls(**values)


@dataclass(frozen=True, kw_only=True)
class PoolSettings(Settings):
    """A Runtime Server's defaults for `spec.pool`, and its own bounds."""

    min_workers: int = _from("POOL_SERVICE_MIN_PODS", 0, ge=0)
    """Workers that stay warm."""
    max_workers: int = _from("POOL_SERVICE_MAX_PODS", 5, ge=1)
    """The most workers of one Run."""
