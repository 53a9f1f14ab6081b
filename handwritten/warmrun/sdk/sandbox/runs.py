"""The Run behind a sandbox."""

import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.resources import files

from warmrun.sdk import waiting
from warmrun.sdk.client import Client
from warmrun.sdk.errors import SandboxGone
from warmrun.sdk.tasks import run_manifest
from warmrun_api import limits, names
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound, Unsupported
from warmrun_api.exchange.replies import Document
from warmrun_api.features import Feature
from warmrun_api.models import Run, RunReason

_ADVICE = "For untrusted code, pass isolated=True."


def manifest(
    name: str,
    runtime: str,
    requirements: Sequence[str],
    env: Mapping[str, str],
    idle_timeout: float,
    *,
    isolated: bool = False,
    network: bool = True,
) -> Document:
    source = files("warmrun_api").joinpath("sandbox_tools.py").read_text()
    if requirements:
        source = f"# /// script\n# dependencies = {json.dumps(list(requirements))}\n# ///\n{source}"
    function: Document = {
        "handler": names.SANDBOX_HANDLER,
        "idleTimeoutSeconds": math.ceil(idle_timeout),
    }
    if isolated or not network:
        function["isolation"] = {"network": network}
    spec = {
        "runtime": runtime,
        "mode": {"function": function},
        "source": {"inlinePath": f"{names.SANDBOX_HANDLER.partition('.')[0]}.py", "inline": source},
        "env": [{"name": key, "value": value} for key, value in env.items()],
        # One worker, never replaced.
        "pool": {
            "minWorkers": 1,
            "maxWorkers": 1,
            "maxRequestsPerWorker": 0,
            "maxConcurrentRequestsPerWorker": limits.SANDBOX_CALLS,
        },
    }
    return run_manifest(
        {"name": name, "labels": {names.SANDBOX_LABEL: names.SANDBOX_VERSION}}, spec
    )


def free_name(client: Client, wanted: Document) -> None:
    """A sandbox that has ended or is being closed gives up its name."""
    old = client.objects.existing(wanted)
    if isinstance(old, Run) and names.SANDBOX_LABEL in old.metadata.labels and _is_over(old):
        with suppress(NotFound):
            client.delete(f"run/{old.metadata.name}")


def is_ready(client: Client, run: Run) -> bool:
    """Raises if the Run has ended, or has asked for isolation that it will not get."""
    ready, function = waiting.goal(run, None)(run), run.spec.mode.function
    if not (function and function.isolation):
        return ready
    if any(each.reason == RunReason.NO_POD for each in run.status.conditions):
        with suppress(Forbidden):
            runtime = client.api.get_runtime(client.namespace, run.spec.runtime)
            if not runtime.spec.isolation.max_pods:
                raise Unsupported(
                    f"cannot isolate the sandbox: the Runtime {run.spec.runtime} allows no "
                    "single-use Pod. Raise its spec.isolation.maxPods"
                )
        if f"`{Feature.ISOLATION}`" in run.status.message:
            raise Unsupported(f"cannot isolate the sandbox: {run.status.message}")
    return ready


def living(client: Client, name: str) -> Run:
    try:
        run = client.api.get_run(client.namespace, name)
    except NotFound as error:
        raise SandboxGone(f"there is no sandbox named {name} on {client.destination}") from error
    if names.SANDBOX_LABEL not in run.metadata.labels:
        raise InvalidRequest(f"run/{name} is not a sandbox")
    if _is_over(run):
        cause = run.status.message if waiting.has_ended(run) else "it was closed"
        raise SandboxGone(f"the sandbox {name} has ended: {cause}")
    return run


def _is_over(run: Run) -> bool:
    return waiting.has_ended(run) or run.metadata.deletion_timestamp is not None


def lack_of_isolation(client: Client, runtime: str) -> str | None:
    try:
        capacity = client.api.get_runtime(client.namespace, runtime).spec.capacity.resources
    except Forbidden:
        return (
            f"You may not read the Runtime {runtime}, so this sandbox may share its Pod. {_ADVICE}"
        )
    runs = str(capacity.get(names.RUNS_RESOURCE, limits.DEFAULT_RUNS_PER_POD))
    if client.destination.local or runs == str(limits.LOCAL_RUNS_PER_POD):
        return (
            "There is no isolation: on a local server, this sandbox's code runs as your user, "
            f"with your files and your network. {_ADVICE}"
        )
    if runs != "1":
        return (
            f"The Runtime {runtime} puts up to {runs} Runs in a Pod, where they can reach each "
            f"other. {_ADVICE}"
        )
    return None
