"""What is read from the command line before typer is loaded, or without it."""

import re
from collections.abc import Callable
from typing import Any

from warmrun.formats import durations

_SHARED_OPTIONS = ("--context", "--namespace", "-n")


def command_first(arguments: list[str]) -> list[str]:
    """Lets `--context NAME` and `-n NAME` stand before the command, as with kubectl."""
    at = 0
    while at < len(arguments) and arguments[at].partition("=")[0] in _SHARED_OPTIONS:
        at += 1 if "=" in arguments[at] else 2
    return [*arguments[at : at + 1], *arguments[:at], *arguments[at + 1 :]]


def seconds(text: str) -> float:
    """A duration, or a bare number of seconds."""
    return durations.seconds(f"{text}s" if text[-1:].isdigit() else text)


# The options of `invoke`, each with its keyword and the reader of its value. A flag has none.
INVOKE_OPTIONS: dict[tuple[str, ...], tuple[str, Callable[[str], object] | None]] = {
    ("--tool",): ("tool", str),
    ("--stream-input",): ("stream_input", {"items": "items", "bytes": "bytes"}.__getitem__),
    ("--timeout",): ("timeout", seconds),
    ("--invocation-id",): ("invocation_id", str),
    ("--priority",): ("priority", int),
    ("--raw", "-r"): ("raw", None),
    ("--output", "-o"): ("whole", {"json": True}.__getitem__),
    ("--context",): ("context", str),
    ("--namespace", "-n"): ("namespace", str),
}


def read_invoke(arguments: list[str]) -> dict[str, Any] | None:
    """The keywords of a well-formed `invoke`. Help and mistakes are left to typer."""
    known = {flag: option for flags, option in INVOKE_OPTIONS.items() for flag in flags}
    operands, keywords = [], {}
    words = iter(arguments)
    for word in words:
        # Neither `-` nor a negative number is an option.
        if not re.match("-[^0-9]", word):
            operands.append(word)
            continue
        flag, equals, attached = word.partition("=")
        try:
            keyword, read = known[flag]
            if equals and not read:
                return None
            keywords[keyword] = read(attached if equals else next(words)) if read else True
        except (KeyError, ValueError, StopIteration):
            return None
    if len(operands) not in (1, 2):
        return None
    return dict(zip(("name", "argument"), operands, strict=False)) | keywords
