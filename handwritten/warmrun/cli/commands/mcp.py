"""`krt mcp`."""

import asyncio
import signal

from warmrun.cli import options


def mcp(context: options.Context = None, namespace: options.Namespace = None) -> None:
    """Serve the deployed tools to an MCP client, over stdin and stdout."""
    from warmrun.cli.mcp.bridge import (
        serve,  # The SDK is slow to import, and help needs none of it.
    )

    # A thread waits for stdin, and would keep an interrupted program from ending.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve(context, namespace))
