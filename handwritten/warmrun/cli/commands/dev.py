"""`krt dev`."""

import asyncio
import signal
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from warmrun.cli import options
from warmrun.cli.redeploying import Project
from warmrun.cli.terminal import say
from warmrun.common.home import krt_home
from warmrun.common.tasks import unless_stopped_early
from warmrun.sdk.naming import name_for
from warmrun_api.models import HostCapability


def dev(
    path: Annotated[
        Path | None, typer.Argument(exists=True, help="A file or folder to deploy on every save.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="0 picks a free one. The last one if absent."),
    ] = None,
    public_port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="The port of public apps. The last one if absent."),
    ] = None,
    allow: Annotated[
        list[HostCapability] | None, typer.Option(help="Let handlers use this of `context.host`.")
    ] = None,
    deny: Annotated[
        list[HostCapability] | None, typer.Option(help="Refuse this, even `invoke`, which is on.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The Function's name. From PATH if absent.")
    ] = None,
    handler: options.Handler = None,
    interface: options.WebInterface = None,
    public: options.Public = False,
    runtime: options.RuntimeName = None,
    env: options.Env = None,
    env_file: options.EnvFile = None,
) -> None:
    """Serve functions on this machine until Ctrl-C."""
    project = None
    if path:
        project = Project(
            name or name_for(path),
            path,
            {
                "handler": handler,
                "interface": interface,
                "public": public,
                "runtime": runtime,
                "env": options.variables(env),
                "env_file": env_file,
            },
        )
    elif name or handler or interface or public or runtime or env or env_file:
        raise typer.BadParameter("these options describe a PATH to deploy, and none is given")
    uvloop.run(_serve(port, public_port, allow or [], deny or [], project))


async def _serve(
    port: int | None,
    public_port: int | None,
    allowed: list[HostCapability],
    denied: list[HostCapability],
    project: Project | None,
) -> None:
    from warmrun.apps import local  # Help and completion have no use for the whole server.

    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a hang-up is to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, _stop, stop)
    home = krt_home()
    started = asyncio.Event()

    async def work() -> None:
        async with local.serving(home, port, allowed, public_port, denied) as connection:
            started.set()
            print(
                f"Serving on {connection.url}, with state in {home}. Ctrl-C stops it.", flush=True
            )
            await (project.keep_deployed(connection, stop) if project else stop.wait())

    try:
        await unless_stopped_early(work(), started, stop)
    except local.CannotServe as error:
        say(f"error: {error}")
        raise typer.Exit(1) from error


def _stop(stop: asyncio.Event) -> None:
    """Calls in flight may finish, unless Ctrl-C is pressed again."""
    stop.set()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
