"""Reads the logs of a Run across its attempts, and of a Function across its Runs."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import replace
from datetime import datetime

from warmrun.common.tasks import spawn
from warmrun.contracts.dataplane import Dataplane, LogQuery
from warmrun.routing.directory import Directory, RunEntry
from warmrun_api.errors import ConnectionLost, NotFound, NotReady, OwnerUnreachable
from warmrun_api.models import LogLine

Lines = AsyncGenerator[LogLine, None]
# Carries lines, then the failure or the None that ends them.
Merged = asyncio.Queue[LogLine | Exception | None]

_AWAY = (ConnectionLost, NotFound, NotReady, OwnerUnreachable)
_REOPEN_SECONDS = 0.25
_BUFFERED_LINES = 64


class LogReader:
    """Reads for one request."""

    def __init__(
        self, directory: Directory, dataplane: Dataplane, query: LogQuery, token: str
    ) -> None:
        self._directory = directory
        self._dataplane = dataplane
        self._query = query
        self._token = token
        # By Run UID, the time of the last line that was read. Reading again starts after it.
        self._read_until: dict[str, datetime] = {}

    def of_run(self, run: RunEntry) -> Lines:
        return (self._follow if self._query.follow else self._read)(run, self._query)

    async def of_function(self, namespace: str, name: str) -> Lines:
        """What its Runs have printed, in order of time, and then what they go on to print."""
        pasts = await asyncio.gather(*map(self._past, self._runs_of(namespace, name)))
        lines = sorted((line for past in pasts for line in past), key=lambda line: line.time)
        skipped = 0 if self._query.tail is None else max(0, len(lines) - self._query.tail)
        for line in lines[skipped:]:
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

    async def _past(self, run: RunEntry) -> list[LogLine]:
        # Even with a tail of 0, the last line marks where following starts.
        tail = 1 if self._query.tail == 0 else self._query.tail
        query = replace(self._query, follow=False, tail=tail)
        with suppress(*_AWAY):
            return [line async for line in self._read(run, query)]
        return []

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
                    yield line
