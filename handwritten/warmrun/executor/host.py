"""Answers what handlers ask of their host: `context.host`, `context.invoke` and `context.spawn`."""

import asyncio
import math
import re
import time
import uuid
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from warmrun.contracts.functions import Functions, NestedCall
from warmrun.pool.program import HostRefusal, HostRequest
from warmrun_api import routes
from warmrun_api.errors import Forbidden, InvalidRequest, Unsupported
from warmrun_api.limits import NESTED_CALL_DEPTH
from warmrun_api.models import HostCapability
from warmrun_api.names import TOOL_SEPARATOR
from warmrun_api.settings import HostSettings

_CREDENTIAL_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,252}")
# The location may hold other files too.
_UPLOAD_FOLDER = re.compile(r"[0-9a-f]{32}")


class HostCapabilities:
    def __init__(self, settings: HostSettings, data_dir: Path, functions: Functions | None) -> None:
        self._functions = functions
        self._allowed = settings.capabilities
        self._uploads = settings.upload_location or str(data_dir / "uploads")
        self._upload_ttl = settings.upload_ttl_seconds
        self._base_url = settings.upload_base_url.rstrip("/")
        self._credentials = Path(settings.credentials_dir or data_dir / "credentials")

    async def answer(self, request: HostRequest) -> Any:
        if request.capability not in self._allowed:
            raise Forbidden(f"the Runtime's hostCapabilities do not include {request.capability}")
        match HostCapability(request.capability):
            case HostCapability.USER_INFO:
                if (caller := request.origin.caller) is None:
                    raise HostRefusal("this call came with no verified identity")
                return {"username": caller.username, "uid": caller.uid, "groups": caller.groups}
            case HostCapability.UPLOAD_FILE:
                return await asyncio.to_thread(self._upload, request.name, request.content)
            case HostCapability.ACCESS_TOKEN:
                return await asyncio.to_thread(self._credential, request.name)
            case HostCapability.INVOKE:
                if self._functions is None:
                    raise Unsupported("this Runtime Server has no way to reach Functions")
                return await self._functions.call(_nested_call(request))

    async def expire_uploads(self) -> None:
        if self._upload_ttl:
            await asyncio.to_thread(self._delete_uploads, time.time() - self._upload_ttl)

    def _delete_uploads(self, before: float) -> None:
        import fsspec

        files, folder = fsspec.url_to_fs(self._uploads)
        for path in files.glob(f"{folder.rstrip('/')}/*/*"):
            parent = path.rpartition("/")[0]
            # Another server may be deleting from the same location.
            with suppress(FileNotFoundError):
                ours = _UPLOAD_FOLDER.fullmatch(PurePosixPath(parent).name)
                if ours and files.modified(path).timestamp() < before:
                    files.rm(parent, recursive=True)

    def _upload(self, name: str, content: bytes) -> str:
        import fsspec  # Slow to import, and most servers never upload.

        file_name = PurePosixPath(name).name
        if file_name in ("", "..") or not file_name.isprintable():
            raise HostRefusal(f"{name!r} is not a file name")
        key = f"{uuid.uuid4().hex}/{file_name}"
        try:
            files, folder = fsspec.url_to_fs(self._uploads)
            path = f"{folder.rstrip('/')}/{key}"
            files.makedirs(path.rpartition("/")[0], exist_ok=True)
            files.pipe_file(path, content)
        except Exception as error:  # Each backend has errors of its own.
            raise HostRefusal(f"the upload failed: {error}") from error
        return f"{self._base_url or files.unstrip_protocol(quote(folder.rstrip('/')))}/{quote(key)}"

    def _credential(self, name: str) -> str:
        """Read each time, so that a mounted Secret can be rotated."""
        file = self._credentials / name
        if not _CREDENTIAL_NAME.fullmatch(name) or not file.is_file():
            raise HostRefusal(f"the host holds no credential named {name!r}")
        return file.read_text().strip()


def _nested_call(request: HostRequest) -> NestedCall:
    """Builds the call. Depth, trace and deadline come from the server, since a worker could lie."""
    origin, options = request.origin, request.options
    if origin.depth >= NESTED_CALL_DEPTH:
        raise InvalidRequest(
            f"functions are already {NESTED_CALL_DEPTH} calls deep, which is the limit "
            "(nestedCallDepth). Look for a cycle of calls"
        )
    function, tool, spawn = request.name, options["tool"], options["spawn"]
    if not tool:
        function, _, tool = function.partition(TOOL_SEPARATOR)
    # Here, so that both ways to a router refuse the same things.
    _check("the Function's name", routes.NAME, function)
    if tool:
        _check("the tool's name", routes.TOOL, tool)
    if options["key"]:
        _check("the idempotency key", routes.IDEMPOTENCY_KEY, options["key"])
    if options["timeout"]:
        _check("the timeout", routes.TIMEOUT, options["timeout"])
    return NestedCall(
        function=function,
        body=request.content,
        tool=tool,
        timeout=options["timeout"],
        traceparent=origin.traceparent,
        depth=origin.depth + 1,
        time_left=0 if spawn else origin.time_left,
        spawn=spawn,
        key=options["key"],
    )


def _check(what: str, parameter: routes.Parameter, value: str | float) -> None:
    if isinstance(value, str):
        short = len(value) <= (parameter.max_length or math.inf)
        fits = short and (parameter.pattern is None or parameter.pattern.fullmatch(value))
    else:
        fits = (parameter.minimum or 0) <= value <= (parameter.maximum or math.inf)
    if not fits:
        raise InvalidRequest(f"{what} must be {parameter.must_be}")
