"""From code on disk to a Function that serves it."""

import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import TypedDict, Unpack
from warnings import warn

from warmrun.formats import durations
from warmrun.formats.dependencies import WARNING
from warmrun.formats.dependencies.requirements import main_file
from warmrun.sdk import schedules, waiting
from warmrun.sdk.environments import Environment, delete_env_secret, uses_env_secret
from warmrun.sdk.errors import DeployFailed, Superseded
from warmrun.sdk.objects import Objects, name_of
from warmrun.sdk.packaging import sources
from warmrun.sdk.packaging.signatures import warnings_about
from warmrun.sdk.packaging.sources import Code, Location
from warmrun.sdk.packaging.warnings import Warnings, is_warning
from warmrun.sdk.packaging.web_apps import infer_served, unserved_apps
from warmrun.sdk.releases import restart_value_of, rolled_out
from warmrun.sdk.resources import memory_resources
from warmrun.sdk.waiting import Progress
from warmrun_api import limits, names
from warmrun_api.base import UnknownFieldWarning
from warmrun_api.errors import InvalidRequest, WarmrunError
from warmrun_api.exchange.replies import Document
from warmrun_api.models import Function, Interface, Pool
from warmrun_api.resources import FUNCTION
from warmrun_api.validators import validate

# Always warm, never recycled, and patient with an import that loads a model.
WARM_POOL = {
    "minWorkers": 1,
    "maxRequestsPerWorker": 0,
    "readyTimeout": f"{limits.DEPLOY_IMPORT_SECONDS}s",
}
# An app expects one process to take many requests, some of which are streams that last.
ASGI_POOL = WARM_POOL | {"maxConcurrentRequestsPerWorker": limits.DEPLOY_ASGI_CONCURRENCY}


class CodeOptions(TypedDict, total=False):
    runtime: str | None
    ref: str | None
    env: Mapping[str, str] | None
    env_file: Location | None


def warn_of_unknown(options: Mapping[str, object], known: type) -> None:
    """Python itself lets any keyword through to `**options`."""
    for name in sorted(options.keys() - known.__annotations__.keys()):
        in_pool = name in Pool.model_fields and "pool" in known.__annotations__
        hint = (
            f"Use pool=Pool({name}=...)" if in_pool else f"Use {', '.join(known.__annotations__)}"
        )
        message = f"There is no option {name!r}, so it is left out. {hint}."
        warn(message, UnknownFieldWarning, stacklevel=4)


class DeployOptions(CodeOptions, total=False):
    handler: str | None
    interface: str | None
    public: bool | None
    replicas: int | None
    min_replicas: int | None
    max_replicas: int | None
    scale_down_delay: float | None
    pool: Pool | Mapping[str, int | str] | None
    schedule: str | None
    time_zone: str | None
    schedule_tool: str | None
    attempts: int | None
    keep_inputs: bool
    canary: int | None
    restart_on_change: bool
    memory: int | str | None
    memory_request: int | str | None
    preload: bool
    shared_cache: bool


def _scaling(options: DeployOptions) -> Document | None:
    delay = options.get("scale_down_delay")
    given = {
        "minReplicas": options.get("min_replicas"),
        "maxReplicas": options.get("max_replicas"),
        "scaleDownDelay": None if delay is None else durations.describe(delay),
    }
    scaling = {name: value for name, value in given.items() if value is not None}
    if scaling and options.get("replicas"):
        raise InvalidRequest(
            "a Function has either a fixed number of replicas, or a minimum and a maximum"
        )
    return scaling or None


