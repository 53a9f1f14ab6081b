"""The work of `krt invoke --local`."""

import asyncio
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Unpack

from warmrun.apps import foreground
from warmrun.cli.calling import print_reply, read_input
from warmrun.cli.terminal import say
from warmrun.common.invocation_ids import new_invocation_id
from warmrun.contracts.invoker import Envelope
from warmrun.sdk.connect.discovery import discover
from warmrun.sdk.deployments import Deployment, DeployOptions
from warmrun.sdk.naming import name_for
from warmrun.sdk.packaging import git
from warmrun.sdk.packaging.warnings import Warnings
from warmrun_api.errors import InvalidRequest
from warmrun_api.exchange.server import Server
from warmrun_api.models import Function


def call_in_foreground(
    path: str,
    argument: str | None,
    *,
    tool: str | None,
    timeout: float | None,
    invocation_id: str | None,
    raw: bool,
    whole: bool,
    **options: Unpack[DeployOptions],
) -> None:
    if git.is_url(path):
        raise InvalidRequest("--local runs a file or a folder. Clone the repository first.")
    body = bytes(read_input(argument) or b"")
    deployment = Deployment.of(name_for(path), path, **options)
    if "interface" in deployment.manifest["spec"]:
        raise InvalidRequest(f"{path} is a web app. Serve it with `krt dev {path} --public`.")
    Warnings(say).tell(*deployment.code.warnings)
    location = Path(path).resolve()
    tunnels = ExitStack()

    @cache
    def locate() -> tuple[Server, str]:
        destination = discover()
        tunnels.callback(destination.close)
        say(f"The handler's calls go to {destination}.")
        return destination.server, destination.namespace

    call = foreground.call(
        Function.model_validate(deployment.manifest),
        location if location.is_dir() else location.parent,
        {**deployment.environment.secret, **deployment.environment.plain},
        Envelope(body, invocation_id or new_invocation_id(), timeout or 0, tool=tool or ""),
        locate=locate,
        progress=say,
        deliver=lambda document: print_reply(document, raw=raw, whole=whole),
    )
    with tunnels:
        asyncio.run(call)
