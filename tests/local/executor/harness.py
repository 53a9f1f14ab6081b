"""Deploys sources to a real Executor, and calls them."""

import asyncio
import json
import textwrap
import uuid
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.waiting import async_eventually
from warmrun.contracts.dataplane import LogQuery
from warmrun.contracts.invoker import Call, Envelope, Target
from warmrun.contracts.runtime_server import FunctionWorkload, Registration, TaskWorkload
from warmrun.executor.server import Executor
from warmrun_api.models import Pool

ECHO = "def handler(event): return event"
PID = "import os\ndef handler(event): return os.getpid()"
# A call with a name notes that it began, and then waits until the test lets that name through.
GATED = """
    import os, pathlib, time

    def handler(name):
        if name:
            with open("began", "a") as began:
                print(name, os.getpid(), file=began)
            while not (os.path.exists(f"open-{name}") or os.path.exists("open-all")):
                time.sleep(0.005)
        return os.getpid()
"""
ASYNC_GATED = (
    GATED.replace("def handler", "async def handler")
    .replace("time.sleep", "await asyncio.sleep")
    .replace("import os,", "import asyncio, os,")
)


def ignore_progress(_):
    pass


def is_gone(pid):
    """Not even a zombie."""
    return not psutil.pid_exists(pid)


def has_exited(pid):
    """An orphan stays a zombie where nothing reaps it."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@dataclass
class Deployed:
    executor: Executor
    registration: Registration
    folder: Path

    async def invoke(self, event=None, *, body=None, invocation_id="id", caller=None, **options):
        target = Target("default", "any", "run", self.registration.run_uid, 1, "pod")
        body = json.dumps(event).encode() if body is None else body
        envelope = Envelope(body, invocation_id, **options)
        call = Call(target, envelope, caller=caller, registration_id=self.registration.id)
        return await self.executor.invoke(call)

    async def __call__(self, event=None, **options):
        return json.loads((await self.invoke(event, **options)).output)

    async def start(self, event=None, **options):
        """Returns the call's task once the pool has taken or refused the call."""
        task = asyncio.create_task(self(event, **options))
        await asyncio.sleep(0)
        return task

    async def hold(self, name, **options):
        """Starts a call of a gated handler, and returns its task once it runs."""
        task = await self.start(name, **options)
        await async_eventually(lambda: name in self.began())
        return task

    def began(self):
        """The process of each gated call that began, in order."""
        file = self.folder / "began"
        lines = file.read_text().split("\n")[:-1] if file.exists() else []
        began = {name: int(pid) for name, pid in map(str.split, lines)}
        assert len(began) == len(lines), "a call ran twice"
        return began

    def open(self, name="all"):
        (self.folder / f"open-{name}").touch()

    async def configure(self, **pool):
        await self.executor.configure(self.registration, Pool(**pool))

    async def metrics(self):
        services = (await self.executor.metrics()).services
        return next(each for each in services if each.run_uid == self.registration.run_uid)

    async def reaches(self, **counts):
        """Waits until its workers have these counts."""

        async def check():
            workers = (await self.metrics()).workers
            return all(getattr(workers, state) == count for state, count in counts.items())

        await async_eventually(check)

    async def counts_starts(self, outcome, at_least):
        async def check():
            return (await self.metrics()).startups.get(outcome, 0) >= at_least

        await async_eventually(check)

    async def logs(self, **query):
        lines = self.executor.logs(self.registration.run_uid, LogQuery(**query))
        return [line async for line in lines]

    async def unregister(self, drain_seconds=0):
        await self.executor.unregister(self.registration, drain_seconds)


@dataclass
class Server:
    executor: Executor
    workspace: Path
    main: str

    def folder(self, source):
        folder = self.workspace / uuid.uuid4().hex
        folder.mkdir(parents=True)
        for name, text in (source if isinstance(source, dict) else {self.main: source}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = text if isinstance(text, bytes) else textwrap.dedent(text).lstrip().encode()
            (folder / name).write_bytes(data)
        return folder

    def workload(self, source, pool=None, **fields):
        folder = self.folder(source)
        defaults = {"run_uid": folder.name, "attempt": 1, "digest": "d", "handler": "app.handler"}
        pool = None if pool is None else Pool(**pool)
        return FunctionWorkload(working_dir=folder, pool=pool, **defaults | fields)

    async def register(self, workload, progress=ignore_progress):
        registration = await self.executor.register(workload, progress)
        return Deployed(self.executor, registration, workload.working_dir)

    async def deploy(self, source, pool=None, progress=ignore_progress, **fields):
        return await self.register(self.workload(source, pool, **fields), progress)

    async def messages(self, run_uid, **query):
        return [line.message async for line in self.executor.logs(run_uid, LogQuery(**query))]

    async def start_task(self, source, **fields):
        folder = self.folder(source if isinstance(source, dict) else {"script": source})
        fields = {"run_uid": folder.name, "entrypoint": "script"} | fields
        await self.executor.execute(TaskWorkload(working_dir=folder, **fields), ignore_progress)
        return fields["run_uid"]

    async def run_task(self, source, **fields):
        uid = await self.start_task(source, **fields)
        await self.executor.result(uid)
        return self.executor.task_status(uid)
