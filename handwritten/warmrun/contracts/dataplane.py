"""What runtimed offers to the gateway and to its peers, in process or over gRPC."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from typing import Protocol

from warmrun.contracts.invoker import Invoker, Target
from warmrun.contracts.spawned import Keeper
from warmrun_api.models import LogLine, RuntimeMetrics


@dataclass(frozen=True, slots=True)
class LogQuery:
    """Which of a Run's lines to read. Following ends when the Run's task or registration does."""

    follow: bool = False
    invocation_id: str | None = None
    tail: int | None = None


class LogHistory(Protocol):
    """Logs that outlive their Runs. It checks nobody's rights."""

    async def runs_of(self, namespace: str, function: str, since: float) -> list[str]:
        """The UIDs of the Function's Runs that have printed since that Unix time."""

    def read(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]: ...


class Dataplane(Invoker, Keeper, Protocol):
    """Reaches Runs. Every method checks the caller's token itself, except `spawned`.

    That has no token, so whoever serves it must offer it to dispatchers alone.
    """

    def logs(self, target: Target, query: LogQuery, token: str) -> AsyncGenerator[LogLine, None]:
        """The lines of a Run. Needs `get` on it."""

    async def metrics(self, namespace: str, token: str) -> RuntimeMetrics:
        """The metrics of the pools behind this hop. Needs `list` on the namespace's Runs."""
