"""The base of every error."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self


class WarmrunError(Exception):
    """A failure. Only where `executed` is "no" is it safe to send the call again."""

    code: str = "Unknown"
    status: int = 500
    executed: Literal["no", "yes", "unknown"] = "unknown"
    grpc_code: ClassVar[str] = "UNKNOWN"
    retry_after: int | None = None
    # The user's code is at fault, not warmrun.
    by_handler: ClassVar[bool] = False
    # Every Run of the Function would answer this call in the same way.
    on_every_replica: ClassVar[bool] = False
    # Between warmrun's servers only: the fields of its problem that differ once Secrets' values
    # are masked. None if nobody who knows those values has seen it.
    masked_fields: Mapping[str, str] | None = None

    def __init__(
        self,
        detail: str,
        *,
        invocation_id: str | None = None,
        error_type: str | None = None,
        traceback: str | None = None,
        logs: str | None = None,
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.invocation_id = invocation_id
        self.error_type = error_type
        self.traceback = traceback
        self.logs = logs

    @classmethod
    def from_problem(cls, problem: Mapping[str, Any]) -> Self:
        error = cls(
            problem.get("detail", ""),
            invocation_id=problem.get("invocationId"),
            error_type=problem.get("errorType"),
            traceback=problem.get("traceback"),
            logs=problem.get("logs"),
        )
        error.code = problem.get("code", error.code)
        error.status = problem.get("status", error.status)
        error.executed = problem.get("executed", error.executed)
        return error

    def problem(self) -> dict[str, Any]:
        """The error as it travels."""
        extras = {
            "invocationId": self.invocation_id,
            "errorType": self.error_type,
            "traceback": self.traceback,
            "logs": self.logs,
        }
        return {
            "code": self.code,
            "status": self.status,
            "detail": self.detail,
            "executed": self.executed,
        } | {name: value for name, value in extras.items() if value}
