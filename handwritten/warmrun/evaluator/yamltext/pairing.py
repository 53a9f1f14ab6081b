"""Which item of an edited list was which item before, so that comments follow their items."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from warmrun.formats.yaml_values import Data, dig, text_of, to_python


def pair(before: list[Data], after: list[Data]) -> list[int | None]:
    """For each item of `after`, its index in `before`. None for a new item."""
    origins: list[int | None] = [None] * len(after)
    for index, (old, new) in enumerate(zip(before, after, strict=False)):
        if old == new or (_name(old) and _name(old) == _name(new)):
            origins[index] = index
    for feature in (_content, _name, _body):
        if None in origins:
            _pair_by(feature, before, after, origins)

    # An item that is still unpaired takes the old item at its position, if that one is unpaired
    # too.
    taken, following = set(origins), 0
    for index, origin in enumerate(origins):
        if origin is None and following < len(before) and following not in taken:
            origins[index] = origin = following
            taken.add(origin)
        if origin is not None:
            following = origin + 1
    return origins


def _pair_by(
    feature: Callable[[Data], Hashable],
    before: list[Data],
    after: list[Data],
    origins: list[int | None],
) -> None:
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for index in sorted(set(range(len(before))).difference(origins)):
        free[feature(before[index])].append(index)
    free.pop(None, None)
    for index, item in enumerate(after):
        if origins[index] is None and free and (candidates := free.get(feature(item))):
            origins[index] = candidates.popleft()


def _content(item: Data) -> Hashable:
    return repr(to_python(item))


def _name(item: Data) -> Hashable:
    name = text_of(dig(item, "metadata", "name") or dig(item, "name"))
    kind = text_of(dig(item, "kind"))
    return (kind, name) if kind or name else None


def _body(item: Data) -> Hashable:
    """Recognises a resource that was renamed."""
    return _content(item | {"metadata": ""}) if dig(item, "metadata") else None
