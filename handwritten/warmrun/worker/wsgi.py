"""Serves a WSGI app (PEP 3333)."""

import io
import sys
import time
from collections.abc import Callable, Iterable
from typing import IO, Any
from urllib.parse import unquote

from .call import Call, Handler
from .streams import ByteStream
from .web import Response, report, server_address

App = Callable[..., Iterable[bytes]]

_BLOCK_BYTES = 131072
_UNPREFIXED = ("CONTENT_TYPE", "CONTENT_LENGTH")


def handler_of(app: App) -> Handler:
    # A request goes on after its response, until the app's `close` has returned.
    requests: set[Call] = set()

    def invoke(call: Call) -> None:
        requests.add(call)
        try:
            _Request(call).run(app)
        except BaseException as error:
            if not call.cancelled:
                report(error, call)
            raise
        finally:
            requests.discard(call)

    def shut_down() -> None:
        while requests:
            time.sleep(0.01)

    return Handler(invoke, is_web=True, shut_down=shut_down)


class _Request:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._response = Response(call)
        # What its `Content-Length` still allows. The response is complete when that is used up.
        self._left = sys.maxsize

    def run(self, app: App) -> None:
        call = self._call
        parts = app(_environ(call), self._start_response)
        try:
            if isinstance(parts, list | tuple) and len(parts) == 1:
                self._write(parts[0], last=True)
                return
            for part in parts:
                if part:
                    self._write(part)
                if call.cancelled or (call.over and self._response.head_only):
                    return
            self._write(b"", last=True)
        finally:
            if hasattr(parts, "close"):
                parts.close()

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], exc_info: Any = None
    ) -> Callable[[bytes], None]:
        response = self._response
        if exc_info and response.head_sent:
            raise exc_info[1].with_traceback(exc_info[2])
        if not exc_info and (response.head or response.head_sent):
            raise RuntimeError("the app called start_response twice")
        code = int(status.partition(" ")[0])
        if code == 204:  # HTTP forbids a length here. Django sets one, and leaves it to the server.
            headers = [each for each in headers if each[0].lower() != "content-length"]
        lengths = (int(value) for name, value in headers if name.lower() == "content-length")
        self._left = next(lengths, sys.maxsize)
        lines = [f"{name}: {value}" for name, value in headers]
        response.head = {"status": code, "headers": lines}
        return self._write

    def _write(self, data: bytes, *, last: bool = False) -> None:
        call, response = self._call, self._response
        if not isinstance(data, bytes):
            raise TypeError(f"the app's response holds a {type(data).__name__}, and not bytes")
        if not (response.head or response.head_sent):
            raise RuntimeError("the app did not call start_response")
        if call.over or call.cancelled:
            return
        data = data[: self._left]
        self._left -= len(data)
        last = last or not self._left or response.head_only
        for _ in response.write(data, last=last):
            call.server.wait(call.may_go_on)
        if not last:
            call.server.poll()


def _environ(call: Call) -> dict[str, Any]:
    envelope = call.envelope
    path, _, query = envelope.target.partition("?")
    environ: dict[str, Any] = {}
    for header in envelope.headers:
        name, _, value = header.partition(": ")
        # `X_User` would pass for the `X-User` that a proxy sets.
        if "_" not in name:
            key = name.upper().replace("-", "_")
            key = key if key in _UNPREFIXED else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    name, port = server_address(environ.get("HTTP_HOST", ""), envelope.scheme)
    body = io.BufferedReader(_Body(call.stream), _BLOCK_BYTES) if call.stream else None
    return environ | {
        "REQUEST_METHOD": envelope.method,
        "SCRIPT_NAME": envelope.root_path,
        "PATH_INFO": unquote(path.removeprefix(envelope.root_path), "latin-1"),
        "QUERY_STRING": query,
        "RAW_URI": envelope.target,
        "REMOTE_ADDR": envelope.client,
        "SERVER_NAME": name,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": "HTTP/1.1",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": envelope.scheme,
        "wsgi.input": body or io.BytesIO(call.body),
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": _FileWrapper,
        "wsgi.multithread": call.shared,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }


class _Body(io.RawIOBase):
    def __init__(self, chunks: ByteStream) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


class _FileWrapper:
    """Reads in blocks that are worth a frame, whatever size the framework suggests."""

    def __init__(self, file: IO[bytes], suggested_size: int = 0) -> None:
        self._file = file

    def __iter__(self) -> "_FileWrapper":
        return self

    def __next__(self) -> bytes:
        # Unlike `read`, this does not wait for a pipe to fill the block.
        if block := getattr(self._file, "read1", self._file.read)(_BLOCK_BYTES):
            return bytes(block)
        raise StopIteration

    def __getattr__(self, name: str) -> Any:
        """The file's `close`, and its `seek` for a request with a range."""
        return getattr(self._file, name)
