"""Deploys a path again whenever it is saved."""

import asyncio
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import watchfiles

from warmrun.cli import terminal
from warmrun.cli.commands.deploy import ready_line
from warmrun.common.home import Connection, krt_home
from warmrun.sdk.client import Client
from warmrun.sdk.connect.destination import DEFAULT_NAMESPACE
from warmrun.sdk.deployments import Deployment, DeployOptions, Rollout
from warmrun.sdk.errors import Superseded
from warmrun_api.errors import ConnectionLost, Unreachable, WarmrunError

_FIRST_LOOK_MILLISECONDS = 100


@dataclass(slots=True)
class Project:
    name: str
    path: Path
    options: DeployOptions
    # The last outcome, so that a save which changes nothing repeats nothing.
    _last: Deployment | str | None = field(default=None, init=False)

    async def keep_deployed(self, connection: Connection, stop: asyncio.Event) -> None:
        """Folders are watched, not files, since editors save by replacing a file."""
        path = self.path.resolve()
        places = {path: True} if path.is_dir() else {path.parent: False}
        if env_file := self.options.get("env_file"):
            places.setdefault(Path(env_file).resolve().parent, False)
        saved = asyncio.Event()
        with Client(
            connection.url,
            token=connection.token,
            ca_file=connection.ca_file,
            namespace=DEFAULT_NAMESPACE,
        ) as client:
            async with asyncio.TaskGroup() as group:
                for folder in filter(Path.is_dir, places):
                    group.create_task(_watch(folder, places[folder], saved, stop))
                deploying = group.create_task(self._deploy_when(saved, client))
                await stop.wait()
                deploying.cancel()

    async def _deploy_when(self, saved: asyncio.Event, client: Client) -> None:
        while await saved.wait():
            saved.clear()
            try:
                await asyncio.to_thread(self._deploy, client)
            except WarmrunError as error:
                if error.detail != self._last:
                    terminal.report(error)
                self._last = error.detail

    def _deploy(self, client: Client) -> None:
        deployment = Deployment.of(self.name, self.path, **self.options)
        if deployment != self._last:
            terminal.say(f"Deploying {self.path} as {self.name}")
            rollout = deployment.start(client.objects, terminal.say)
            self._last = deployment
            # The next save need not wait for an import that hangs.
            threading.Thread(target=_report, args=(rollout,), daemon=True).start()


async def _watch(folder: Path, recursive: bool, saved: asyncio.Event, stop: asyncio.Event) -> None:
    """Sets `saved` on each change, and once when the watch starts, so that no save is missed."""
    standing = False
    async for changes in watchfiles.awatch(
        folder,
        watch_filter=watchfiles.DefaultFilter(ignore_paths=[krt_home().resolve()]),
        recursive=recursive,
        stop_event=stop,
        rust_timeout=_FIRST_LOOK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        if changes or not standing:
            saved.set()
        standing = True


def _report(rollout: Rollout) -> None:
    try:
        with suppress(Superseded, ConnectionLost, Unreachable):
            print(ready_line(rollout.wait(progress=terminal.say)), flush=True)
    except WarmrunError as error:
        terminal.report(error)
