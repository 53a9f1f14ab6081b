"""Makes ordinary calls all through a round."""

import itertools
from contextlib import closing
from time import monotonic

from tests.chaos.connection import Connection
from tests.chaos.history import FROM_A_POD, OK, Send
from tests.chaos.ways import FROM_ZERO, NESTED, WAYS

# Some calls are slow, so that a fault can be aimed at the middle of one.
SLOW_SECONDS, SLOW_SHARE = 0.25, 0.02
FAILING_SHARE = 0.01
NEW_CONNECTION_SHARE = 0.005
# Long enough for `sleepy` to scale to zero.
_REST_SECONDS = 3
_numbers = itertools.count()


def new_event(id, random):
    pause = SLOW_SECONDS if random.random() < SLOW_SHARE else 0
    return {"id": id, "pause": pause, "fail": random.random() < FAILING_SHARE}


def send_call(connection, way, random=None):
    """Gives the call, and after it the one that its handler made, if any.

    Each has an ID of its own. With no `random`, it is neither slow nor meant to fail.
    """
    id, function = f"call-{next(_numbers)}", WAYS[way].function
    event = new_event(id, random) if random else {"id": id, "pause": 0, "fail": False}
    began = monotonic()
    code, executed, document = WAYS[way].ask(connection, function, event)
    output = document.get("output", document.get("detail"))
    send = Send(id, function, connection.port, began, monotonic(), code, executed, output, way)
    if not isinstance(output, dict):
        return [send]
    nested_id, *answer = output["nested"]
    nested = Send(nested_id, "async", FROM_A_POD, began, send.ended, *answer, NESTED)
    return [send._replace(output=output["id"]), nested]


def keep_calling(gateway, way, rate, sends, random, stop):
    """Makes at most `rate` calls a second."""
    with closing(Connection(gateway, WAYS[way].public)) as connection:
        began = 0
        while not stop.wait(began + 1 / rate - monotonic()):
            began = monotonic()
            sends.extend(send_call(connection, way, random))
            if random.random() < NEW_CONNECTION_SHARE:
                connection.close()


def keep_waking(gateway, sends, stop):
    """Rests after each 200, so that the next call finds its Function at zero."""
    with closing(Connection(gateway)) as connection:
        pause = 0
        while not stop.wait(pause):
            [send] = send_call(connection, FROM_ZERO)
            sends.append(send)
            pause = _REST_SECONDS if send.code == OK else 0.1
