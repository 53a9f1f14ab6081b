"""Reads JSON Lines one line at a time, so that the input may be endless."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from warmrun.formats.documents import STANDARD_INPUT, origin_of, parse_json
from warmrun_api.errors import InvalidRequest, RequestTooLarge
from warmrun_api.limits import REQUEST_BODY_BYTES

# What `surrogateescape` makes of a byte that cannot be decoded.
_BAD_BYTE = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Line:
    origin: str
    number: int
    text: str

    def checked(self) -> bytes:
        """Its JSON as it was written, so that no number is rounded."""
        place = f"{self.origin}, line {self.number}"
        if bad := _BAD_BYTE.search(self.text):
            byte = ord(bad[0]) & 0xFF
            raise InvalidRequest(f"{place}: byte {byte:#04x} is not UTF-8. Save the file as UTF-8.")
        if len(body := self.text.encode()) > REQUEST_BODY_BYTES:
            raise RequestTooLarge(f"{place}: over the limit of {REQUEST_BODY_BYTES} bytes")
        parse_json(self.text, self.origin, line=self.number)
        return body


def read_lines(path: str) -> Iterator[Line]:
    """Skips blank lines. A bad first line is an error, since the file is then not JSON Lines."""
    lines = _lines_of(path)
    if first := next(lines, None):
        try:
            first.checked()
        except InvalidRequest as error:
            hint = "Each line must be one JSON value. `jq -c '.[]'` makes such lines of an array."
            raise InvalidRequest(f"{error.detail}\n{hint}") from error
        except RequestTooLarge:
            pass
        yield first
        yield from lines


def _lines_of(path: str) -> Iterator[Line]:
    origin, piped = origin_of(path), path == STANDARD_INPUT
    try:
        # Not `sys.stdin`: a thread that waits in that would keep the program from exiting.
        with io.BufferedReader(io.FileIO(0 if piped else path, closefd=not piped)) as file:
            encoding = json.detect_encoding(file.peek(4))
            text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
            for number in count(1):
                line = rest = text.readline(REQUEST_BODY_BYTES + 1)
                if not line:
                    return
                # What is over the limit is read past, and not kept.
                while len(rest) > REQUEST_BODY_BYTES and not rest.endswith("\n"):
                    rest = text.readline(REQUEST_BODY_BYTES + 1)
                # Files that were joined with `cat` have a byte order mark each.
                if (line := line.removeprefix("\ufeff").removesuffix("\n")).strip():
                    yield Line(origin, number, line)
    except OSError as error:
        raise InvalidRequest(f"{origin}: {error.strerror}") from error
    except UnicodeError as error:
        raise InvalidRequest(f"{origin}: {error}. Save the file as UTF-8.") from error
