"""A Run's `spec.timeout`, which counts from `startTime` across its attempts on one Pod."""

from warmrun.common.retries import seconds_until
from warmrun.formats.durations import seconds
from warmrun.runtimed.failure import Failure
from warmrun_api.models import Run, RunReason


def lifetime_left(run: Run) -> float | None:
    if run.spec.timeout and run.status.start_time:
        return seconds_until(run.status.start_time, plus=seconds(run.spec.timeout))
    return None


def lifetime_over(run: Run) -> Failure:
    return Failure(RunReason.TIMEOUT, f"The Run reached its timeout of {run.spec.timeout}")
