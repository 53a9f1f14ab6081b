"""Cron rules, and the moments that they name in a time zone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from warmrun_api.errors import InvalidRequest

_NAMED = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
# Any moment will do to find out whether a rule ever ticks.
_SOME_TIME = datetime(2025, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Rule:
    """When clocks change, a rule for a time of day ticks once, and any other keeps its pace."""

    fields: str
    zone: ZoneInfo

    @classmethod
    def parse(cls, cron: str, time_zone: str = "UTC") -> "Rule":
        """Raises `InvalidRequest`."""
        return cls(_fields(cron), _zone(time_zone))

    def ticks(self, after: datetime) -> Iterator[datetime]:
        """In UTC, since local times cannot be compared while an hour repeats."""
        for local in CronSim(self.fields, after.astimezone(self.zone)):
            # From within an hour's repeat, cronsim may name a moment of its first pass.
            if (tick := local.astimezone(UTC)) > after:
                yield (after := tick)

    def words(self) -> str:
        return f"{CronSim(self.fields, _SOME_TIME).explain()} ({self.zone.key})"


def check_timing(spec: Mapping[str, Any]) -> None:
    """Refuses a bad rule or zone in a Schedule's spec, or in a patch of one."""
    for field, parse in (("cron", _fields), ("timeZone", _zone)):
        if isinstance(text := spec.get(field), str):
            parse(text)


def _fields(cron: str) -> str:
    def refusal(cause: str) -> InvalidRequest:
        return InvalidRequest(f"spec.cron: {cron!r} {cause}")

    parts = _NAMED.get(cron.strip().lower(), cron).split()
    if parts and parts[0].startswith(("TZ=", "CRON_TZ=")):
        raise refusal("names a time zone, which belongs in spec.timeZone or --time-zone")
    if len(parts) != 5:
        raise refusal(
            "must be five fields (minute, hour, day of the month, month, day of the week), "
            f"or one of {', '.join(_NAMED)}"
        )
    # As in Kubernetes, `?` is another way to write `*`.
    fields = " ".join("*" if part == "?" else part for part in parts)
    try:
        first = next(CronSim(fields, _SOME_TIME), None)
    except (CronSimError, ValueError) as error:
        raise refusal(f"cannot be read: {str(error).lower()}") from None
    if first is None:
        raise refusal("names a day that never comes")
    return fields


def _zone(name: str) -> ZoneInfo:
    known = _zones().get(name.lower())
    if known != name:
        hint = f"Write {known}" if known else "Write a name such as Europe/Paris or UTC"
        raise InvalidRequest(f"spec.timeZone: there is no time zone {name!r}. {hint}")
    return ZoneInfo(name)


@cache
def _zones() -> dict[str, str]:
    """By their names in lowercase. `localtime` would mean something else on each machine."""
    return {name.lower(): name for name in available_timezones() - {"localtime"}}
