"""Runs tasks on a Runtime Server through `executor.v1` alone, which has to be polled."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.runtime_server import TaskResult, TaskWorkload
from warmrun.transport.connections.link import Link
from warmrun.transport.rpc.statuses import translated
from warmrun_api.errors import NotFound
from warmrun_api.grpc import executor_v1_pb2 as v1
from warmrun_api.grpc.executor_v1_pb2_grpc import RuntimeStub
from warmrun_api.limits import PEER_SILENCE_SECONDS
from warmrun_api.models import LogLine

_ENDED = (v1.EXECUTION_STATE_SUCCEEDED, v1.EXECUTION_STATE_FAILED)
_KEPT_DISCARDED = 32
_LONGEST_PAUSE_SECONDS = 0.5


@dataclass
class _Transcript:
    """A task's lines, each with the time at which it was first seen."""

    run_name: str = ""
    discarded: bool = False
    lines: list[tuple[datetime, str, str]] = field(default_factory=list)
    read_chars: dict[str, int] = field(default_factory=dict)

    def update(self, status: v1.StatusResponse) -> None:
        now = datetime.now(UTC)
        for stream, text in (("stdout", status.stdout), ("stderr", status.stderr)):
            start = self.read_chars.get(stream, 0)
            end = len(text) if status.state in _ENDED else text.rfind("\n") + 1
            if end > start:
                self.read_chars[stream] = end
                new = text[start:end].removesuffix("\n").split("\n")
                self.lines += [(now, stream, line) for line in new]

    def since(self, index: int) -> list[LogLine]:
        return [
            LogLine(time=time, run=self.run_name, stream=stream, message=message)
            for time, stream, message in self.lines[index:]
        ]


class UpstreamTasks:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._transcripts: dict[str, _Transcript] = {}

    async def execute(self, workload: TaskWorkload) -> None:
        request = v1.ExecuteRequest(
            id=workload.run_uid,
            args=workload.args,
            env=workload.env,
            timeout_seconds=workload.timeout_seconds,
            working_dir=str(workload.working_dir),
            entrypoint=workload.entrypoint,
            handler=workload.handler,
        )
        stub = RuntimeStub((await self._link.session()).channel)
        with translated():
            await stub.Execute(request, timeout=PEER_SILENCE_SECONDS)
        earlier = self._transcripts.pop(workload.run_uid, _Transcript())
        self._transcripts[workload.run_uid] = _Transcript(workload.run_name, lines=earlier.lines)

    async def result(self, run_uid: str) -> TaskResult:
        pauses = _pauses()
        while (status := await self._poll(run_uid)).state not in _ENDED:
            await asyncio.sleep(next(pauses))
        if status.state == v1.EXECUTION_STATE_SUCCEEDED:
            return TaskResult(0)
        return TaskResult(status.exit_code or -1, status.error_message)

    async def discard(self, run_uid: str) -> None:
        stub = RuntimeStub((await self._link.session()).channel)
        with suppress(NotFound), translated():
            if (await self._poll(run_uid)).state in _ENDED:
                await stub.Forget(v1.ForgetRequest(id=run_uid), timeout=PEER_SILENCE_SECONDS)
            else:
                await stub.Cancel(v1.CancelRequest(id=run_uid), timeout=PEER_SILENCE_SECONDS)
        if run_uid in self._transcripts:
            self._transcripts[run_uid].discarded = True
        discarded = [uid for uid, transcript in self._transcripts.items() if transcript.discarded]
        for uid in discarded[:-_KEPT_DISCARDED]:
            del self._transcripts[uid]

    async def logs(self, run_uid: str, query: LogQuery) -> AsyncGenerator[LogLine, None]:
        sent, pauses = None, _pauses()
        while query.invocation_id is None:  # a task's lines belong to no call
            running = False
            with suppress(NotFound):
                running = (await self._poll(run_uid)).state not in _ENDED
            transcript = self._transcripts.get(run_uid, _Transcript())
            if sent is None:
                sent = 0 if query.tail is None else max(0, len(transcript.lines) - query.tail)
            for line in transcript.since(sent):
                sent += 1
                yield line
            if not (running and query.follow):
                return
            await asyncio.sleep(next(pauses))

    async def _poll(self, run_uid: str) -> v1.StatusResponse:
        stub = RuntimeStub((await self._link.session()).channel)
        with translated():
            status = await stub.Status(v1.StatusRequest(id=run_uid), timeout=PEER_SILENCE_SECONDS)
        self._transcripts.setdefault(run_uid, _Transcript()).update(status)
        return status


def _pauses() -> Iterator[float]:
    pause = 0.01
    while True:
        yield pause
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
