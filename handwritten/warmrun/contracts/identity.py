"""Who a caller is."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Identity:
    """A caller, as verified by whoever accepted its token."""

    username: str
    uid: str = ""
    groups: tuple[str, ...] = ()
