"""`krt history`, `rollback` and `promote`."""

from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.cli.columns import age
from warmrun.cli.completion import object_names
from warmrun.cli.formats import print_document, print_table
from warmrun.cli.terminal import say
from warmrun.sdk.client import Client
from warmrun.sdk.objects import name_of
from warmrun_api.models import Function, HistoryEntry

Name = Annotated[str, typer.Argument(help="The Function's name.", autocompletion=object_names)]

_HEADINGS = ("REVISION", "DEPLOYED", "AGE", "STATE", "CALLS", "CHANGES")


def history(
    name: Name,
    output: options.Output = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """List a Function's revisions: when, what changed, and which serves."""
    with Client(context=context, namespace=namespace) as client:
        entries = client.history(name)
    if output:
        print_document({"items": [entry.document() for entry in entries]}, output)
        return
    print_table(_HEADINGS, map(_row, entries))
    if failed := [entry for entry in entries if entry.failure]:
        print()
        # A traceback's last line names the error.
        reasons = ((each.revision, str(each.failure).strip().splitlines()[-1]) for each in failed)
        print_table(("REVISION", "FAILURE"), reasons)


def rollback(
    name: Name,
    to: Annotated[
        str | None,
        typer.Option(metavar="REVISION", help="From krt history. The last that served if absent."),
    ] = None,
    wait: options.Wait = True,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Go back to an earlier revision of a Function, with no failed call."""
    with Client(context=context, namespace=namespace) as client:
        function = client.rollback(name, to, wait=wait, progress=say)
        print(f"{_outcome(function, wait)} on {client.destination}")


def promote(
    name: Name,
    wait: options.Wait = True,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Give all of a Function's calls to its canary."""
    with Client(context=context, namespace=namespace) as client:
        function = client.promote(name, wait=wait, progress=say)
        print(f"{_outcome(function, wait)} on {client.destination}")


def _outcome(function: Function, waited: bool) -> str:
    state = f"serves revision {function.status.revision}" if waited else "is on its way"
    return f"{name_of(function)} {state}"


def _row(entry: HistoryEntry) -> tuple[str, ...]:
    return (
        entry.revision,
        f"{entry.deploy_time.astimezone():%Y-%m-%d %H:%M:%S}",
        age(entry.deploy_time),
        entry.state,
        f"{entry.percent}%" if entry.percent else "",
        "; ".join(entry.changes),
    )
