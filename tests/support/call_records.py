"""Builds call records, and takes them through a dispatcher's steps."""

from time import time

from warmrun.contracts.invoker import Reply
from warmrun.durable.queue import Offer, Round, Settlement
from warmrun.durable.record import Record, new_call_id
from warmrun_api.machines.call import CallEvent

QUEUE = "default/f"
UID = "uid-1"
ADA, BOB = '["ada", ""]', '["bob", ""]'


def queued(body=b"1", expires_in=3600, starts_in=0, **fields):
    now = time()
    record = Record(QUEUE, new_call_id(), UID, "spawn", "inv", ADA, "[]", now)
    return record._replace(
        expiry_time=now + expires_in,
        due=int(not starts_in),
        wake_time=now + (starts_in or expires_in),
        size=len(body),
        input=body,
        **fields,
    )


def offering(places):
    return Round(offers=[Offer(f"place-{n}", "rev") for n in range(places)], function_uid=UID)


async def claim(records, lease, places=100):
    return (await records.advance(QUEUE, lease, offering(places))).claimed


def succeeded(record, output=b"2"):
    return Settlement(record, CallEvent.SUCCEEDED, Reply(output))


async def complete(records, lease, output=b"2"):
    """Runs all that is due, in order."""
    claimed = await claim(records, lease)
    for record in claimed:
        await records.advance(QUEUE, lease, Round([succeeded(record, output)]))
    return claimed
