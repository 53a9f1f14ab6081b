"""What names a kind of object."""

from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    api_version: str
    plural: str
    short_names: tuple[str, ...] = ()

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]


class Lifecycle(NamedTuple):
    """The states that one can wait for an object to reach."""

    # The field of its status that holds one of `phases`. Empty if it has none.
    field: str
    phases: tuple[str, ...]
    terminal: tuple[str, ...]
    conditions: tuple[str, ...]
