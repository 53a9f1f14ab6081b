"""The options that describe a new sandbox, for `krt sandbox` and `krt mcp --sandbox`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from warmrun.cli.options import variables
from warmrun_api.models import Language

Requirements = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="PACKAGE", help="Give the sandbox a Python package."),
]
Uploads = Annotated[
    list[Path] | None,
    typer.Option(
        "--upload",
        metavar="PATH",
        exists=True,
        resolve_path=True,
        help="Copy a file or folder into the sandbox.",
    ),
]
Network = Annotated[bool, typer.Option(help="Let the sandbox connect to other hosts.")]
Isolated = Annotated[
    bool,
    typer.Option(
        "--isolation/--no-isolation", help="Keep the sandbox from your files and from other Runs."
    ),
]
RuntimeName = Annotated[
    str | None, typer.Option("--runtime", metavar="NAME", help="The sandbox's Runtime.")
]


def wanted(
    requirements: list[str] | None = None,
    network: bool = True,
    isolated: bool = True,
    env: list[str] | None = None,
    runtime: str | None = None,
) -> dict[str, Any]:
    """The options of `Sandbox.create`."""
    if not (network or isolated):
        raise typer.BadParameter("--no-network needs isolation, so leave out --no-isolation")
    return {
        "requirements": requirements or [],
        "network": network,
        "isolated": isolated,
        "env": variables(env),
        "runtime": runtime or Language.PYTHON,
    }