@dataclass(frozen=True, slots=True)
class Deployment:
    """All that a deploy sends. Making one needs no server."""

    manifest: Document
    environment: Environment
    code: Code
    schedule: Document | None = None

    @classmethod
    def of(cls, name: str, path: Location, **options: Unpack[DeployOptions]) -> "Deployment":
        warn_of_unknown(options, DeployOptions)
        env_file, runtime = options.get("env_file"), options.get("runtime")

        public = options.get("public") or None

        def infer(found: Code) -> tuple[str, str, str | None]:
            return infer_served(
                found,
                runtime,
                options.get("handler"),
                options.get("interface"),
                public=bool(public),
            )

        def choose_main(root: Path, found: Code) -> Path | None:
            handler = infer(found)[1]
            main = main_file(root, handler)
            return main if main and main.exists() else root / f"{handler.rpartition('.')[0]}.sh"

        code = sources.load(
            path,
            ref=options.get("ref"),
            runtime=runtime,
            env_file=env_file,
            choose_main=choose_main,
        )
        runtime, handler, interface = infer(code)
        hints = (
            []
            if interface
            else [*warnings_about(name, handler, code.scripts), *unserved_apps(code)]
        )
        code = replace(code, warnings=[*code.warnings, *hints])
        environment = Environment.of(name, options.get("env"), env_file)
        pool = options.get("pool") or {}
        canary = options.get("canary")
        defaults = ASGI_POOL if interface == Interface.ASGI else WARM_POOL
        scaling, replicas = _scaling(options), options.get("replicas")
        spec = {
            "runtime": runtime,
            "handler": handler,
            "interface": interface,
            "public": public,
            # Leaving `replicas` out keeps the stored value, and a stored 0 would stop the Function
            # from scaling.
            "replicas": 1 if scaling and replicas is None else replicas,
            "scaling": scaling,
            "pool": defaults | (pool.document() if isinstance(pool, Pool) else dict(pool)),
            "attempts": options.get("attempts"),
            "keepInputs": options.get("keep_inputs") or None,
            "canary": None if canary is None else {"percent": canary},
            "restartOnChange": options.get("restart_on_change") or None,
            "resources": memory_resources(options.get("memory"), options.get("memory_request")),
            "preload": options.get("preload") or None,
            "sharedCache": options.get("shared_cache") or None,
            "env": environment.variables() or None,
            "source": code.source,
        }
        manifest = {
            "apiVersion": FUNCTION.api_version,
            "kind": FUNCTION.name,
            "metadata": {"name": name},
            "spec": {key: value for key, value in spec.items() if value is not None},
        }
        validate(FUNCTION.name, manifest)
        schedule = schedules.manifest_for(
            name, options.get("schedule"), options.get("time_zone"), options.get("schedule_tool")
        )
        if schedule and interface:
            raise InvalidRequest("a web app takes only HTTP requests, and cannot be scheduled")
        return cls(manifest, environment, code, schedule)

    def start(self, objects: Objects, progress: Progress | None = None) -> "Rollout":
        warnings = Warnings(progress)
        warnings.tell(*self.code.warnings)
        old = objects.existing(self.manifest)
        assert old is None or isinstance(old, Function)
        old_schedule = schedules.replaced_by(objects, self.schedule) if self.schedule else None
        # Until the new version is ready, the old one may need the Secret on its own Runtime.
        runtimes = [self.manifest["spec"]["runtime"], *([old.spec.runtime] if old else [])]
        canary = "canary" in self.manifest["spec"]
        stable = old.status.ready_revision if old else ""
        if canary and not stable:
            warnings.tell(
                "No revision has served yet, so this one is no canary and takes every call."
            )
        leaves_secret = bool(old and not self.environment.secret and uses_env_secret(objects, old))
        version = self.environment.store(objects, runtimes, for_canary=canary and bool(stable))
        restart = self._restart_value(version, old)
        annotations = {"annotations": {names.RESTART_ANNOTATION: restart}} if restart else {}
        new = objects.write(
            self.manifest | {"metadata": self.manifest["metadata"] | annotations}, old
        )
        assert isinstance(new, Function)
        if self.schedule:
            schedules.write(objects, self.schedule, old_schedule, new)
        dropped = _variables_of(old) - _variables_of(new)
        if dropped and progress:
            progress(
                f"No longer set, since this deploy leaves them out: {', '.join(sorted(dropped))}"
            )
        if old and old.spec.scaling and not new.spec.scaling and progress:
            progress("No longer scales, since this deploy states no minimum or maximum of replicas")
        if old and old.status.canary and not canary and progress:
            progress("The canary ends, since this deploy leaves out --canary and takes every call")
        if old and old.spec.public and not new.spec.public and progress:
            progress("No longer public, since this deploy leaves out --public")
        return Rollout(objects, old, new, self.code, warnings, leaves_secret)

    def _restart_value(self, secret_version: str, old: Function | None) -> str:
        """The restart annotation.

        It changes when an unchanged spec needs new Runs: after new secrets, for a Git branch that
        may have moved, or to retry a failed deploy.
        """
        if old and (self.code.unread or self.code.moving or waiting.failure_of(old)):
            return f"{secret_version}@{time.time_ns()}"
        current = restart_value_of(old)
        unchanged = not secret_version or current.partition("@")[0] == secret_version
        return current if unchanged else secret_version


@dataclass(frozen=True, slots=True)
class Rollout:
    objects: Objects
    old: Function | None
    new: Function
    code: Code
    warnings: Warnings
    # Whether the Function used an env file's Secret, and this deploy has no env file.
    leaves_secret: bool = False

    def wait(self, timeout: float | None = None, progress: Progress | None = None) -> Function:
        try:
            function = rolled_out(self.objects, self.old, self.new, timeout, progress)
        except Superseded:
            raise
        except DeployFailed as error:
            lines = self.warnings.without_told(error.detail)
            raise DeployFailed("\n".join([*lines, *self.code.explain(error.detail)])) from None
        self._tell_server_warnings(function)
        if function.spec.public and not function.status.public_url:
            self.warnings.tell(
                f"{name_of(function)} has no public URL, since the public listener does not serve "
                f"namespace {self.objects.namespace}. See the chart's value public.namespaces."
            )
        if self.leaves_secret and not uses_env_secret(self.objects, function):
            delete_env_secret(self.objects, function.metadata.name)
        return function

    def _tell_server_warnings(self, function: Function) -> None:
        """Shows the warnings at the start of a Run's log. A user who may not read it sees none."""
        runs = [run for run in function.status.runs if run.revision == function.status.revision]
        for run in runs[:1]:
            with (
                suppress(WarmrunError),
                closing(self.objects.api.read_run_logs(self.objects.namespace, run.name)) as lines,
            ):
                for line in takewhile(is_warning, lines):
                    self.warnings.tell(line.message.removeprefix(WARNING))


def _variables_of(function: Function | None) -> set[str]:
    return {variable.name for variable in function.spec.env} if function else set()
