"""`python -m warmrun.apps NAME`: runs one of a cluster's programs until SIGTERM."""

import argparse
import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from importlib import import_module

import uvloop

from warmrun.common.memory import tune_for_calls
from warmrun.telemetry.logs import configure_logging
from warmrun_api.settings import SettingError

# Imported only when chosen: each program pays for its own libraries alone.
PROGRAMS = {
    "controller": "warmrun.apps.cluster.controller",
    "gateway": "warmrun.apps.cluster.gateway",
    "dispatcher": "warmrun.apps.cluster.dispatcher",
    "runtimed": "warmrun.apps.cluster.runtimed",
    "server": "warmrun.apps.cluster.server",
    "evaluator": "warmrun.apps.evaluator",
}

Main = Callable[[asyncio.Event], Awaitable[None]]


def load(program: str) -> Main:
    # kopf imports this wherever it is installed, which takes 40 MiB. No server uses it.
    sys.modules["kubernetes_asyncio"] = None  # type: ignore[assignment]
    main: Main = import_module(PROGRAMS[program]).main
    return main


async def _until_signalled(main: Main) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    await main(stop)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m warmrun.apps", description=__doc__)
    parser.add_argument("program", choices=PROGRAMS)
    program = parser.parse_args(sys.argv[1:2]).program  # What follows is the program's.
    configure_logging(program=program)
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # Its own lines are not JSON.
    main = load(program)
    tune_for_calls()
    try:
        uvloop.run(_until_signalled(main))
    except SettingError as error:
        parser.error(str(error))
