"""`@warmrun.batched`, in real workers."""

import asyncio
import json

import pytest

import warmrun
from tests.support.waiting import async_eventually
from warmrun_api.errors import (
    ExecutionTimeout,
    HandlerError,
    InvalidInput,
    InvalidOutput,
    InvalidRequest,
    WorkerCrashed,
)

ONE_WORKER = {"max_workers": 1, "max_requests_per_worker": 0}
# Notes each batch, and waits while one of its events names a gate that is shut.
PLAIN = """
    import asyncio, json, os, time, warmrun

    def is_shut(events):
        return any(str(e).startswith("gate") and not os.path.exists(f"open-{e}") for e in events)

    @warmrun.batched(max_size=4)
    def handler(events, contexts):
        with open("batches", "a") as batches:
            print(json.dumps(events), file=batches)
        try:
            while is_shut(events):
                time.sleep(0.005)
        except asyncio.CancelledError:
            open("cancelled", "w").close()
            raise
        if "crash" in events:
            os._exit(3)
        if "raise" in events:
            raise KeyError("all")
        if "short" in events:
            return events[1:]
        special = {"bad": ValueError("only this"), "opaque": object()}
        return [special.get(e, [e, c.invocation_id]) for e, c in zip(events, contexts)]
"""
ASYNC = PLAIN.replace("def handler", "async def handler").replace(
    "time.sleep", "await asyncio.sleep"
)
TOOLS = """
    import asyncio, os, time, warmrun

    @warmrun.tool
    @warmrun.batched(max_size=8)
    def divide(
        top: list[int], context: list[warmrun.Context], bottom: list[int] = 1
    ) -> list[float | Exception]:
        print(len(top), file=open("batches", "a"))
        return [t / b if b else ZeroDivisionError(c.invocation_id) if t else "text"
                for t, b, c in zip(top, bottom, context)]

    @warmrun.tool
    def wait() -> None:
        while not os.path.exists("open-all"):
            time.sleep(0.005)
"""

either_kind = pytest.mark.parametrize("source", [PLAIN, ASYNC], ids=["plain", "async"])


def batches_of(function):
    file = function.folder / "batches"
    return list(map(json.loads, file.read_text().split("\n")[:-1])) if file.exists() else []


async def behind_a_gate(function, *events):
    """Starts calls while the worker is busy."""
    before = len(batches_of(function))
    first = await function.start(f"gate{before}")
    await async_eventually(lambda: len(batches_of(function)) > before)
    calls = [await function.start(event, invocation_id=f"id-{event}") for event in events]

    async def release():
        function.open(f"gate{before}")
        await first

    return calls, release


async def as_one_batch(function, *events):
    calls, release = await behind_a_gate(function, *events)
    await release()
    return await asyncio.gather(*calls, return_exceptions=True)


@either_kind
async def test_a_batch_is_what_queued_while_the_worker_was_busy(python, source):
    function = await python.deploy(source, ONE_WORKER)
    assert await function("alone") == ["alone", "id"]
    assert await as_one_batch(function, *"abcdef") == [[e, f"id-{e}"] for e in "abcdef"]
    assert batches_of(function) == [["alone"], ["gate1"], list("abcd"), list("ef")]


@either_kind
async def test_failures_reach_the_calls_that_they_concern(python, source):
    function = await python.deploy(source, ONE_WORKER)
    calls, release = await behind_a_gate(function, "good", "bad", "opaque")
    calls.append(await function.start(body=b"{"))
    await release()
    good, bad, opaque, malformed = await asyncio.gather(*calls, return_exceptions=True)
    assert good == ["good", "id-good"]
    assert (type(bad), bad.detail) == (HandlerError, "ValueError: only this")
    assert (bad.invocation_id, bad.executed) == ("id-bad", "yes")
    assert type(opaque) is InvalidOutput
    assert (type(malformed), malformed.executed) == (InvalidRequest, "no")
    with pytest.raises(HandlerError, match="only this"):
        await function("bad")

    raised = await as_one_batch(function, "a", "raise")
    assert [(e.error_type, e.invocation_id) for e in raised] == [
        ("KeyError", "id-a"),
        ("KeyError", "id-raise"),
    ]
    for error in await as_one_batch(function, "b", "short"):
        assert type(error) is InvalidOutput and "returned 1 for 2" in error.detail
    # None was split, or run again.
    ran = [batch for batch in batches_of(function) if not batch[0].startswith("gate")]
    assert ran == [["good", "bad", "opaque"], ["bad"], ["a", "raise"], ["b", "short"]]


async def test_a_crash_spares_the_calls_that_wait_for_the_next_batch(python):
    function = await python.deploy(PLAIN, ONE_WORKER)
    *crashed, spared = await as_one_batch(function, "a", "b", "c", "crash", "spared")
    assert [(type(e), e.executed) for e in crashed] == [(WorkerCrashed, "unknown")] * 4
    assert spared == ["spared", "id-spared"]


