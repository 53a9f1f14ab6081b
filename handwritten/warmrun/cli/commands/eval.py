"""`krt eval`."""

from pathlib import Path
from typing import Annotated

import typer

from warmrun.cli.options import Context, Namespace, duration_option


def evaluate(
    image: Annotated[str, typer.Argument(help="The function, such as set-namespace:v0.4.")],
    assignments: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="Its config, as the data of a ConfigMap."),
    ] = None,
    config: Annotated[
        Path | None, typer.Option("--config", metavar="FILE", help="Its config, from a file.")
    ] = None,
    functions: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="FunctionConfigs, and the executables that they name."),
    ] = None,
    disable_runtimes: Annotated[
        str,
        typer.Option(metavar="builtin,exec", help="Evaluators to leave out.", show_default=False),
    ] = "",
    timeout: Annotated[float | None, duration_option("How long it may take.")] = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """Run a KRM function on a ResourceList, from stdin to stdout.

    Built-ins and executables need no server. With --context, the cluster runs any image.
    """
    # Slow to import, and `krt --help` needs none of it.
    from warmrun.cli import evaluating

    if context and (functions or disable_runtimes):
        raise typer.BadParameter("--functions and --disable-runtimes do not apply to a cluster")
    request = evaluating.read_request(image, config, assignments or [])
    if context:
        evaluation = evaluating.on_server(request, timeout, context, namespace)
    else:
        evaluation = evaluating.here(request, timeout, functions, disable_runtimes, namespace)
    raise typer.Exit(evaluating.show(image, evaluation))
