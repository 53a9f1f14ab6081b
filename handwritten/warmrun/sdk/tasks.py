"""Runs a program once, to its end."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Unpack

from warmrun.formats import durations
from warmrun.formats.dependencies import WARNING
from warmrun.sdk import waiting
from warmrun.sdk.deployments import CodeOptions, warn_of_unknown
from warmrun.sdk.environments import Environment, delete_secret_of
from warmrun.sdk.naming import name_for, unique
from warmrun.sdk.objects import Objects
from warmrun.sdk.packaging import sources
from warmrun.sdk.packaging.inference import infer_entrypoint
from warmrun.sdk.packaging.sources import Code, Location
from warmrun.sdk.packaging.warnings import Warnings, is_warning
from warmrun.sdk.waiting import Progress
from warmrun_api import limits
from warmrun_api.errors import (
    AlreadyExists,
    Forbidden,
    InvalidRequest,
    NotFound,
    RequestTooLarge,
    WarmrunError,
)
from warmrun_api.exchange.replies import Document
from warmrun_api.models import LogLine, Run, RunPhase
from warmrun_api.resources import RUN
from warmrun_api.validators import validate

_REOPEN_SECONDS = 0.2


class TaskOptions(CodeOptions, total=False):
    name: str | None
    entrypoint: str | None
    timeout: float | None
    attempts: int | None


@dataclass(frozen=True, slots=True)
class TaskResult:
    name: str
    phase: RunPhase
    # None if the task never exited by itself.
    exit_code: int | None
    message: str
    outputs: dict[str, str]
    stdout: str = ""
    stderr: str = ""

    @property
    def ok(self) -> bool:
        return self.phase is RunPhase.SUCCEEDED


def run_manifest(metadata: Document, spec: Document) -> Document:
    """A valid Run that is deleted some time after it ends."""
    spec = spec | {"ttlSecondsAfterFinished": limits.FINISHED_RUN_SECONDS}
    manifest = {
        "apiVersion": RUN.api_version,
        "kind": RUN.name,
        "metadata": metadata,
        "spec": {key: value for key, value in spec.items() if value is not None},
    }
    validate(RUN.name, manifest)
    return manifest


def duration(seconds: float | None) -> str | None:
    return None if seconds is None else durations.describe(seconds)


def start(
    objects: Objects,
    path: Location,
    args: Sequence[str],
    warnings: Warnings,
    **options: Unpack[TaskOptions],
) -> Run:
    warn_of_unknown(options, TaskOptions)
    env_file, runtime = options.get("env_file"), options.get("runtime")

    def choose_main(root: Path, found: Code) -> Path:
        return root / infer_entrypoint(found, runtime, options.get("entrypoint"))[1]

    code = sources.load(
        path, ref=options.get("ref"), runtime=runtime, env_file=env_file, choose_main=choose_main
    )
    warnings.tell(*code.warnings)
    runtime, entrypoint = infer_entrypoint(code, runtime, options.get("entrypoint"))
    name = options.get("name") or unique(name_for(path))
    environment = Environment.of(name, options.get("env"), env_file)
    attempts = options.get("attempts")
    spec = {
        "runtime": runtime,
        "mode": {"task": {"entrypoint": entrypoint, "args": list(args)}},
        "source": {key: value for key, value in code.source.items() if key != "inlinePath"},
        "env": environment.variables(),
        "timeout": duration(options.get("timeout")),
        "retryPolicy": None if attempts is None else {"maxAttempts": attempts},
    }
    manifest = run_manifest({"name": name}, spec)
    # With a misspelt Runtime, the Run would wait for ever.
    with suppress(Forbidden):
        objects.api.get_runtime(objects.namespace, runtime)
    if environment.secret and objects.existing(manifest):
        raise AlreadyExists(f"run/{name} already exists")
    environment.store(objects, [runtime])
    try:
        return objects.api.create_run(objects.namespace, manifest)
    except (Forbidden, InvalidRequest, RequestTooLarge):
        delete_secret_of(objects, Run.model_validate(manifest))
        raise


def follow(
    objects: Objects,
    run: Run,
    on_line: Callable[[LogLine], None],
    progress: Progress | None,
    warnings: Warnings,
) -> TaskResult:
    """Passes on each line until the task ends. If interrupted, it cancels the task."""
    name = run.metadata.name

    def pass_on(line: LogLine) -> None:
        if is_warning(line):
            warnings.tell(line.message.removeprefix(WARNING))
        else:
            on_line(line)

    if progress:
        threading.Thread(target=_report, args=(objects, run, progress), daemon=True).start()
    try:
        run = _pass_on_lines(objects, name, pass_on)
    except (KeyboardInterrupt, BrokenPipeError):
        with suppress(NotFound):
            objects.api.patch_run(objects.namespace, name, {"spec": {"cancelRequested": True}})
        delete_secret_of(objects, run)
        raise
    delete_secret_of(objects, run)
    status = run.status
    return TaskResult(name, status.phase, status.exit_code, status.message, status.outputs)


def _pass_on_lines(objects: Objects, name: str, on_line: Callable[[LogLine], None]) -> Run:
    """A stream may end before the task does. The next one starts over, so repeats are skipped."""
    passed = (datetime.min.replace(tzinfo=UTC), 0)
    while True:
        resumed = passed
        lines = objects.api.read_run_logs(objects.namespace, name, follow=True)
        for moment, together in groupby(lines, lambda line: line.time):
            for position, line in enumerate(together, 1):
                if (moment, position) > resumed:
                    passed = (moment, position)
                    on_line(line)
        run = objects.api.get_run(objects.namespace, name)
        if waiting.has_ended(run):
            return run
        time.sleep(_REOPEN_SECONDS)


def _report(objects: Objects, run: Run, progress: Progress) -> None:
    # Whatever ends this watch ends the logs too, and is raised from there.
    with suppress(WarmrunError):
        waiting.wait_until(objects, run, waiting.has_ended, None, progress)
