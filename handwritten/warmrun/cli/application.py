"""The table of commands."""

from importlib import import_module
from typing import Annotated

import typer

# Each command's module in this package, and its function there.
COMMANDS = {
    "dev": ("dev", "dev"),
    "deploy": ("deploy", "deploy"),
    "history": ("releases", "history"),
    "rollback": ("releases", "rollback"),
    "promote": ("releases", "promote"),
    "invoke": ("invoke", "invoke"),
    "spawn": ("calls", "spawn"),
    "result": ("calls", "result"),
    "calls": ("calls", "calls"),
    "replay": ("calls", "replay"),
    "run": ("run", "run"),
    "sandbox": ("sandbox", "sandbox"),
    "apply": ("changes", "apply"),
    "get": ("views", "get"),
    "describe": ("views", "describe"),
    "logs": ("logs", "logs"),
    "wait": ("changes", "wait"),
    "cancel": ("changes", "cancel"),
    "delete": ("changes", "delete"),
    "trigger": ("schedules", "trigger"),
    "suspend": ("schedules", "suspend"),
    "resume": ("schedules", "resume"),
    "top": ("top", "top"),
    "mcp": ("mcp", "mcp"),
    "eval": ("eval", "evaluate"),
}


def run(arguments: list[str]) -> None:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(krt)
    # Help, completion and a misspelt command need them all.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module, function = COMMANDS[name]
        app.command(name)(getattr(import_module(f"warmrun.cli.commands.{module}"), function))
    app(arguments, prog_name="krt", help_option_names=["--help", "-h"])


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"krt {version('warmrun')}")
        raise typer.Exit


def krt(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Warm Python and Bash functions over HTTPS.

    Commands talk to the server of `krt dev`, unless --context, KRT_CONTEXT or KRT_URL names
    another.
    """
