"""Keeps the values of Secrets out of text that others read."""

from collections.abc import Iterable

from warmrun_api.errors import Internal, WarmrunError
from warmrun_api.limits import MASKED_SECRET_CHARS

# Starts the tail of what a call printed, if there was more.
EARLIER_OUTPUT = "[earlier output cut]\n"

_STARS = "***"
_HANDLER_FIELDS = ("detail", "errorType", "traceback", "logs")
_LEFT_OUT = "its message is not kept, since it was not checked for Secrets' values"


class Mask:
    """Replaces each value with stars: the whole value, each of its lines, and its `repr`."""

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

    def logs(self, tail: str) -> str:
        """A tail that was cut loses its first line, which may start in the middle of a value."""
        if self._forms and tail.startswith(EARLIER_OUTPUT):
            tail = EARLIER_OUTPUT + tail.removeprefix(EARLIER_OUTPUT).partition("\n")[2]
        return self.text(tail)

    def note_on(self, error: WarmrunError) -> None:
        """Sets its `masked_fields`, for `for_record`. What its caller sees stays as it is."""
        problem = error.problem()
        masked = {name: self.text(problem.get(name, "")) for name in _HANDLER_FIELDS}
        masked["logs"] = self.logs(error.logs or "")
        error.masked_fields = {
            name: text for name, text in masked.items() if text != problem.get(name, "")
        }


def for_record(error: WarmrunError) -> WarmrunError:
    """A copy with no Secret's value: masked, or else without any text that may be the handler's."""
    changes = error.masked_fields
    if changes is None:
        is_ours = not error.by_handler and not isinstance(error, Internal)
        changes = dict.fromkeys(_HANDLER_FIELDS, "")
        changes["detail"] = error.detail if is_ours else _LEFT_OUT
    problem = {**error.problem(), **changes}
    return type(error).from_problem({name: value for name, value in problem.items() if value})
