"""What a sandbox's methods return."""

import base64
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from warmrun_api.errors import Unsupported
from warmrun_api.exchange.replies import Document

_DECODERS: dict[str, Callable[[str], Any]] = {
    "bytes": base64.b64decode,
    "json": json.loads,
    "text": str,
}


class Output(str):
    """A piece of what was printed. It need not be a whole line."""

    # "stdout" or "stderr".
    stream: str

    @classmethod
    def of(cls, item: Document) -> Self:
        output = cls(item["text"])
        output.stream = item["stream"]
        return output


OnOutput = Callable[[Output], object]


@dataclass(frozen=True, slots=True)
class CommandResult:
    stdout: str
    stderr: str
    exit_code: int
    timed_out: bool

    @classmethod
    def of(cls, reply: Document) -> Self:
        return cls(reply["stdout"], reply["stderr"], reply["exitCode"], reply["timedOut"])

    @property
    def ok(self) -> bool:
        return self.exit_code == 0 and not self.timed_out


@dataclass(frozen=True, slots=True)
class Result:
    """One form of something that code showed."""

    mime_type: str
    # Bytes for an image or a PDF, a value for JSON, and otherwise text.
    data: Any

    def __repr__(self) -> str:
        size = f" of length {len(self.data)}" if isinstance(self.data, str | bytes) else ""
        return f"<Result {self.mime_type}{size}>"


@dataclass(frozen=True, slots=True)
class CodeResult:
    stdout: str
    stderr: str
    # The repr of a last expression, unless that is None.
    value: str | None
    # The traceback, if the code failed.
    error: str | None
    timed_out: bool
    # The interpreter died, and the next call starts with no variables. Files are kept.
    state_lost: bool
    # None from a sandbox that an older SDK made.
    _results: tuple[Result, ...] | None = field(default=(), repr=False, compare=False)

    @classmethod
    def of(cls, reply: Document, parts: Iterable[Document]) -> Self:
        return cls(
            reply["stdout"],
            reply["stderr"],
            reply.get("value"),
            reply.get("error"),
            reply["timedOut"],
            reply.get("stateLost", False),
            _joined(parts) if reply.get("rich") else None,
        )

    @property
    def ok(self) -> bool:
        return self.error is None and not self.timed_out

    @property
    def results(self) -> list[Result]:
        """The figures, images and tables that the code showed, in order."""
        if self._results is None:
            raise too_old("rich results")
        return list(self._results)


@dataclass(frozen=True, slots=True)
class FileEntry:
    # From the folder that was listed.
    name: str
    # "file", "folder", "link" or "other".
    kind: str
    size: int
    # Seconds since the epoch.
    modified: float
    mode: int


def too_old(feature: str) -> Unsupported:
    return Unsupported(
        f"this sandbox was made by an older SDK, and lacks {feature}. Create a new sandbox."
    )


def _joined(parts: Iterable[Document]) -> tuple[Result, ...]:
    """A large result comes in several parts."""
    groups: list[tuple[Document, list[str]]] = []
    for part in parts:
        if part["first"]:
            groups.append((part, []))
        groups[-1][1].append(part["data"])
    return tuple(
        Result(first["mimeType"], _DECODERS[first["form"]]("".join(texts)))
        for first, texts in groups
    )
