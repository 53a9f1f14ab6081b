"""What a dispatcher measures."""

from contextlib import suppress

from warmrun.contracts.invoker import Reply
from warmrun.contracts.spawned import Outcome
from warmrun.telemetry.metrics import counter, gauge
from warmrun_api import metrics

_TRIES = counter(metrics.SPAWNED_TRIES)
_ACTIVE = gauge(metrics.SPAWNED_CALLS_ACTIVE)


def count_try(namespace: str, function: str, outcome: Outcome) -> None:
    _TRIES.labels(namespace, function, "OK" if isinstance(outcome, Reply) else outcome.code).inc()


def note_active(namespace: str, function: str, calls: int) -> None:
    _ACTIVE.labels(namespace, function).set(calls)


def forget_active(namespace: str, function: str) -> None:
    """Only the holder of the lease reports a Function, so that the replicas' series add up."""
    with suppress(KeyError):
        _ACTIVE.remove(namespace, function)
