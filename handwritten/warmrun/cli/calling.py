"""The work of `krt invoke`, apart from its options, so that it can run without typer."""

import io
import os
import sys
from contextlib import closing
from typing import Any, Unpack

from warmrun.cli import terminal
from warmrun.formats.documents import STANDARD_INPUT, decode, origin_of, parse_json, read_text
from warmrun.sdk.calls import CallOptions, call
from warmrun.sdk.connect.discovery import discover
from warmrun_api.errors import InvalidRequest
from warmrun_api.exchange import replies
from warmrun_api.exchange.request import EncodedJson
from warmrun_api.exchange.session import Session


def call_and_print(
    name: str,
    argument: str | None = None,
    *,
    context: str | None = None,
    namespace: str | None = None,
    raw: bool = False,
    whole: bool = False,
    **options: Unpack[CallOptions],
) -> None:
    """With `whole`, prints the reply as it came, in place of its output and logs."""
    event = _open_input(argument) if options.get("stream_input") else read_input(argument)
    destination = discover(context=context, namespace=namespace)
    with closing(destination), closing(Session(destination.server)) as session:
        for document in call(session, destination.namespace, name, event, **options):
            print_reply(document, raw=raw, whole=whole)


def print_reply(document: replies.Document, *, raw: bool, whole: bool) -> None:
    """Prints a whole reply, or one event of a stream."""
    indent = 2 if sys.stdout.isatty() and "type" not in document else None
    if whole:
        terminal.print_json(document, indent=indent)
        return
    terminal.relay_lines(document.get("logs"), sys.stderr)
    for each in replies.call_events(document):
        if each["type"] == "item":
            _print_output(each.get("output"), raw, indent)


def read_input(argument: str | None) -> EncodedJson | None:
    """Checks the JSON for a helpful error, but sends it as written, so no number is rounded."""
    if argument is None:
        return None
    if argument == STANDARD_INPUT or argument.startswith("@"):
        path = argument.removeprefix("@")
        text, origin = read_text(path), origin_of(path)
    else:
        text, origin = decode(os.fsencode(argument), "the input"), "the input"
    if not text.strip():
        if argument.startswith("@"):
            raise InvalidRequest(f"{origin} is empty. For no input, leave the argument out.")
        return None
    try:
        parse_json(text, origin)
    except InvalidRequest as error:
        if text != argument:
            raise
        hint = """Quote JSON for the shell, as in '{"name": "Ada"}', or name a file as @FILE."""
        raise InvalidRequest(f"{error.detail}\n{hint}") from error
    return EncodedJson(text.encode())


def _open_input(argument: str | None) -> io.FileIO:
    """Unbuffered, so that each line goes at once, and a read that waits cannot hold up the exit."""
    if argument and argument != STANDARD_INPUT and not argument.startswith("@"):
        raise InvalidRequest("--stream-input reads @FILE, or else standard input")
    path = (argument or STANDARD_INPUT).removeprefix("@")
    try:
        return io.FileIO(0, closefd=False) if path == STANDARD_INPUT else io.FileIO(path)
    except OSError as error:
        raise InvalidRequest(f"cannot read {origin_of(path)}: {error.strerror}") from None


def _print_output(output: Any, raw: bool, indent: int | None) -> None:
    if isinstance(output, bytes) and sys.stdout.isatty():
        terminal.relay_lines(output.decode(errors="backslashreplace"), sys.stdout)
    elif isinstance(output, bytes):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    elif raw and isinstance(output, str):
        terminal.relay_lines(output or "\n", sys.stdout)
    else:
        terminal.print_json(output, indent=indent)
