"""The same app in plain ASGI and in plain WSGI. A path's first part says what it does."""

import asyncio
import hashlib
import json
import os
import time
from pathlib import Path
from urllib.parse import unquote

MEBIBYTE = bytes(range(256)) * 4096
REPLIES = {
    "cookies": (302, [("location", "/there"), ("set-cookie", "a=1"), ("set-cookie", "b=é")], b""),
    "empty": (204, [], b""),
    "unchanged": (304, [("etag", '"1"'), ("content-length", "5")], b""),
    "sized": (200, [("content-length", "5")], b"hello"),
    "own-failure": (503, [("x-kruntime-error", "NotReady")], b"mine"),
    "too-short": (200, [("content-length", "9")], b"hello"),
    "split": (200, [("x-a", "1\r\nx-b: 2")], b""),
}


def answer(action, seen):
    """The status, the headers, and the parts of the body. A number among them is a pause."""
    argument = unquote(seen["query"])
    if action == "raise":
        raise KeyError("a secret")
    if action in REPLIES:
        status, headers, body = REPLIES[action]
        return status, headers, [body]
    if action == "download":
        return 200, [], (MEBIBYTE for _ in range(int(argument)))
    if action == "events":
        return 200, [("content-type", "text/event-stream")], events(Path(argument))
    if action == "slow":
        return 200, [], until_exists(Path(argument))
    if action == "break":
        return 200, [], (b"%d" % (1 // each) for each in (1, 0))
    return 200, [], [json.dumps(seen | {"pid": os.getpid()}).encode()]


def events(closed):
    try:
        while True:
            yield b"data: tick\n\n"
            yield 0.02
    finally:
        closed.touch()


def until_exists(file):
    yield b"waiting "
    while not file.exists():
        yield 0.01
    yield b"done"


def afterwards(query):
    """The background task. It waits for the file `go`, and then makes `done`."""
    folder = Path(unquote(query))
    while not (folder / "go").exists():
        time.sleep(0.01)
    (folder / "done").touch()


async def asgi(scope, receive, send):
    if scope["type"] == "lifespan":
        await receive()
        scope["state"]["loop"] = asyncio.get_running_loop()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        if "STOPPED" in os.environ:
            Path(os.environ["STOPPED"]).touch()
        await send({"type": "lifespan.shutdown.complete"})
        return
    assert scope["state"]["loop"] is asyncio.get_running_loop()
    digest, more = hashlib.sha256(), True
    while more:
        message = await receive()
        digest.update(message["body"])
        more = message["more_body"]
    seen = {
        "method": scope["method"],
        "root": scope["root_path"],
        "path": scope["path"].removeprefix(scope["root_path"]),
        "raw": scope["raw_path"].decode(),
        "query": scope["query_string"].decode(),
        "headers": {},
        "origin": [scope["scheme"], scope["client"][0]],
        "sha256": digest.hexdigest(),
    }
    for name, value in scope["headers"]:
        seen["headers"].setdefault(name.decode(), []).append(value.decode("latin-1"))
    action = seen["path"].split("/")[1]
    status, headers, parts = answer(action, seen)
    headers = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    if isinstance(parts, list):
        await send({"type": "http.response.body", "body": parts[0]})
    else:
        await stream(parts, receive, send)
    if action == "background":
        await asyncio.to_thread(afterwards, seen["query"])


async def stream(parts, receive, send):
    left = asyncio.ensure_future(receive())
    for part in parts:
        if left.done():
            return parts.close()
        if isinstance(part, float):
            await asyncio.sleep(part)
        else:
            await send({"type": "http.response.body", "body": part, "more_body": True})
    await send({"type": "http.response.body"})
    assert (await left)["type"] == "http.disconnect"
    return None


def wsgi(environ, start_response):
    seen = {
        "method": environ["REQUEST_METHOD"],
        "root": environ["SCRIPT_NAME"],
        "path": environ["PATH_INFO"].encode("latin-1").decode(),
        "raw": environ["RAW_URI"].partition("?")[0],
        "query": environ["QUERY_STRING"],
        "headers": {
            key[5:].lower().replace("_", "-"): value.split(",")
            for key, value in environ.items()
            if key.startswith("HTTP_")
        },
        "origin": [environ["wsgi.url_scheme"], environ["REMOTE_ADDR"]],
        "sha256": hashlib.file_digest(environ["wsgi.input"], "sha256").hexdigest(),
    }
    action = seen["path"].split("/")[1]
    status, headers, parts = answer(action, seen)
    start_response(f"{status} As it is", headers)
    if action == "background":
        parts = type("Closing", (list,), {"close": lambda _: afterwards(seen["query"])})(parts)
    if isinstance(parts, list):
        return parts
    return (time.sleep(part) if isinstance(part, float) else part for part in parts)
