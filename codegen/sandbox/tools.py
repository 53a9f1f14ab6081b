"""The way in: each call names a tool. Released clients use `command`, `code`, `read`, `write`."""

import asyncio
import errno
import json
from collections.abc import AsyncIterator
from importlib import import_module
from typing import Any

from . import environment
from .calls import Message, Refusal, failure

_MODULES = {
    "interpreter": ("code", "interrupt"),
    "processes": ("command", "install", "start", "processes", "follow", "wait", "feed", "kill"),
    "files": ("read", "write", "receive", "send", "describe", "entries", "remove", "unpack"),
}
_MODULE_OF = {tool: module for module, tools in _MODULES.items() for tool in tools}


def load() -> None:
    environment.enter()
    # The worker goes on with this loop. Python then starts while the Run is reported as Ready.
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    loop.call_soon(lambda: _module("interpreter").start_early())


async def handler(event: Any) -> Message | AsyncIterator[Any]:
    if not isinstance(event, dict):
        event = await _opened(event)
    tool = event["tool"]
    if tool == "hello":
        return {
            "tools": list(_MODULE_OF),
            "streamed": "body" in event,
            "staysAlive": environment.ALIVE.exists(),
        }
    try:
        if tool not in _MODULE_OF:
            raise Refusal("Unsupported", f"this sandbox has no tool {tool}")
        environment.FILES.mkdir(exist_ok=True)
        reply: Message | AsyncIterator[Any] = await getattr(_module(_MODULE_OF[tool]), tool)(event)
    except (OSError, Refusal) as error:
        return failure(error, event)
    except ValueError as error:  # Such as a NUL in a path or an argument.
        return failure(OSError(errno.EINVAL, str(error)), event)
    return reply


def _module(name: str) -> Any:
    return import_module(f"{__package__}.{name}")


async def _opened(body: AsyncIterator[bytes]) -> Message:
    """A streamed call is a line of JSON, and then raw bytes."""
    start = b""
    while b"\n" not in start:
        start += await anext(body)
    line, _, first = start.partition(b"\n")

    async def rest() -> AsyncIterator[bytes]:
        yield first
        async for chunk in body:
            yield chunk

    return dict(json.loads(line), body=rest())
