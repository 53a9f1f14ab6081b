"""Keeps the values of Secrets out of text that others read."""

from collections.abc import Iterable

from warmrun_api.errors import WarmrunError
from warmrun_api.limits import MASKED_SECRET_CHARS

_STARS = "***"


class Mask:
    """Finds each value whole, line by line, and as a traceback quotes it."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        forms = {form for s in secrets for form in (s, repr(s)[1:-1], *s.splitlines())}
        # A value that ends in a line break must not join two lines of a log.
        forms = {form.strip("\r\n") for form in forms}
        long_enough = (form for form in forms if len(form) >= MASKED_SECRET_CHARS)
        self._forms = sorted(long_enough, key=len, reverse=True)
        self._encoded = [form.encode() for form in self._forms]

    def text(self, text: str) -> str:
        for form in self._forms:
            text = text.replace(form, _STARS)
        return text

    def lines(self, lines: bytes) -> bytes:
        for form in self._encoded:
            lines = lines.replace(form, _STARS.encode())
        return lines

    def error(self, error: WarmrunError) -> None:
        """Masks its message and its traceback, in place."""
        error.detail = self.text(error.detail)
        error.args = (error.detail,)
        error.traceback = error.traceback and self.text(error.traceback)
