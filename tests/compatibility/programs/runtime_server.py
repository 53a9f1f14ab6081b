"""The release's Runtime Server: `python runtime_server.py ADDRESS FOLDER`."""

import asyncio
import sys
from pathlib import Path

from warmrun.executor.server import Executor
from warmrun.transport.runtime_service import serving_runtime
from warmrun_api.models import Language


async def main(address, folder):
    async with (
        Executor(Language.PYTHON, folder, folder / "data") as executor,
        serving_runtime(executor, address),
    ):
        print("serving", flush=True)
        await asyncio.to_thread(sys.stdin.read)


asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
