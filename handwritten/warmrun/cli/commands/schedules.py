"""`krt trigger`, `suspend` and `resume`."""

from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.sdk.client import Client
from warmrun.sdk.objects import name_of

Name = Annotated[str, typer.Argument(help="The Schedule's name.")]


def trigger(
    name: Name, context: options.Context = None, namespace: options.Namespace = None
) -> None:
    """Spawn a Schedule's call now, and print its ID."""
    with Client(context=context, namespace=namespace) as client:
        print(client.trigger(name))


def suspend(
    name: Name, context: options.Context = None, namespace: options.Namespace = None
) -> None:
    """Have a Schedule leave out its ticks."""
    with Client(context=context, namespace=namespace) as client:
        print(f"{name_of(client.suspend(name))} suspended on {client.destination}")


def resume(
    name: Name, context: options.Context = None, namespace: options.Namespace = None
) -> None:
    """Have a suspended Schedule go on, from its next tick."""
    with Client(context=context, namespace=namespace) as client:
        print(f"{name_of(client.resume(name))} resumed on {client.destination}")
