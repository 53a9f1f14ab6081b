"""What can go wrong in a worker, and how it is told to the server."""

import importlib
import signal
import traceback
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

_NOT_THE_USERS = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<frozen ")
_LISTED_NAMES = 30


class LoadError(Exception):
    """The handler cannot be loaded. The message is for the user."""


class CallError(Exception):
    """Ends a call with the error of that code in the spec."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


def missing_file(root: Path, name: str) -> LoadError:
    suffix = Path(name).suffix
    files = (str(file.relative_to(root)) for file in root.rglob(f"*{suffix}"))
    return LoadError(f"the source has no file {name}. Its {suffix} files: {listing(files)}")


def listing(names: Iterable[str]) -> str:
    return ", ".join(sorted(islice(names, _LISTED_NAMES))) or "none"


def describe(error: BaseException, max_chars: int) -> dict[str, str]:
    """The head of a FAILED frame."""
    if isinstance(error, CallError):
        return {"code": error.code, "detail": _clean(str(error)[:max_chars])}
    if isinstance(error, SystemExit) and isinstance(error.code, int | None):
        detail = f"the handler exited with code {error.code or 0}"
    else:
        detail = summary(error)
    return {
        "code": "HandlerError",
        "detail": _clean(detail[:max_chars]),
        "errorType": type(error).__name__,
        "traceback": _clean(users_traceback(error, max_chars)),
    }


def summary(error: BaseException) -> str:
    try:
        message = str(error)
    except Exception:
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def users_traceback(error: BaseException, max_chars: int) -> str:
    """The end of the traceback, without our frames. A long message cannot push them all out."""
    try:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if _is_the_users(frame.filename)]
        parts = list(report.format())
    except Exception:  # `traceback` imports `ast` and others late, and may get the user's instead.
        parts = [
            f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}\n'
            for frame, line in traceback.walk_tb(error.__traceback__)
            if _is_the_users(frame.f_code.co_filename)
        ] + [summary(error)]
    return "".join(part[: max_chars // 2] for part in parts).rstrip()[-max_chars:]


def describe_exit(code: int) -> str:
    """Words for an exit code, which is negative after a signal."""
    if code >= 0:
        return f"exited with code {code}"
    try:
        return f"was killed by signal {-code} ({signal.Signals(-code).name})"
    except ValueError:
        return f"was killed by signal {-code}"


def _is_the_users(file: str) -> bool:
    return not file.startswith(_NOT_THE_USERS)


def _clean(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
