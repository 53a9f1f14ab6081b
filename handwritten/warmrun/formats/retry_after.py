"""HTTP's `Retry-After` header."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

# Also the shortest wait, so that a header of 0 makes no busy loop.
_DEFAULT_SECONDS = 1


def seconds_to_wait(header: str | None) -> float:
    """The header holds seconds, as Kubernetes writes it, or a date, as a proxy may."""
    text, seconds = (header or "").strip(), 0.0
    with suppress(ValueError, OverflowError):
        if text.isdecimal():
            seconds = float(int(text))
        else:
            seconds = parsedate_to_datetime(text).timestamp() - time.time()
    return max(seconds, _DEFAULT_SECONDS)
