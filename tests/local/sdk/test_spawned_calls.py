"""Spawned calls through both clients and `krt`."""

import asyncio
import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.support.projects import write_files
from tests.support.waiting import eventually
from warmrun import AsyncClient
from warmrun.sdk.errors import WaitTimeout
from warmrun_api import errors, limits

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
LATER = timedelta(hours=1)
SOURCE = """
    import asyncio, warmrun

    @warmrun.tool
    async def echo(value):
        if value == "hang":
            await asyncio.sleep(600)
        return 1 / value if value == 0 else b"\\xff" if value == "bytes" else value
"""


@pytest.fixture(scope="module")
def client(server, tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("spawn"), {"app.py": SOURCE})
    server.client.deploy("spawned", folder / "app.py")
    return server.client


@pytest.mark.parametrize("value", [None, "bytes", {"type": "error", "a": None}, 2**70], ids=ascii)
def test_a_result_is_what_invoke_gives(client, value):
    call = client.spawn("spawned_echo", {"value": value})
    expected = client.invoke("spawned_echo", {"value": value})
    assert call.result() == client.spawned("function/spawned", call.id).result(0) == expected


@pytest.mark.parametrize(
    ("event", "options"),
    [({"value": 0}, {}), ({}, {}), ({}, {"tool": "other"}), ({"value": "hang"}, {"timeout": 0.05})],
)
def test_a_failure_is_what_invoke_raises(client, event, options):
    def failure(action):
        with pytest.raises(errors.WarmrunError) as caught:
            action()
        error = caught.value
        return type(error), error.executed, error.error_type, error.invocation_id

    options = options | {"invocation_id": "mine"}
    spawned = failure(client.spawn("spawned", event, **options).result)
    assert spawned == failure(lambda: client.invoke("spawned", event, **options))


def test_a_wait_may_end_before_the_call_which_can_be_cancelled(client):
    start = datetime.now() + LATER
    queued = client.spawn("spawned", {"value": 1}, start_time=start, priority=7)
    with pytest.raises(WaitTimeout, match="still Queued"):
        queued.result(0.01)
    record = queued.record(with_input=True)
    assert (record.priority, record.input) == (7, {"value": 1})
    assert abs(record.start_time - start.astimezone()) < timedelta(seconds=1)
    running = client.spawn("spawned", {"value": "hang"}, timeout=600)
    eventually(lambda: running.record().phase == "Running")
    for call in (queued, running):
        assert call.cancel().phase == "Cancelled"
        with pytest.raises(errors.Cancelled):
            call.result()


def test_a_key_names_one_call(client, name):
    first, second = (client.spawn("spawned", {"value": 1}, idempotency_key=name) for _ in range(2))
    assert first.id == second.id
    with pytest.raises(errors.IdempotencyKeyReused):
        client.spawn("spawned", {"value": 2}, idempotency_key=name)


async def test_the_async_client_lists_every_page_and_replays(server, client):
    numbers = range(1, limits.CALL_PAGE_ITEMS + 2)
    async with AsyncClient(server.url, token=server.token, ca_file=server.ca_file) as other:
        calls = [await other.spawn("spawned", {"value": number}) for number in numbers]
        assert [await call.result(60) for call in calls] == list(numbers)
        listed = [record.id async for record in other.calls("spawned", phases="succeeded")]
        assert listed[: len(calls)] == [call.id for call in reversed(calls)]

        again = await other.replay("spawned", calls[0].id)
        assert (await again.wait()).replay_of == calls[0].id
        later = await other.spawn("spawned", start_time=LATER)
        with pytest.raises(WaitTimeout):
            await later.result(0.01)
        waiting = asyncio.ensure_future(later.wait())
        await (await other.spawned("spawned", later.id)).cancel()
        assert (await waiting).phase == "Cancelled"


def test_mistakes_name_their_cause(client):
    with pytest.raises(errors.InvalidRequest, match="only Functions"):
        client.spawn("run/spawned")
    with pytest.raises(errors.InvalidRequest, match="datetime"):
        client.spawn("spawned", start_time=60)
    with pytest.raises(errors.InvalidRequest, match="Choose from Queued"):
        list(client.calls("spawned", phases=["done"]))
    with pytest.raises(errors.NotFound):
        client.spawned("spawned", f"call-{0:028}")


def test_the_commands_on_the_example(server, name):
    krt = server.krt
    krt("deploy", name, EXAMPLES / "reports.py", "--attempts=2", "--keep-inputs")
    spec = server.client.get(name).spec
    assert (spec.attempts, spec.keep_inputs) == (2, True)
    good = krt("spawn", name, '{"below": 10}').stdout.strip()
    assert krt("result", name, good).stdout == '{"primes": 4, "largest": 7}\n'

    bad = server.client.spawn(name).id
    done = krt("result", name, bad, "-o", "json", check=False)
    record = json.loads(done.stdout)
    assert (done.returncode, record["attempts"], record["input"]) == (1, 2, None)
    assert "Traceback" in done.stderr
    [_, row] = krt("calls", name, "--failed").stdout.splitlines()
    assert row.startswith(bad) and "TypeError" in row
    again = krt("replay", name, good).stdout.strip()
    assert server.client.spawned(name, again).wait().replay_of == good

    later = server.client.spawn(name, start_time=LATER).id
    assert f"{later} is Cancelled" in krt("cancel", name, later).stdout
