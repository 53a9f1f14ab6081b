"""The ways in which people name an object: `hello`, `run/hello`, `fn/hello`."""

from dataclasses import dataclass

from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.resources import FUNCTION, RUN, SERVED, Kind

_KINDS = {
    word: kind for kind in SERVED for word in (kind.name.lower(), kind.plural, *kind.short_names)
}
_WRITE_ONLY = ("secret", "secrets", "configmap", "configmaps")
_NEVER_READ = (
    "Secrets and ConfigMaps are never read back. They can be applied, "
    "or deleted as secret/NAME and configmap/NAME."
)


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
        if word.lower() in _WRITE_ONLY:
            raise InvalidRequest(f"{text}: {_NEVER_READ}")
        if word.lower() not in _KINDS:
            forms = " or ".join(sorted(f"{kind.name.lower()}/NAME" for kind in SERVED))
            raise InvalidRequest(f"{text!r} is not a name. Write NAME, or {forms}.")
        return cls(name, (_KINDS[word.lower()],))

    def not_found(self, namespace: str) -> NotFound:
        kinds = " or ".join(kind.name for kind in self.kinds)
        missing = f"there is no {kinds} named {self.name!r} in the namespace {namespace}"
        # Those who are used to kubectl write `KIND NAME`.
        if kind := _KINDS.get(self.name.lower()):
            missing += f". Write {self.name}/NAME for one, or `krt get {kind.plural}` for all."
        elif self.name.lower() in _WRITE_ONLY:
            missing += f". {_NEVER_READ}"
        return NotFound(missing)
