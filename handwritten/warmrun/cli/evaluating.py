"""The work of `krt eval`: reading its input, choosing where to run, and showing the outcome."""

import asyncio
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

from warmrun.apps.evaluator_chain import chain_of
from warmrun.cli.terminal import relay, relay_lines, say
from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.chain import check_input
from warmrun.evaluator.config_folder import read_configs
from warmrun.evaluator.failures import results_of
from warmrun.evaluator.interface import Evaluation, Request
from warmrun.evaluator.resource_list import ResourceList
from warmrun.evaluator.yamltext.document import Document
from warmrun.formats.documents import STANDARD_INPUT, origin_of, read_text
from warmrun.formats.durations import describe
from warmrun.formats.yaml_values import Data, is_null
from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.models import EvaluationRequest, EvaluatorKind
from warmrun_api.settings import EvaluatorSettings

_ADVICE = (
    "Name an executable for it in a FunctionConfig and pass --functions FOLDER, "
    "or run the image on a cluster with --context NAME."
)


def read_request(image: str, config_file: Path | None, assignments: list[str]) -> Request:
    config = _function_config(config_file, assignments)
    if sys.stdin.isatty():
        raise InvalidRequest("pipe a ResourceList into `krt eval`")
    text = read_text(STANDARD_INPUT)
    check_input(text.encode())
    if config:
        resources = ResourceList(text, origin_of(STANDARD_INPUT))
        resources.data["functionConfig"] = config
        text = resources.text()
    return Request(image, text.encode())


def _function_config(file: Path | None, assignments: list[str]) -> Data:
    if file:
        config = Document(read_text(file), str(file)).data
        if not isinstance(config, dict):
            raise InvalidRequest(f"{file} must hold one object, with apiVersion and kind")
    elif assignments:
        config = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "function-input"}}
    else:
        return None
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not key or not equals:
            raise InvalidRequest(f"{assignment!r} is not of the form KEY=VALUE")
        if is_null(config.get("data")):
            config["data"] = {}
        if config.get("kind") != "ConfigMap" or not isinstance(config["data"], dict):
            raise InvalidRequest(f"KEY=VALUE sets the data of a ConfigMap, and {file} holds none")
        config["data"][key] = value
    return config


def here(
    request: Request,
    timeout: float | None,
    folder: Path | None,
    disabled: str,
    namespace: str | None,
) -> Evaluation:
    """Runs the function locally.

    If nothing here can, it tries the server that the environment names.
    """
    try:
        kinds = tuple(EvaluatorKind(kind.strip()) for kind in disabled.split(",") if kind)
    except ValueError:
        raise InvalidRequest(f"--disable-runtimes takes {', '.join(EvaluatorKind)}") from None
    settings = EvaluatorSettings(functions=str(folder or ""), disable_runtimes=kinds)
    if timeout:
        settings = replace(settings, timeout=describe(timeout))
    catalog = Catalog(settings.default_image_prefix)
    configs = read_configs(folder) if folder else []
    for config, complaint in zip(configs, catalog.load(configs), strict=True):
        if complaint:
            say(f"warning: the FunctionConfig {config.metadata.name} is ignored: {complaint}")

    async def run() -> Evaluation:
        # An executable has a session of its own, so it must be told when we are stopped.
        task = asyncio.current_task()
        assert task
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        async with chain_of(settings, catalog) as chain:
            return await chain.evaluate(request)

    try:
        return asyncio.run(run())
    except asyncio.CancelledError:
        sys.exit(128 + signal.SIGTERM)
    except NotFound as error:
        if os.environ.get("KRT_CONTEXT") or os.environ.get("KRT_URL"):
            return on_server(request, timeout, None, namespace)
        raise NotFound(f"{error.detail}. {_ADVICE}") from None


def on_server(
    request: Request, timeout: float | None, context: str | None, namespace: str | None
) -> Evaluation:
    from warmrun.sdk.client import Client  # slow to import

    body = EvaluationRequest(
        image=request.image, resource_list=request.resource_list.decode(), allow_failure=True
    )
    with Client(context=context, namespace=namespace) as client:
        result = client.api.evaluate(client.namespace, body, timeout=timeout)
    output, log = result.resource_list.encode(), result.log.encode()
    return Evaluation(result.evaluator, output, log, result.exit_code)


def show(image: str, evaluation: Evaluation) -> int:
    """Returns the exit code. A result of severity `error` fails, whatever the function's code."""
    if sys.stdout.isatty():
        relay(evaluation.resource_list.decode(errors="replace"), sys.stdout)
    else:
        sys.stdout.buffer.write(evaluation.resource_list)  # UTF-8, whatever the locale
    log = evaluation.log.decode(errors="replace")
    relay_lines(log, sys.stderr)
    # Parsing is slow, and most lists do not even hold the word.
    may_have_failed = evaluation.exit_code or b"results" in evaluation.resource_list
    results = results_of(evaluation) if may_have_failed else []
    errors = [result for result in results if result.is_error]
    for result in errors or (results if evaluation.exit_code else []):
        if result.message not in log:
            say(str(result))
    exit_code = evaluation.exit_code or int(bool(errors))
    say(f"{image} {'failed' if exit_code else 'succeeded'} (evaluator: {evaluation.evaluator})")
    return exit_code
