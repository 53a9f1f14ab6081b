import asyncio

from tests.local.executor.harness import ECHO
from warmrun.contracts.dataplane import LogQuery
from warmrun_api import limits


async def test_overlapping_calls_keep_their_own_lines(python):
    function = await python.deploy(
        """
        import asyncio, sys
        print("loaded")
        both = asyncio.Barrier(2)
        async def handler(name):
            print(name, "began", end=" ")
            await both.wait()
            print("and ended")
            await asyncio.to_thread(print, name, "in a thread", file=sys.stderr)
        """,
        {"min_workers": 1},
        run_name="talker",
    )
    replies = await asyncio.gather(*(function.invoke(name, invocation_id=name) for name in "ab"))
    assert [each.logs for each in replies] == [
        f"{n} began and ended\n{n} in a thread\n" for n in "ab"
    ]
    lines = await function.logs(invocation_id="b")
    assert [(line.run, line.stream, line.message) for line in lines] == [
        ("talker", "stdout", "b began and ended"),
        ("talker", "stderr", "b in a thread"),
    ]
    assert (await function.logs())[0].invocation_id is None


async def test_following_starts_with_the_tail_and_ends_with_the_registration(python):
    function = await python.deploy(
        f"print('1\\n2\\n3')\n{ECHO.replace('return', 'print(event) or')}"
    )
    assert await function.logs(tail=0) == []
    lines = python.executor.logs(function.registration.run_uid, LogQuery(follow=True, tail=2))
    assert [(await anext(lines)).message for _ in range(2)] == ["2", "3"]
    await function("later")
    assert (await anext(lines)).message == "later"
    await function.unregister()
    assert [line async for line in lines] == []


async def test_following_a_task_ends_with_it(bash):
    uid = await bash.start_task("echo one; sleep 0.05; printf two")
    assert await bash.messages(uid, follow=True) == ["one", "two"]
    assert await bash.messages("unknown", follow=True) == []


async def test_a_flood_keeps_only_the_newest_lines_and_says_so(bash, monkeypatch):
    monkeypatch.setattr(limits, "RUN_LOG_BYTES", 150_000)
    uid = (await bash.run_task("seq -f %099.0f 20000")).run_uid
    marker, *kept = await bash.messages(uid)
    assert marker == "[earlier lines dropped]"
    assert 500 < len(kept) <= 1500
    assert list(map(int, kept)) == list(range(20001 - len(kept), 20001))


async def test_the_logs_of_ended_runs_give_way_to_size_and_age(bash, monkeypatch):
    monkeypatch.setattr(limits, "SERVER_LOG_BYTES", 20_000)
    old, new = [(await bash.run_task("seq -f %099.0f 120")).run_uid for _ in range(2)]
    assert (len(await bash.messages(old)), len(await bash.messages(new))) == (0, 120)
    monkeypatch.setattr(limits, "ENDED_LOG_SECONDS", 0)
    assert await bash.messages(new) == []
