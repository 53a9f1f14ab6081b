"""The built-in Runtime Server. It holds no credential, and only runtimed can reach it."""

import asyncio
import io
import sys
import tempfile
from pathlib import Path

from warmrun.apps.cluster.mounts import RELAY_ADDRESS, SERVER_ADDRESS, WORKSPACE
from warmrun.contracts.runtime_server import Isolator
from warmrun.executor.logs.book import LogBook
from warmrun.executor.logs.export import LogExport
from warmrun.executor.server import Executor
from warmrun.telemetry.logs import configure_logging
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun.transport.rpc.relay import relayed_functions
from warmrun.transport.rpc.runtime_service import serving_runtime
from warmrun_api import ports
from warmrun_api.models import Language
from warmrun_api.settings import PodSettings, RuntimePodSettings

# SIGTERM comes only once runtimed has drained, so whatever is left has no caller.
_GRACE_SECONDS = 1


async def main(stop: asyncio.Event) -> None:
    pod, settings = PodSettings.from_env(), RuntimePodSettings.from_env()
    configure_logging(program="server", namespace=pod.namespace, runtime=settings.runtime)
    language = settings.builtin or Language.PYTHON
    data = Path(tempfile.gettempdir(), "warmrun")
    # Unbuffered, so that a full pipe cannot leave a lock held when the program ends.
    stdout = io.FileIO(sys.stdout.fileno(), "w", closefd=False)
    logs = LogBook(LogExport(stdout, settings.runtime) if settings.export_logs else None)
    async with (
        relayed_functions(RELAY_ADDRESS) as functions,
        Executor(
            language,
            WORKSPACE,
            data,
            drain_seconds=_GRACE_SECONDS,
            logs=logs,
            functions=functions,
            isolator=Isolator.POD if settings.single_use else None,
        ) as executor,
        serving_runtime(executor, SERVER_ADDRESS, grace=_GRACE_SECONDS),
        monitoring(
            "server",
            Registry(executor.metrics, pod.namespace),
            ports=[ports.SERVER_STATUS],
            traces=True,
        ),
    ):
        await stop.wait()
