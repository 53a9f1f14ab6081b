"""Regular expressions with Go's syntax and its linear running time."""

from functools import lru_cache
from typing import Any

import re2

from warmrun_api.errors import InvalidRequest


@lru_cache(maxsize=256)
def compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace")
        raise InvalidRequest(f"{pattern!r} is not a regular expression: {reason}") from None
