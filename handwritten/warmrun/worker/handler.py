"""The one shape of a loaded handler, whatever its language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .failures import LoadError

if TYPE_CHECKING:
    from .call import Call

_LISTED_NAMES = 30


@dataclass(frozen=True, slots=True)
class Handler:
    # Returns a value, a coroutine, or a generator of either kind.
    invoke: Callable[["Call"], Any]
    is_async: bool = False


def missing_file(root: Path, name: str) -> LoadError:
    suffix = Path(name).suffix
    files = (str(file.relative_to(root)) for file in root.rglob(f"*{suffix}"))
    return LoadError(f"the source has no file {name}. Its {suffix} files: {listing(files)}")


def listing(names: Iterable[str]) -> str:
    return ", ".join(sorted(islice(names, _LISTED_NAMES))) or "none"
