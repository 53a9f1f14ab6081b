"""The ways in which people name an object: `hello`, `run/hello`, `fn/hello`."""

from dataclasses import dataclass

from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, Kind

_KINDS = {
    word: kind
    for kind in (FUNCTION, RUN, RUNTIME)
    for word in (kind.name.lower(), kind.plural, *kind.short_names)
}


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    # What it may be, in the order to try.
    kinds: tuple[Kind, ...]

    @classmethod
    def parse(cls, text: str) -> "Reference":
        word, slash, name = text.partition("/")
        if not slash:
            return cls(text, (FUNCTION, RUN))
        if word.lower() not in _KINDS:
            raise InvalidRequest(f"{text!r} is not a name. Write NAME, function/NAME or run/NAME.")
        return cls(name, (_KINDS[word.lower()],))

    def not_found(self, namespace: str) -> NotFound:
        kinds = " or ".join(kind.name for kind in self.kinds)
        return NotFound(f"there is no {kinds} named {self.name!r} in the namespace {namespace}")
