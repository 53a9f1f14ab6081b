"""What the server, the template process and a worker say to each other."""

import json
import struct
from typing import Any

from .protocol import Envelope
from .protocol import Kind as Kind

# Server to template: a launch's number, and a signal for it or FORK. Three descriptors come with
# a FORK: the channel, stdout and stderr. A fourth is a control socket like this one, and makes
# the child a template that preloads its handler.
COMMAND = struct.Struct("<Qi")
FORK = 0
# Template to server: a launch's number, its process ID, whether it has ended, and how.
REPORT = struct.Struct("<Qi?i")

# On a worker's channel: the kind, the call's number, and the sizes of the two parts that follow.
HEADER = struct.Struct("<BQII")


# The kind, the call's number, the head and the body.
Frame = tuple[int, int, bytes, bytes]
# The head of a CALL: the timeout in force, whether other calls may run beside it, whether its body
# follows in chunks, the `traceparent` of its span if it has one, and the envelope's other fields.
CallHead = tuple[float, bool, bool, str, list[Any]]

_LEAST_CHUNK_COST = 8192
_parse = json.JSONDecoder().raw_decode


class FrameTooLarge(ValueError):
    """The peer announced more than any frame may hold, so the channel cannot be trusted."""


# The defaults of the fields after the ID. Most calls set only an ID, so a head may leave these out.
PLAIN_FIELDS = Envelope(b"")[2:]


def read_call_head(head: bytes) -> CallHead:
    parts: CallHead = _parse(head.decode())[0]
    if len(fields := parts[-1]) == 1:
        fields += PLAIN_FIELDS
    return parts


def chunk_cost(chunk: bytes) -> int:
    """The credit that a chunk uses. A small chunk costs a minimum, which bounds their number."""
    return max(len(chunk), _LEAST_CHUNK_COST)


def prefix(kind: int, number: int, head: bytes, body: bytes) -> bytes:
    """All of a frame but its body, which may be too large to be worth copying."""
    return HEADER.pack(kind, number, len(head), len(body)) + head


def expect_large_frames() -> None:
    """Keeps glibc from returning the buffers of each large call, only to fault them in again.

    It keeps free memory up to twice the largest block that it has seen freed. This one is never
    touched, so it costs nothing.
    """
    bytes(4 << 20)


class Decoder:
    """Cuts a stream of bytes into frames. The pieces of a large frame are joined only once."""

    def __init__(self, max_bytes: int = 2**33) -> None:
        self._max_bytes = max_bytes
        self._pieces: list[bytes] = []
        self._missing = 0

    def feed(self, data: bytes) -> list[Frame]:
        if self._pieces:
            self._pieces.append(data)
            self._missing -= len(data)
            if self._missing > 0:
                return []
            data = b"".join(self._pieces)
            self._pieces.clear()
        frames = []
        start, size = 0, len(data)
        while start < size:
            end = head_at = start + HEADER.size
            if end <= size:
                kind, number, head_size, body_size = HEADER.unpack_from(data, start)
                if head_size + body_size > self._max_bytes:
                    raise FrameTooLarge(f"a frame of {head_size + body_size} bytes")
                body_at = head_at + head_size
                end = body_at + body_size
            if end > size:
                self._pieces.append(data[start:])
                self._missing = end - size
                break
            frames.append((kind, number, data[head_at:body_at], data[body_at:end]))
            start = end
        return frames
