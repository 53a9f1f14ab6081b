"""How an attempt fails."""

from warmrun_api.models import RunReason


class Failure(Exception):
    def __init__(self, reason: RunReason, message: str, exit_code: int | None = None) -> None:
        super().__init__(message)
        self.reason, self.message, self.exit_code = reason, message, exit_code


def unprepared(message: str) -> Failure:
    return Failure(RunReason.PREPARE_SOURCE, message)
