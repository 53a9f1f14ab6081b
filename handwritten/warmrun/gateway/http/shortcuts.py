"""Two ways around ASGI's messages, for the usual request that arrives and leaves in one piece.

Through ASGI, uvicorn writes a reply's head and body apart: two TLS records, two system calls, and
two wake-ups of the caller. That costs more than all else that the gateway does for a call.
"""

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, RequestResponseCycle

from warmrun.gateway.problems import Headers

# The key under which a connection puts the request's cycle into its scope.
CYCLE = "warmrun.cycle"


def head_of(status: int, headers: Headers) -> bytes:
    """The caller vouches for the headers: none may hold unchecked text."""
    return b"%b%b\r\n\r\n" % (STATUS_LINE[status], b"\r\n".join(map(b": ".join, headers)))


def whole_body(cycle: RequestResponseCycle) -> bytes | None:
    """The request's body, if all of it has arrived."""
    return None if cycle.more_body else bytes(cycle.body)


def reply_at_once(cycle: RequestResponseCycle, status: int, headers: Headers, body: bytes) -> bool:
    """Returns False, having done nothing, where the reply needs uvicorn's care."""
    if cycle.disconnected or cycle.flow.write_paused or not cycle.keep_alive:
        return False
    cycle.transport.write(head_of(status, cycle.default_headers + headers) + body)
    cycle.response_started = cycle.response_complete = True
    cycle.on_response()
    return True
