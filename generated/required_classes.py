# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The handwritten classes that the spec calls for. Only mypy reads this.

It fails here if one is missing, has the wrong base, or leaves a stub unfilled.
"""

import warmrun.control.runs.recovery
import warmrun.control.runs.scheduler
import warmrun.runtimed.owner
from warmrun_api.machines import run_reconcilers

RUN_SCHEDULER: type[run_reconcilers.SchedulerBase] = warmrun.control.runs.scheduler.Scheduler
RUN_OWNER: type[run_reconcilers.OwnerBase] = warmrun.runtimed.owner.Owner
RUN_RECOVERY: type[run_reconcilers.RecoveryBase] = warmrun.control.runs.recovery.BehindFence
