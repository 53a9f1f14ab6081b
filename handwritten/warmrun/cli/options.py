"""Arguments and options that several commands take."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from warmrun.cli.arguments import seconds
from warmrun.cli.completion import object_names
from warmrun_api.models import Interface


class Format(StrEnum):
    JSON = "json"
    YAML = "yaml"


def _duration(text: str) -> float:
    try:
        return seconds(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a duration, such as 30s or 1h30m") from None


def variables(assignments: Iterable[str] | None) -> dict[str, str]:
    """`NAME=VALUE`, or `NAME` for the value that it has here."""
    values = {}
    for assignment in assignments or ():
        name, equals, value = assignment.partition("=")
        if not equals and name not in os.environ:
            raise typer.BadParameter(f"{name} is not set here. Write NAME=VALUE.", param_hint="-e")
        values[name] = value if equals else os.environ[name]
    return values


def duration_option(description: str, *flags: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        *flags, parser=_duration, metavar="DURATION", help=description
    )
    return option


Name = Annotated[
    str,
    typer.Argument(
        help="A Function, or else a Run. run/NAME means the Run.", autocompletion=object_names
    ),
]
Input = Annotated[
    str | None, typer.Argument(metavar="[JSON | @FILE | -]", help="The input. null if absent.")
]
Code = Annotated[str, typer.Argument(help="A file, a folder or a Git URL.")]
Context = Annotated[
    str | None,
    typer.Option("--context", metavar="NAME", help="The kubeconfig context of a cluster."),
]
Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", metavar="NAME", help="The namespace.")
]
Output = Annotated[Format | None, typer.Option("--output", "-o", help="Print for scripts.")]
Handler = Annotated[
    str | None, typer.Option(metavar="MODULE.FUNCTION", help="The function to call. Inferred.")
]
WebInterface = Annotated[
    Interface | None,
    typer.Option(
        "--interface", help="Serve a web app of this kind. Inferred for the usual frameworks."
    ),
]
Public = Annotated[
    bool, typer.Option("--public", help="Also serve the web app to anyone, with no token.")
]
RuntimeName = Annotated[
    str | None, typer.Option("--runtime", metavar="NAME", help="The Runtime. Inferred.")
]
Ref = Annotated[str | None, typer.Option(help="The branch, tag or commit of a Git URL.")]
Env = Annotated[
    list[str] | None,
    typer.Option("--env", "-e", metavar="NAME=VALUE", help="Set a variable that is no secret."),
]
EnvFile = Annotated[
    Path | None, typer.Option(help="A .env file, whose values are kept in a Secret.")
]
Wait = Annotated[bool, typer.Option(help="Return only once it is done.")]
Tool = Annotated[str | None, typer.Option(help="The tool to call.")]
CallTimeout = Annotated[float | None, duration_option("How long the call may run.")]
Priority = Annotated[int | None, typer.Option(help="Higher leaves the queue sooner.")]
InvocationId = Annotated[str | None, typer.Option(help="Names the call in logs.")]
Raw = Annotated[bool, typer.Option("--raw", "-r", help="Print strings without quotes.")]
WaitTimeout = Annotated[float | None, duration_option("When to give up. Never if absent.")]
