"""`krt invoke`."""

from typing import Annotated, Literal

import typer

from warmrun.cli.calling import call_and_print
from warmrun.cli.options import Context, Name, Namespace, duration_option


def invoke(
    name: Name,
    event: Annotated[
        str | None, typer.Argument(metavar="[JSON | @FILE | -]", help="The input. null if absent.")
    ] = None,
    timeout: Annotated[float | None, duration_option("How long the call may run.")] = None,
    invocation_id: Annotated[str | None, typer.Option(help="Names the call in logs.")] = None,
    priority: Annotated[int | None, typer.Option(help="Higher leaves the queue sooner.")] = None,
    raw: Annotated[bool, typer.Option("--raw", "-r", help="Print strings without quotes.")] = False,
    output: Annotated[
        Literal["json"] | None, typer.Option("--output", "-o", help="Print the whole reply.")
    ] = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """Call a function. Its output goes to stdout, and its logs to stderr."""
    call_and_print(
        name,
        event,
        context=context,
        namespace=namespace,
        raw=raw,
        whole=output is not None,
        timeout=timeout,
        invocation_id=invocation_id,
        priority=priority,
    )
