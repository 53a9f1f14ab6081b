"""The server in a function's Pod. It runs the image's entrypoint once for each call.

Usage: wrapper PORT COMMAND...
"""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from warmrun.evaluator.interface import Evaluation, Request
from warmrun.evaluator.process import run_process
from warmrun.evaluator.resource_list import ResourceList
from warmrun.evaluator.service import serving
from warmrun_api.errors import FunctionFailed, InvalidRequest
from warmrun_api.limits import DRAIN_SECONDS


@dataclass(frozen=True)
class Entrypoint:
    command: Sequence[str]

    async def evaluate(self, request: Request) -> Evaluation:
        evaluation = await run_process("pod", self.command, request.resource_list, os.environ)
        if not evaluation.exit_code:
            text = evaluation.resource_list.decode(errors="replace")
            try:
                await asyncio.to_thread(ResourceList, text, f"the output of {request.image}")
            except InvalidRequest as error:
                logs = evaluation.log.decode(errors="replace")
                raise FunctionFailed(error.detail, logs=logs) from None
        return evaluation


async def main(port: str, *command: str) -> None:
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with serving(Entrypoint(command), f"[::]:{port}", DRAIN_SECONDS):
        await stop.wait()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
