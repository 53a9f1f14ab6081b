"""Tells the user what is amiss in a source, once, whether the SDK or the server found it."""

import warnings

from warmrun.formats.dependencies import WARNING
from warmrun.sdk.errors import SourceWarning
from warmrun.sdk.waiting import Progress
from warmrun_api.models import LogLine


def is_warning(line: LogLine) -> bool:
    return line.stream == "system" and line.message.startswith(WARNING)


class Warnings:
    """They go to `progress`. Without one, they are Python warnings."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._told: set[str] = set()

    def tell(self, *messages: str) -> None:
        for message in messages:
            if WARNING + message in self._told:
                continue
            self._told.add(WARNING + message)
            if self._progress:
                self._progress(WARNING + message)
            else:
                warnings.warn(message, SourceWarning, stacklevel=4)

    def without_told(self, failure: str) -> list[str]:
        """The failure's lines, without those already shown as progress.

        Lines that were Python warnings stay, since a program may hide warnings.
        """
        return [line for line in failure.split("\n") if not (self._progress and line in self._told)]
