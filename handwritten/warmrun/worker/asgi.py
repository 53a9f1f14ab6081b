"""Serves an ASGI app, with its lifespan."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import unquote

from .call import Call, Handler
from .failures import CallError, LoadError, summary
from .server import event_loop
from .web import Response, report, server_address

Message = dict[str, Any]
App = Callable[..., Awaitable[None]]

# In ASGI 2.3, `receive` reports that the caller has left. Version 2.4 would require `send` to
# raise.
_VERSIONS = {"version": "3.0", "spec_version": "2.3"}


def handler_of(app: App) -> Handler:
    """Runs the app's startup, on the loop that will serve it."""
    loop = event_loop()
    asyncio.set_event_loop(loop)
    lifespan = _Lifespan(app)
    if failure := loop.run_until_complete(lifespan.start()):
        raise LoadError(failure)
    # A request's task goes on after the response, for as long as its background tasks do.
    requests: set[asyncio.Task[Any] | None] = set()

    async def invoke(call: Call) -> None:
        requests.add(task := asyncio.current_task())
        try:
            await _Request(call).run(app, lifespan.state)
        finally:
            requests.discard(task)

    async def shut_down() -> None:
        await asyncio.gather(*filter(None, requests), return_exceptions=True)
        if failure := await lifespan.stop():
            print(failure, file=sys.stderr)

    return Handler(
        invoke, is_async=True, is_web=True, shut_down=lambda: loop.run_until_complete(shut_down())
    )


class _Lifespan:
    """Each step returns why it failed, if it did. An app need not know the protocol."""

    def __init__(self, app: App) -> None:
        self.state: dict[str, Any] = {}
        self._app = app
        self._events: asyncio.Queue[Message] = asyncio.Queue()
        self._answers: asyncio.Queue[Message] = asyncio.Queue()

    async def start(self) -> str:
        self._task = asyncio.create_task(self._run())
        return await self._step("startup")

    async def stop(self) -> str:
        return "" if self._task.done() else await self._step("shutdown")

    async def _step(self, name: str) -> str:
        self._events.put_nowait({"type": f"lifespan.{name}"})
        answer = await self._answers.get()
        if answer["type"] != f"lifespan.{name}.failed":
            return ""
        # The message is often a traceback. Its cause comes first, as a status may hold only that.
        *details, cause = answer.get("message", "").strip().splitlines() or ["it gave no reason"]
        return "\n".join([f"the app's {name} failed: {cause}", *details[-20:]])

    async def _run(self) -> None:
        scope = {"type": "lifespan", "asgi": dict(_VERSIONS), "state": self.state}
        try:
            await self._app(scope, self._events.get, self._answers.put)
        except (Exception, SystemExit) as error:
            # An app that raises before it reads an event does not support lifespan. That is no
            # error.
            if self._events.empty() and self._answers.empty():
                print(f"the app's lifespan raised {summary(error)}", file=sys.stderr)
        finally:
            self._answers.put_nowait({"type": "lifespan.ended"})


class _Request:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._response = Response(call)
        self._body_read = False
        self._flush: asyncio.Handle | None = None

    async def run(self, app: App, state: dict[str, Any]) -> None:
        call = self._call
        try:
            await app(self._scope(state), self._receive, self._send)
            if not (call.over or call.cancelled):
                raise CallError("InvalidOutput", "the app returned before its response was whole")
        except BaseException as error:
            if not call.cancelled:
                report(error, call)
            raise

    def _scope(self, state: dict[str, Any]) -> Message:
        envelope = self._call.envelope
        path, _, query = envelope.target.partition("?")
        headers = [each.encode("latin-1").partition(b": ")[::2] for each in envelope.headers]
        host = dict(headers).get(b"host", b"").decode("latin-1")
        return {
            "type": "http",
            "asgi": dict(_VERSIONS),
            "http_version": "1.1",
            "server": server_address(host, envelope.scheme),
            "client": (envelope.client, 0) if envelope.client else None,
            "scheme": envelope.scheme,
            "method": envelope.method,
            "root_path": envelope.root_path,
            "path": unquote(path),
            "raw_path": path.encode("latin-1"),
            "query_string": query.encode("latin-1"),
            "headers": headers,
            "state": state.copy(),
        }

    async def _receive(self) -> Message:
        call = self._call
        if not (self._body_read or call.over):
            try:
                part = await anext(call.stream, b"") if call.stream else call.body
            except ConnectionAbortedError:
                return {"type": "http.disconnect"}
            if not self._body_read:  # Another task may have had the end in the meantime.
                self._body_read = not (call.stream and part)
                return {"type": "http.request", "body": part, "more_body": not self._body_read}
        await call.server.wait_async(call.number, lambda: call.over or call.cancelled)
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        call, response = self._call, self._response
        if call.cancelled:
            await asyncio.sleep(0)  # An app that writes on regardless must not hold the loop.
            return
        expected = "http.response.body" if self._flush else "http.response.start"
        if call.over or message["type"] != expected:
            wanted = "the response is complete" if call.over else f"expected {expected}"
            raise RuntimeError(f"the app sent the ASGI message {message['type']}, but {wanted}")
        if self._flush is None:
            headers = [
                (b"%b: %b" % (*each,)).decode("latin-1") for each in message.get("headers", ())
            ]
            response.head = {"status": int(message["status"]), "headers": headers}
            # The head travels with the body, unless the app waits for something in between.
            self._flush = asyncio.get_running_loop().call_soon(response.flush_head)
            return
        self._flush.cancel()
        data, last = bytes(memoryview(message.get("body") or b"")), not message.get("more_body")
        for _ in response.write(data, last=last):
            await call.server.wait_async(call.number, lambda: call.may_go_on() or call.over)
