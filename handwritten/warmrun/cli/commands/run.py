"""`krt run`."""

import signal
import sys
from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.cli.options import duration_option
from warmrun.cli.terminal import relay, say
from warmrun.sdk import tasks
from warmrun.sdk.client import Client
from warmrun.sdk.objects import name_of
from warmrun.sdk.packaging.warnings import Warnings
from warmrun.sdk.tasks import TaskResult
from warmrun_api.models import LogLine, RunPhase

# The exit codes that timeout(1) and Ctrl-C give.
_EXIT_CODES = {RunPhase.SUCCEEDED: 0, RunPhase.TIMEOUT: 124, RunPhase.CANCELLED: 130}


def run(
    path: options.Code,
    args: Annotated[list[str] | None, typer.Argument(help="Its arguments, after --.")] = None,
    entrypoint: Annotated[str | None, typer.Option(help="The file to run. Inferred.")] = None,
    runtime: options.RuntimeName = None,
    ref: options.Ref = None,
    env: options.Env = None,
    env_file: options.EnvFile = None,
    name: Annotated[str | None, typer.Option(help="The Run's name. Made up if absent.")] = None,
    timeout: Annotated[float | None, duration_option("How long the task may run.")] = None,
    attempts: Annotated[int | None, typer.Option(help="Tries in all, if it fails.")] = None,
    detach: Annotated[
        bool, typer.Option("--detach", "-d", help="Print its name and return.")
    ] = False,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Run a task, follow its logs, and exit with its code. Ctrl-C cancels it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings = Warnings(say)
    with Client(context=context, namespace=namespace) as client:
        task = tasks.start(
            client.objects,
            path,
            args or [],
            warnings,
            entrypoint=entrypoint,
            runtime=runtime,
            ref=ref,
            env=options.variables(env),
            env_file=env_file,
            name=name,
            timeout=timeout,
            attempts=attempts,
        )
        say(f"Started {name_of(task)} on {client.destination}")
        if detach:
            print(name_of(task))
            return
        result = tasks.follow(client.objects, task, _print_line, say, warnings)
    for key, value in result.outputs.items():
        say(f"output {key}={value}")
    if not result.ok:
        say(f"{name_of(task)} ended as {result.phase}: {result.message}")
    raise typer.Exit(_exit_code(result))


def _print_line(line: LogLine) -> None:
    relay(f"{line.message}\n", sys.stdout if line.stream == "stdout" else sys.stderr)


def _exit_code(result: TaskResult) -> int:
    code = result.exit_code or 1
    return _EXIT_CODES.get(result.phase, code if code > 0 else 128 - code)
