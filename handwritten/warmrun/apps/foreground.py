"""`krt invoke --local`: one call of code on disk, with no server."""

import fcntl
import itertools
import json
import os
import tempfile
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from warmrun.apps.local.runtimes import NAMESPACE
from warmrun.apps.local.state import runtime_folder
from warmrun.common.home import krt_home
from warmrun.contracts.invoker import JSON, Envelope, Reply, StreamEnd
from warmrun.contracts.runtime_server import FunctionWorkload, Progress
from warmrun.executor import foreground
from warmrun.formats.dependencies.requirements import main_file
from warmrun.runtimed.source.workspaces import Workspaces
from warmrun.transport.gateway_client import GatewayFunctions
from warmrun_api.errors import InvalidRequest
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.server import Server
from warmrun_api.models import Function, HostCapability, Language, Run
from warmrun_api.resources import RUN
from warmrun_api.settings import HostSettings


async def call(
    function: Function,
    folder: Path,
    env: Mapping[str, str],
    envelope: Envelope,
    locate: Callable[[], tuple[Server, str]],
    progress: Progress,
    deliver: Callable[[Document], None],
) -> None:
    """`folder` holds the Function's source. `deliver` gets what the HTTP route would send.
    `locate` finds the server and the namespace for `context.invoke`, if the handler uses that.

    The environment is built from a copy of what a deploy would send. So it is the one that a
    server would build, and no installer writes to the user's folder.
    """
    spec, name = function.spec, function.metadata.name
    if spec.runtime not in list(Language):
        raise InvalidRequest(f"--local runs {' or '.join(Language)}, and not {spec.runtime}")
    run = _run_of(function)
    host = HostSettings.from_env()
    credentials = host.credentials_dir or runtime_folder(krt_home(), spec.runtime) / "credentials"
    host = replace(host, capabilities=tuple(HostCapability), credentials_dir=str(credentials))
    with tempfile.TemporaryDirectory(prefix="warmrun-") as temporary, _data_folder() as data:
        copy = await Workspaces(Path(temporary).resolve()).prepare(run, progress)
        # A Bash file's line ends are mended, and a file's name may have been changed.
        main = main_file(folder, spec.handler)
        in_place = spec.runtime == Language.PYTHON and main and main.is_file()
        workload = FunctionWorkload(
            run_uid=run.metadata.uid,
            working_dir=copy,
            env=env,
            namespace=NAMESPACE,
            run_name=name,
            attempt=1,
            digest="",
            handler=spec.handler,
            function_name=name,
        )
        async with GatewayFunctions(locate) as functions:
            await foreground.call(
                workload,
                envelope,
                language=Language(spec.runtime),
                directory=folder if in_place else copy,
                data_dir=data,
                host=host,
                functions=functions,
                progress=progress,
                deliver=lambda result, streamed: deliver(_document(result, streamed, envelope)),
            )


def _run_of(function: Function) -> Run:
    return Run.model_validate(
        {
            "apiVersion": RUN.api_version,
            "kind": RUN.name,
            "metadata": {"name": function.metadata.name, "uid": str(uuid.uuid4())},
            "spec": {
                "runtime": function.spec.runtime,
                "mode": {"function": {"handler": function.spec.handler}},
                "source": function.spec.source,
            },
        }
    )


def _document(result: Reply | StreamEnd, streamed: bool, envelope: Envelope) -> Document:
    ending: Document = {"invocationId": envelope.invocation_id}
    if result.outputs:
        ending["outputs"] = dict(result.outputs)
    if isinstance(result, StreamEnd):
        return {"type": "end"} | ending
    item = {"output": json.loads(result.output)}
    if result.content_type != JSON:
        item["contentType"] = result.content_type
    return ({"type": "item"} if streamed else ending) | item


@contextmanager
def _data_folder() -> Iterator[Path]:
    """A data folder that no other `--local` call is using.

    Environments stay in it for later calls.
    """
    krt_home().mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in itertools.count():
        folder = krt_home() / "foreground" / str(number)
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield folder
            return
        finally:
            os.close(lock)
