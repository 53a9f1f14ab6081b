"""`invoke` and `spawn` on a context from `warmrun.testing`."""

import pytest

import warmrun
import warmrun.testing


async def doubled(event):
    return 2 * event


def busy(event):
    raise warmrun.InvokeError("Busy", "no room", "no")


FUNCTIONS = {"same": lambda event: event, "sums_double": doubled, "busy": busy, "int": int}


def test_calls_are_answered_through_json_and_recorded():
    context = warmrun.testing.context(functions=FUNCTIONS)
    assert context.invoke("same", (1, 2)) == [1, 2]
    assert context.invoke("sums", 2, tool="double") == 4
    assert context.spawn("later", 1) != context.spawn("later", 2)
    assert context.invoked == [("same", [1, 2]), ("sums_double", 2)]
    assert context.spawned == [("later", 1), ("later", 2)]


async def test_a_coroutine_awaits_them():
    context = warmrun.testing.context(functions=FUNCTIONS)
    assert [await context.invoke(name, 3) for name in ("same", "sums_double")] == [3, 6]


@pytest.mark.parametrize(
    ("name", "failure"),
    [
        ("int", ("HandlerError", "yes", "ValueError")),
        ("busy", ("Busy", "no", None)),
        ("nobody", ("NotFound", "no", None)),
    ],
)
def test_failures_arrive_as_from_a_server(name, failure):
    with pytest.raises(warmrun.InvokeError, match=f"calling {name} failed") as raised:
        warmrun.testing.context(functions=FUNCTIONS).invoke(name, "x")
    assert (raised.value.code, raised.value.executed, raised.value.error_type) == failure
