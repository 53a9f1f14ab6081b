"""Decides whether, and when, a Run is tried again. Owners and recovery share it."""

from datetime import UTC, datetime, timedelta
from random import Random

from warmrun.formats.durations import seconds
from warmrun_api.limits import RETRY_BACKOFF_SECONDS
from warmrun_api.machines.run import NEVER_RETRIED
from warmrun_api.models import Run, RunReason

_JITTER = 1.25


def retry_time(run: Run, reason: RunReason) -> datetime | None:
    """When the next attempt may begin after this one failed, or None if there is to be none."""
    policy, attempt = run.spec.retry_policy, run.status.attempt
    wanted = not policy.retryable_reasons or reason in policy.retryable_reasons
    if not wanted or reason in NEVER_RETRIED or attempt >= policy.max_attempts:
        return None
    backoff = jittered(seconds(policy.backoff) * 2 ** (attempt - 1), RETRY_BACKOFF_SECONDS)
    return datetime.now(UTC) + timedelta(seconds=backoff)


def jittered(pause: float, longest: float, seed: str | None = None) -> float:
    """Up to a quarter more, within `longest`, so that what failed together retries apart.

    One `seed` always gives the same result.
    """
    return min(pause, longest / _JITTER) * Random(seed).uniform(1, _JITTER)


def seconds_until(time: datetime, plus: float = 0) -> float:
    return (time - datetime.now(UTC)).total_seconds() + plus
