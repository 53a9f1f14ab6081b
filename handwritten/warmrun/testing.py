"""For a user's own tests, which call a handler directly. See docs/functions.md."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

from warmrun.worker.context import Context, HostClient
from warmrun_api import limits
from warmrun_api.models import HostCapability


class FakeContext(Context):
    """Its host answers from memory."""

    # What `host.upload_file` was given, by name.
    uploads: dict[str, bytes]


def context(
    *,
    invocation_id: str | None = None,
    timeout: float = limits.CALL_SECONDS,
    traceparent: str | None = None,
    namespace: str = "default",
    function_name: str = "test",
    username: str = "test",
    groups: Sequence[str] = (),
    credentials: Mapping[str, str] | None = None,
) -> FakeContext:
    """A context for one call, with no server. `credentials` are what `host.access_token` gives."""
    uploads: dict[str, bytes] = {}

    def answer(capability: str, name: str, data: bytes) -> dict[str, Any]:
        if capability == HostCapability.USER_INFO:
            return {"value": {"username": username, "uid": "", "groups": list(groups)}}
        if capability == HostCapability.UPLOAD_FILE:
            uploads[name] = data
            return {"value": f"memory:///{quote(name)}"}
        if credentials and name in credentials:
            return {"value": credentials[name]}
        return {"error": f"the host holds no credential named {name!r}"}

    about = {
        "namespace": namespace,
        "function_name": function_name,
        "run_name": function_name,
        "run_uid": str(uuid.uuid4()),
    }
    host = HostClient(answer, limits.UPLOAD_BYTES)
    made = FakeContext(invocation_id or uuid.uuid4().hex, traceparent, timeout, about, {}, host)
    made.uploads = uploads
    return made
