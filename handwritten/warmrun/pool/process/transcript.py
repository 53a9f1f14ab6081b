"""What one call, or one process, has printed."""

from warmrun.common.masking import EARLIER_OUTPUT
from warmrun.pool.program import Program
from warmrun_api import limits

CUT = b" [line cut]"


class Transcript:
    """Passes whole lines on to the program's log, and keeps the tail."""

    def __init__(self, program: Program, invocation_id: str = "") -> None:
        self._program = program
        self._invocation_id = invocation_id
        self._unfinished: dict[str, bytes] = {}
        self._tail = b""

    def write(self, stream: str, data: bytes) -> None:
        data = self._unfinished.pop(stream, b"") + data
        whole = data.rfind(b"\n") + 1
        if whole:
            self._pass_on(stream, data[:whole])
        if whole < len(data):
            # One byte too many is enough for the line to be cut when it ends.
            self._unfinished[stream] = data[whole : whole + limits.LOG_LINE_BYTES + 1]

    def finish(self) -> str:
        """Ends any unfinished line, and returns the tail."""
        for stream in list(self._unfinished):
            self.write(stream, b"\n")
        tail = self._tail[-limits.CALL_LOG_BYTES :].decode(errors="replace")
        return EARLIER_OUTPUT + tail if len(self._tail) > limits.CALL_LOG_BYTES else tail

    def _pass_on(self, stream: str, lines: bytes) -> None:
        lines = _cut_long_lines(lines)
        self._tail = (self._tail + lines)[-limits.CALL_LOG_BYTES - 1 :]
        self._program.log(stream, lines, self._invocation_id)


def _cut_long_lines(lines: bytes) -> bytes:
    """Cuts lines at the limit. It steps by that limit, so a flood of short lines costs little."""
    start, limit = 0, limits.LOG_LINE_BYTES
    while len(lines) - start > limit:
        end = lines.rfind(b"\n", start, start + limit + 1)
        if end < 0:
            lines = lines[: start + limit] + CUT + lines[lines.index(b"\n", start) :]
            end = start + limit + len(CUT)
        start = end + 1
    return lines
