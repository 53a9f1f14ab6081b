"""What the ASGI and WSGI adapters share: finding the app, and sending its response."""

import inspect
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from .call import Call
from .failures import LoadError, summary, users_traceback
from .frames import Kind
from .launch import Launch

_PARAMETERS = {"asgi": ("scope", "receive", "send"), "wsgi": ("environ", "start_response")}


def app_of(target: Callable[..., Any], name: str, launch: Launch) -> Any:
    """The target itself, or what it returns if it is a factory, such as `create_app`."""
    interface = launch.options["interface"]
    if inspect.isfunction(target) and _takes(target, 0) and not _takes(target, 3):
        try:
            target = target()
        except BaseException as error:
            trace = users_traceback(error, launch.contract.error_text_chars // 2)
            raise LoadError(f"{name}() raised {summary(error)}\n{trace}") from None
        name += "()"
    parameters = _PARAMETERS[interface]
    if not _takes(target, len(parameters)):
        fitting = [each for each, other in _PARAMETERS.items() if _takes(target, len(other))]
        advice = "".join(f". It looks like one for --interface {each}" for each in fitting)
        raise LoadError(
            f"{name} is no {interface.upper()} app, which takes ({', '.join(parameters)}){advice}"
        )
    return target


def _takes(target: Any, count: int) -> bool:
    try:
        inspect.signature(target).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Native code need not have a signature.
        pass
    return True


@lru_cache(maxsize=16)
def server_address(host: str, scheme: str) -> tuple[str, int]:
    """The name and port that the caller used. Its worker listens on none."""
    usual_port = 443 if scheme == "https" else 80
    try:
        address = urlsplit(f"//{host}")
        return address.hostname or "localhost", address.port or usual_port
    except ValueError:
        return "localhost", usual_port


def report(error: BaseException, call: Call) -> None:
    """Logs an app's exception, as a server does. Its caller may never be told of it."""
    trace = users_traceback(error, call.contract.error_text_chars)
    path = call.envelope.target.partition("?")[0]
    print(f"{call.envelope.method} {path} failed:\n{trace}", file=sys.stderr)


class Response:
    """Sends a small response as one frame, and any other as a stream."""

    def __init__(self, call: Call) -> None:
        self._call = call
        # The status and the headers, from when the app gives them until they are sent.
        self.head: dict[str, Any] | None = None
        self.head_sent = False
        self.head_only = call.envelope.method == "HEAD"

    def flush_head(self) -> None:
        if not self.head_sent and not self._call.over:
            self._call.send_raw(Kind.ITEM, self._take_head(), b"")

    def write(self, data: bytes, *, last: bool) -> Iterator[None]:
        """Yields wherever the writer must wait for `may_go_on` of the call."""
        call, size = self._call, self._call.contract.lead_bytes // 2
        if self.head_only:
            data = b""
        if last and not self.head_sent and len(data) <= size:
            call.send_raw(Kind.RESULT, self._take_head(), data)
            return
        if not data:
            self.flush_head()
        for start in range(0, len(data), size):
            if not call.may_go_on():
                yield
            if call.cancelled or call.over:
                break
            call.send_raw(Kind.ITEM, self._take_head(), data[start : start + size])
        if last:
            call.send_raw(Kind.END, None, b"")

    def _take_head(self) -> dict[str, Any] | None:
        head, self.head, self.head_sent = self.head, None, True
        return head
