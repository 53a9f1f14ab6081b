"""What all pools of one server share."""

from dataclasses import dataclass, field

from warmrun.pool.process.templates import Templates
from warmrun.pool.queue import Tally
from warmrun.pool.quota import Quota
from warmrun_api.settings import PoolSettings


@dataclass(frozen=True, slots=True)
class Commons:
    settings: PoolSettings
    templates: Templates
    quota: Quota
    queued: Tally = field(default_factory=Tally)