async def test_a_caller_who_left_is_not_in_the_batch(python):
    function = await python.deploy(PLAIN, ONE_WORKER)
    (a, gone, b), release = await behind_a_gate(function, "a", "gone", "b")
    gone.cancel()
    await release()
    await asyncio.gather(a, b)
    assert batches_of(function)[-1] == ["a", "b"]


async def test_a_batch_is_cancelled_only_once_all_its_callers_have_left(python):
    function = await python.deploy(ASYNC, ONE_WORKER)
    for gate, leaving in (("gate-a", 1), ("gate-b", 2)):
        calls, release = await behind_a_gate(function, gate, "other")
        await release()
        await async_eventually(lambda gate=gate: gate in batches_of(function)[-1])
        for call in calls[:leaving]:
            call.cancel()
        if leaving == 1:
            await asyncio.wait(calls[:1])
            function.open(gate)
            assert await calls[1] == ["other", "id-other"]
    await async_eventually((function.folder / "cancelled").exists)


@either_kind
async def test_each_call_has_its_own_deadline(python, source):
    function = await python.deploy(source, ONE_WORKER)
    (patient,), release = await behind_a_gate(function, "gate-slow")
    hasty = await function.start("hasty", timeout=0.05)
    await release()
    with pytest.raises(ExecutionTimeout):
        await hasty
    function.open("gate-slow")
    assert await patient == ["gate-slow", "id-gate-slow"]
    assert batches_of(function)[-1] == ["gate-slow", "hasty"]


async def test_a_worker_is_not_given_more_than_its_last_requests(python):
    function = await python.deploy(PLAIN, {"max_workers": 1, "max_requests_per_worker": 3})
    await as_one_batch(function, *"abcd")
    assert batches_of(function)[1:] == [list("ab"), list("cd")]


@pytest.mark.parametrize("kind", ["def", "async def"])
async def test_a_batched_tool_checks_each_call_by_itself(python, kind):
    source = TOOLS.replace("def wait", f"{kind} wait")
    pool = ONE_WORKER | {"max_concurrent_requests_per_worker": 1}
    tools = await python.deploy(source, pool, handler="app.*")
    divide = json.loads(tools.registration.tools_json)[0]
    assert divide["inputSchema"]["properties"] == {
        "top": {"type": "integer"},
        "bottom": {"type": "integer", "default": 1},
    }
    assert divide["outputSchema"] == {"type": "number"}

    waiting = await tools.start(tool="wait")
    inputs = [{"top": 6, "bottom": 4}, {"top": "x"}, {"top": 1, "bottom": 0}, {"top": 2}]
    calls = [await tools.start(each, tool="divide") for each in inputs[:2]]
    between = await tools.start(tool="wait")
    calls += [await tools.start(each, tool="divide", invocation_id="own") for each in inputs[2:]]
    calls.append(await tools.start({"top": 0, "bottom": 0}, tool="divide"))
    tools.open()
    half, invalid, by_zero, whole, text = await asyncio.gather(*calls, return_exceptions=True)
    assert (half, whole, await waiting, await between) == (1.5, 2, None, None)
    assert (type(invalid), invalid.executed) == (InvalidInput, "no")
    assert by_zero.detail == "ZeroDivisionError: own"
    assert type(text) is InvalidOutput
    assert batches_of(tools) == [4]


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("def handler(): ...", r"must take \(events\)"),
        ("def handler(events): yield", "cannot yield"),
        ("@warmrun.tool\ndef handler(text: str): ...", r"Annotate it as list\[str\]"),
    ],
)
async def test_what_cannot_be_batched_is_refused_at_load(python, definition, reason):
    with pytest.raises(InvalidRequest, match=reason):
        await python.deploy(f"import warmrun\n@warmrun.batched\n{definition}")


async def test_an_array_serves_as_the_list_and_a_text_does_not(python):
    function = await python.deploy("""
        import array, warmrun

        @warmrun.batched()
        def handler(events):
            return "x" if events == ["text"] else array.array("i", events)
    """)
    assert await function(7) == 7
    with pytest.raises(InvalidOutput, match="returned str"):
        await function("text")


def test_the_decorator_leaves_an_ordinary_function():
    assert warmrun.batched(max_size=2)(lambda events: events[::-1])([1, 2]) == [2, 1]
    with pytest.raises(ValueError, match="at least 1"):
        warmrun.batched(max_size=0)
    with pytest.raises(TypeError, match="max_size=32"):
        warmrun.batched(8)


async def test_calls_start_another_worker_only_if_the_batch_before_them_is_slow(
    python, monkeypatch
):
    monkeypatch.setattr("warmrun_api.limits.BATCH_WAIT_SECONDS", 600)
    function = await python.deploy(PLAIN, {"min_workers": 1, "max_workers": 2})
    calls, release = await behind_a_gate(function, "a", "b")
    workers = (await function.metrics()).workers
    assert (workers.total, workers.pending) == (1, 0)
    await release()
    await asyncio.gather(*calls)

    monkeypatch.setattr("warmrun_api.limits.BATCH_WAIT_SECONDS", 0.05)
    (call,), release = await behind_a_gate(function, "c")
    assert await call == ["c", "id-c"]
    await release()
