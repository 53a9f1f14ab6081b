"""`krt invoke`."""

from typing import Annotated, Literal

import typer

from warmrun.cli import options
from warmrun.cli.calling import call_and_print
from warmrun.cli.options import Context, Name, Namespace


def invoke(
    name: Name,
    event: options.Input = None,
    each: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Make a call for each line of JSON. - is stdin."),
    ] = None,
    concurrency: Annotated[
        int | None, typer.Option(min=1, help="With --each: the most calls at once.")
    ] = None,
    unordered: Annotated[
        bool, typer.Option("--unordered", help="With --each: print results as they come.")
    ] = False,
    tool: options.Tool = None,
    stream_input: Annotated[
        Literal["items", "bytes"] | None,
        typer.Option(help="Stream @FILE or stdin to the handler: lines of JSON, or bytes."),
    ] = None,
    timeout: options.CallTimeout = None,
    invocation_id: options.InvocationId = None,
    priority: options.Priority = None,
    raw: options.Raw = False,
    output: Annotated[
        Literal["json"] | None, typer.Option("--output", "-o", help="Print the whole reply.")
    ] = None,
    local: Annotated[
        bool, typer.Option("--local", help="NAME is a path. Run it here, with no server.")
    ] = False,
    handler: options.Handler = None,
    runtime: options.RuntimeName = None,
    env: options.Env = None,
    env_file: options.EnvFile = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """Call a function. Its output goes to stdout, and its logs to stderr."""
    if each is None and (concurrency or unordered):
        raise typer.BadParameter("--concurrency and --unordered go with --each")
    if not local and (handler or runtime or env or env_file):
        raise typer.BadParameter("--handler, --runtime, --env and --env-file go with --local")
    if each is not None:
        if event is not None or local or stream_input or invocation_id or raw:
            raise typer.BadParameter(
                "--each cannot go with an input, --local, --stream-input, --invocation-id or --raw"
            )
        from warmrun.cli.each import call_each  # It loads asyncio.

        call_each(
            name,
            each.removeprefix("@"),
            concurrency=concurrency,
            ordered=not unordered,
            whole=output is not None,
            context=context,
            namespace=namespace,
            tool=tool,
            timeout=timeout,
            priority=priority,
        )
        return
    if local:
        if context or namespace:
            raise typer.BadParameter("--local uses no server, so it takes no context or namespace")
        if stream_input:
            raise typer.BadParameter("--stream-input needs a server, so it cannot go with --local")
        from warmrun.cli.foreground import call_in_foreground  # It loads much of the server.

        call_in_foreground(
            name,
            event,
            tool=tool,
            timeout=timeout,
            invocation_id=invocation_id,
            raw=raw,
            whole=output is not None,
            handler=handler,
            runtime=runtime,
            env=options.variables(env),
            env_file=env_file,
        )
        return
    call_and_print(
        name,
        event,
        context=context,
        namespace=namespace,
        raw=raw,
        whole=output is not None,
        tool=tool,
        timeout=timeout,
        invocation_id=invocation_id,
        priority=priority,
        stream_input=stream_input,
    )
