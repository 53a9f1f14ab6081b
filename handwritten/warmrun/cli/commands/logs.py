"""`krt logs`."""

import sys
from typing import Annotated, Literal

import typer

from warmrun.cli import options, terminal
from warmrun.sdk.client import Client


def logs(
    name: options.Name,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on as lines come.")] = False,
    invocation_id: Annotated[
        str | None, typer.Option("--invocation-id", "--invocation", help="Only this call's lines.")
    ] = None,
    tail: Annotated[
        int | None, typer.Option(min=0, help="Only this many of the last lines.")
    ] = None,
    output: Annotated[
        Literal["json"] | None,
        typer.Option(
            "--output", "-o", help="An object for each line, with its time, Run and call."
        ),
    ] = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Print what a function or task printed."""
    with Client(context=context, namespace=namespace) as client:
        for line in client.logs(name, follow=follow, invocation_id=invocation_id, tail=tail):
            if output:
                terminal.print_json(line.document(), indent=None)
            else:
                terminal.relay(f"{line.message}\n", sys.stdout)
