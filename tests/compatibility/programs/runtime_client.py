"""Calls as the release's runtimed does: `python runtime_client.py ADDRESS FOLDER`."""

import asyncio
import json
import sys
from pathlib import Path

from warmrun.transport.invoker import Call, Reply
from warmrun.transport.runtime_client import RemoteRuntimeServer
from warmrun.transport.runtime_server import FunctionWorkload
from warmrun.transport.upstream_service import target_of_uid


async def main(address, folder):
    workload = FunctionWorkload(
        run_uid="uid", working_dir=folder, attempt=1, digest="d", handler="app.handler"
    )
    async with RemoteRuntimeServer(address) as server:
        registration = await server.register(workload, str)
        call = Call(target_of_uid("uid"), "id", b"100", 7, 0, "trace")
        call.registration_id = registration.id
        elements = [element async for element in await server.invoke(call)]
        print(json.dumps([json.loads(each.output) for each in elements if isinstance(each, Reply)]))


asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
