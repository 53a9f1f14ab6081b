"""`?collect=true`: a generator's items as one reply."""

import pytest

from tests.support.objects import function
from warmrun_api import limits
from warmrun_api.errors import HandlerError, InvalidOutput

HANDLER = """
    def items(event):
        print("started")
        for each in event:
            yield 1 / 0 if each == "fail" else "x" * each

    def handler(event):
        return items(event) if isinstance(event, list) else event
"""


def test_the_items_come_as_one_list_or_the_call_fails_whole(server, name):
    server.api.create_function("default", function(name, HANDLER))
    server.client.wait(name)

    def collect(event):
        return server.api.invoke_function("default", name, event, collect=True)

    assert (collect([1, 2]).output, collect([]).output) == (["x", "xx"], [])
    assert collect([]).logs == "started\n"
    assert collect("no generator").output == "no generator"
    with pytest.raises(HandlerError, match="division by zero"):
        collect([1, "fail"])
    with pytest.raises(InvalidOutput, match="Leave out `collect`") as refusal:
        collect([limits.OUTPUT_BYTES // 2] * 3)
    assert refusal.value.executed == "yes"
