"""All that `krt` prints. Control characters from users and servers never reach a terminal."""

import io
import json
import re
import sys
from typing import Any, TextIO

from warmrun_api.errors import WarmrunError

# Control characters but tab and line feed, and those that reverse the direction of text.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")


def prepare() -> None:
    """Prints UTF-8 whatever the locale, so that no text is changed and none fails to print."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def harmless(text: str) -> str:
    """The text without colours, and with its other controls spelled out."""
    plain = _COLOURS.sub("", text).replace("\r\n", "\n")
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], plain)


def say(text: str) -> None:
    """A message for people, on stderr."""
    sys.stderr.write(harmless(text) + "\n")


def relay(text: str, file: TextIO) -> None:
    """Users' text: unchanged into a file or a pipe, and harmless on a terminal."""
    file.write(harmless(text) if file.isatty() else text)
    file.flush()


def relay_lines(text: str | None, file: TextIO) -> None:
    if text:
        relay(text.removesuffix("\n") + "\n", file)


def print_json(value: Any, *, indent: int | None = 2) -> None:
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    print(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def report(error: WarmrunError) -> None:
    relay_lines(error.logs, sys.stderr)
    relay_lines(error.traceback, sys.stderr)
    say(f"error: {error.code}: {error.detail}")
    if error.invocation_id:
        say(f"invocation: {error.invocation_id}, executed: {error.executed}")
