"""The plain echo of handlers.py, as a batched handler."""

from handlers import calls

import warmrun


@warmrun.batched
def batch(events):
    calls[0] += len(events)
    return events
