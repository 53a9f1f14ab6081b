"""Reads the logs of a Run across its attempts, and of a Function across its Runs."""

import asyncio
import math
from collections.abc import AsyncGenerator, Sequence
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import replace
from datetime import datetime

from warmrun.common.tasks import spawn
from warmrun.contracts.dataplane import Dataplane, LogHistory, LogQuery
from warmrun.routing.directory import Directory, RunEntry
from warmrun_api.errors import ConnectionLost, NotFound, NotReady, OwnerUnreachable
from warmrun_api.models import LogLine

Lines = AsyncGenerator[LogLine, None]
# By Run UID, where its lines are read.
Sources = dict[str, RunEntry | LogHistory]
# Carries lines, then the failure or the None that ends them.
Merged = asyncio.Queue[LogLine | Exception | None]

_AWAY = (ConnectionLost, NotFound, NotReady, OwnerUnreachable)
_REOPEN_SECONDS = 0.25
_BUFFERED_LINES = 64


class LogReader:
    """Reads for one request. `histories` also have the Runs of a Function that are gone."""

    def __init__(
        self,
        directory: Directory,
        dataplane: Dataplane,
        query: LogQuery,
        token: str,
        histories: Sequence[LogHistory] = (),
    ) -> None:
        self._directory = directory
        self._dataplane = dataplane
        self._query = query
        self._token = token
        self._histories = histories
        # By Run UID, the time of the last line that was read. Reading again starts after it.
        self._read_until: dict[str, datetime] = {}

    def of_run(self, run: RunEntry) -> Lines:
        return (self._follow if self._query.follow else self._read)(run, self._query)

    async def of_function(self, namespace: str, name: str, created: float = 0) -> Lines:
        """What its Runs have printed, in order of time, and then what they go on to print.

        The Unix time `created` leaves out the Runs of an earlier Function of that name.
        """
        runs: Sources = {run.target.uid: run for run in self._runs_of(namespace, name)}
        for history in self._histories:
            for uid in await history.runs_of(namespace, name, created):
                if not (isinstance(run := runs.get(uid), RunEntry) and run.ready):
                    runs[uid] = history
        surplus = await self._surplus(runs)
        async with aclosing(self._past_of_all(runs)) as lines:
            async for line in lines:
                if (surplus := surplus - 1) < 0:
                    yield line
        if self._query.follow:
            merged = Merged(_BUFFERED_LINES)
            following = spawn(self._follow_function(namespace, name, merged))
            try:
                while (entry := await merged.get()) is not None:
                    if isinstance(entry, Exception):
                        raise entry
                    yield entry
            finally:
                following.cancel()

    def _runs_of(self, namespace: str, name: str) -> list[RunEntry]:
        function = self._directory.function(namespace, name)
        uids = function.runs if function else ()
        return [run for uid in uids if (run := self._directory.run(namespace, uid))]

    async def _surplus(self, runs: Sources) -> float:
        """How many lines come before the tail, since each Run gives a whole tail of its own.

        They are counted by reading them, because a tail may be too long to hold.
        """
        tail = self._query.tail
        if tail == 0:
            return math.inf
        if tail is None or len(runs) < 2:
            return 0
        counter = LogReader(self._directory, self._dataplane, self._query, self._token)
        count = 0
        async with aclosing(counter._past_of_all(runs)) as lines:
            async for _ in lines:
                count += 1
        return count - tail

    def _past_of_all(self, runs: Sources) -> Lines:
        return _in_order([self._past(uid, source) for uid, source in runs.items()])

    async def _past(self, uid: str, source: RunEntry | LogHistory) -> Lines:
        """Nothing if the Run cannot be reached. One that is lost halfway is a failure."""
        # Even with a tail of 0, the last line marks where following starts.
        tail = 1 if self._query.tail == 0 else self._query.tail
        query = replace(self._query, follow=False, tail=tail)
        try:
            if isinstance(source, RunEntry):
                lines = self._read(source, query)
            else:
                lines = source.read(uid, query)
            async with aclosing(lines):
                async for line in lines:
                    self._read_until[uid] = line.time
                    # A deleted Run's revision is known only from its name:
                    # FUNCTION-REVISION-SUFFIX.
                    yield _of_revision(line, line.run.rpartition("-")[0].rpartition("-")[2])
        except _AWAY:
            if uid in self._read_until:
                raise

    async def _follow_function(self, namespace: str, name: str, merged: Merged) -> None:
        async def pass_on(run: RunEntry) -> None:
            async with aclosing(self._follow(run, replace(self._query, tail=None))) as lines:
                async for line in lines:
                    await merged.put(line)

        followed: set[str] = set()
        try:
            async with asyncio.TaskGroup() as followers:
                while self._directory.function(namespace, name):
                    for run in self._runs_of(namespace, name):
                        if run.target.uid not in followed:
                            followed.add(run.target.uid)
                            followers.create_task(pass_on(run))
                    await self._directory.change()
        except ExceptionGroup as failures:
            await merged.put(failures.exceptions[0])
        await merged.put(None)

    async def _follow(self, run: RunEntry, query: LogQuery) -> Lines:
        """Reads again after each break, such as a restart or a move, until the Run is over."""
        namespace, uid = run.target.namespace, run.target.uid
        while True:
            with suppress(*_AWAY):
                async with aclosing(self._read(run, query)) as lines:
                    async for line in lines:
                        yield line
            if run.over:
                return
            if uid in self._read_until:
                query = replace(query, tail=None)
            if self._directory.run(namespace, uid) == run:
                await self._directory.change(_REOPEN_SECONDS)
            if (latest := self._directory.run(namespace, uid)) is None:
                return
            run = latest

    async def _read(self, run: RunEntry, query: LogQuery) -> Lines:
        if not run.target.pod_uid:
            return
        known = self._read_until.get(run.target.uid)
        async with aclosing(self._dataplane.logs(run.target, query, self._token)) as lines:
            async for line in lines:
                if known is None or line.time > known:
                    self._read_until[run.target.uid] = line.time
                    yield _of_revision(line, run.revision)


def _of_revision(line: LogLine, revision: str) -> LogLine:
    return (
        line.model_copy(update={"revision": revision}) if revision and not line.revision else line
    )


async def _in_order(sources: list[Lines]) -> Lines:
    """Merges logs that are each in order of time. It holds one line of each."""
    async with AsyncExitStack() as stack:
        for source in sources:
            stack.push_async_callback(source.aclose)
        # All at once, so that Runs that are out of reach cost one timeout between them.
        firsts = await asyncio.gather(
            *(anext(source, None) for source in sources), return_exceptions=True
        )
        heads: dict[Lines, LogLine] = {}
        for source, first in zip(sources, firsts, strict=True):
            if isinstance(first, BaseException):
                raise first
            if first is not None:
                heads[source] = first
        while heads:
            source = min(heads, key=lambda each: heads[each].time)
            yield heads[source]
            if (line := await anext(source, None)) is None:
                del heads[source]
            else:
                heads[source] = line
