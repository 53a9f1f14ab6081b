"""`krt mcp`."""

import asyncio
import signal
from functools import partial
from typing import Annotated

import typer

from warmrun.cli import options, sandboxing


def mcp(
    sandbox: Annotated[
        bool, typer.Option("--sandbox", help="Serve a sandbox, and not the deployed tools.")
    ] = False,
    requirements: sandboxing.Requirements = None,
    upload: sandboxing.Uploads = None,
    network: sandboxing.Network = True,
    isolated: sandboxing.Isolated = True,
    env: options.Env = None,
    runtime: sandboxing.RuntimeName = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Serve the deployed tools, or a sandbox, to an MCP client over stdin and stdout."""
    wanted = sandboxing.wanted(requirements, network, isolated, env, runtime)
    # MCP's library is slow to import, and help needs none of it.
    if sandbox:
        from warmrun.cli.mcp.sandbox import serve as serve_sandbox
        from warmrun.sdk.async_client import AsyncClient

        connect = partial(AsyncClient, context=context, namespace=namespace)
        asyncio.run(serve_sandbox(connect, wanted, upload or []))
    elif upload or wanted != sandboxing.wanted():
        raise typer.BadParameter("the options of a sandbox need --sandbox")
    else:
        from warmrun.cli.mcp.bridge import serve

        # A thread waits for stdin, and would keep an interrupted program from ending.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        asyncio.run(serve(context, namespace))
