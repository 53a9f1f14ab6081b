"""What tools take and give."""

import errno
from typing import Any

Message = dict[str, Any]


class Refusal(Exception):
    """The tool did nothing. The SDK raises the error that has this code."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def failure(error: OSError | Refusal, event: Message) -> Message:
    if isinstance(error, Refusal):
        # Released clients know only `errno`.
        return {"refusal": error.code, "errno": "EBUSY", "message": str(error)}
    return {
        "errno": errno.errorcode[error.errno or errno.EIO],
        "message": error.strerror or str(error),
        "path": event.get("path") or str(error.filename or ""),
    }
