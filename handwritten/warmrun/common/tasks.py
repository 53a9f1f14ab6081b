"""The two ways to start a background task. With either, no task can die unnoticed.

A loop that lasts as long as its program, or a part of it, goes in `running`. A job that ends by
itself goes to `spawn`. Ruff refuses a bare `asyncio.create_task` in the servers.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from warmrun_api.errors import WarmrunError

log = logging.getLogger(__name__)

T = TypeVar("T")

# The event loop holds tasks weakly, and could collect one in the middle of its work.
_jobs: set[asyncio.Task[Any]] = set()


@asynccontextmanager
async def running(*loops: Coroutine[Any, Any, object]) -> AsyncIterator[None]:
    """Runs the loops until the block ends.

    If one ends first, in any way, the block is interrupted with an exception. So a program stops,
    and can be restarted, where it would otherwise stay ready with a part missing.
    """
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(_endless(loop)) for loop in loops]
            yield
            for task in tasks:
                task.cancel()
    except BaseExceptionGroup as failures:
        raise failures.exceptions[0] from failures.exceptions[0].__cause__
    finally:
        for loop in loops:
            loop.close()  # Its task may have been cancelled before its first step.


async def _endless(loop: Coroutine[Any, Any, object]) -> None:
    task = asyncio.current_task()
    assert task is not None
    try:
        await loop
    except asyncio.CancelledError as error:
        if task.cancelling():
            raise
        raise RuntimeError(f"{_name(loop)} awaited something that was cancelled") from error
    if not task.cancelling():
        raise RuntimeError(f"{_name(loop)} ended while it was still needed")


def spawn(job: Coroutine[Any, Any, T], *, awaited: bool = False) -> asyncio.Task[T]:
    """Starts a job, and logs its failure at once.

    Pass `awaited` if others read its result. A `WarmrunError` is then theirs to report.
    """
    task = asyncio.create_task(job, name=_name(job))
    _jobs.add(task)

    def ended(task: asyncio.Task[T]) -> None:
        _jobs.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not (awaited and isinstance(error, WarmrunError)):
            log.error("The background task %s failed", task.get_name(), exc_info=error)

    task.add_done_callback(ended)
    return task


async def stop(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Cancels the tasks and waits for them to end."""
    if unfinished := [task for task in tasks if task.cancel()]:
        await asyncio.wait(unfinished)


async def in_thread(work: Callable[..., None], *arguments: object) -> None:
    """Waits for the thread even when cancelled, so that it never races the clean-up after it."""
    done = asyncio.get_running_loop().run_in_executor(None, work, *arguments)
    try:
        await asyncio.shield(done)
    except asyncio.CancelledError:
        await asyncio.gather(done, return_exceptions=True)
        raise


async def unless_stopped_early(
    work: Coroutine[None, None, None], started: asyncio.Event, stopping: asyncio.Event
) -> None:
    """Awaits work that heeds `stopping` only once it has `started`. Before that, it is cancelled.

    So a start that is slow, or hangs, cannot make a program ignore a signal.
    """
    working = asyncio.create_task(work)
    working.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    if started.is_set() or working.done():
        await working
    else:
        await stop([working])


def _name(coroutine: Coroutine[Any, Any, object]) -> str:
    return getattr(coroutine, "__qualname__", repr(coroutine))
