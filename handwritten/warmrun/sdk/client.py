"""The SDK's front door: all that `krt` does, for programs."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, Self, Unpack

from warmrun.sdk import calls, releases, schedules, spawning, tasks, waiting
from warmrun.sdk.calls import CallOptions, MapOptions
from warmrun.sdk.connect.discovery import discover
from warmrun.sdk.deployments import Deployment, DeployOptions
from warmrun.sdk.environments import delete_env_secret, uses_env_secret
from warmrun.sdk.manifests import Applied, read_manifests
from warmrun.sdk.objects import Objects
from warmrun.sdk.packaging.sources import Location
from warmrun.sdk.packaging.warnings import Warnings
from warmrun.sdk.references import Reference
from warmrun.sdk.spawning import SpawnedCall, SpawnOptions
from warmrun.sdk.tasks import TaskOptions, TaskResult
from warmrun.sdk.tools import ToolFormat, definitions
from warmrun.sdk.waiting import Progress
from warmrun_api import client as generated
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, NotFound
from warmrun_api.exchange import replies, requests
from warmrun_api.models import (
    CallRecord,
    Function,
    HistoryEntry,
    InvokeResult,
    LogLine,
    Run,
    Schedule,
)
from warmrun_api.resources import RUN
from warmrun_api.served import Object, Writable


class Client:
    """With no arguments, it finds its server as `krt` does. Threads may share it.

    A name means a Function, or else a Run; `run/NAME` means the Run. Every failure is a
    `WarmrunError`.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | Callable[[], str] | None = None,
        ca_file: Location | None = None,
        context: str | None = None,
        namespace: str | None = None,
    ) -> None:
        self.destination = discover(
            url=url, token=token, ca_file=ca_file, context=context, namespace=namespace
        )
        self.server = self.destination.server
        self.namespace = self.destination.namespace
        self.api = generated.Client(self.server)
        self.objects = Objects(self.api, self.namespace)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.api.close()
        self.destination.close()

    def deploy(
        self,
        name: str,
        path: Location,
        *,
        timeout: float | None = None,
        progress: Progress | None = None,
        **options: Unpack[DeployOptions],
    ) -> Function:
        """Serves a file, folder or Git URL. Returns once it is ready, or raises `DeployFailed`."""
        rollout = Deployment.of(name, path, **options).start(self.objects, progress)
        return rollout.wait(timeout, progress)

    def history(self, name: str) -> list[HistoryEntry]:
        """A Function's kept revisions, the newest first: when, what changed, and which serve."""
        return releases.history(self.objects, name)

    def rollback(
        self,
        name: str,
        to: str | None = None,
        *,
        wait: bool = True,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> Function:
        """Goes back to that revision, or else to the last other one that served."""
        old, new = releases.roll_back(self.objects, name, to, progress)
        return releases.rolled_out(self.objects, old, new, timeout, progress) if wait else new

    def promote(
        self,
        name: str,
        *,
        wait: bool = True,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> Function:
        """Gives every call to the revision that was deployed with `canary`."""
        old, new = releases.promote(self.objects, name)
        return releases.rolled_out(self.objects, old, new, timeout, progress) if wait else new

    def invoke(self, name: str, event: Any = None, **options: Unpack[CallOptions]) -> Any:
        """What the handler returned, or a list of what it yielded."""
        return self.call(name, event, **options).output

    def call(self, name: str, event: Any = None, **options: Unpack[CallOptions]) -> InvokeResult:
        """Like `invoke`, with the call's ID, logs and outputs."""
        reply = calls.call(self.api.session, self.namespace, name, event, **options)
        return InvokeResult.model_validate(replies.call_result(reply))

    def stream(
        self, name: str, event: Any = None, **options: Unpack[CallOptions]
    ) -> Generator[Any, None, None]:
        """A generator's items as they come. Closing it stops the generator."""
        with closing(calls.call(self.api.session, self.namespace, name, event, **options)) as reply:
            for document in reply:
                yield from replies.call_items(document)

    def map(
        self,
        name: str,
        inputs: Iterable[Any],
        *,
        concurrency: int = limits.CLIENT_MAP_CONCURRENCY,
        ordered: bool = True,
        return_exceptions: bool = False,
        with_inputs: bool = False,
        **options: Unpack[MapOptions],
    ) -> Generator[Any, None, None]:
        """The output for each input, or `(input, output)`. Inputs are read as they are needed.

        Closing it cancels the calls that are running.
        """
        from warmrun.sdk.mapping import Map  # It loads asyncio, which is slow to import.

        plan = Map(
            self.server, self.namespace, name, options, concurrency, ordered, return_exceptions
        )
        with closing(plan.over(inputs)) as items:
            for item in items:
                yield item.value(with_inputs)

    def spawn(self, name: str, event: Any = None, **options: Unpack[SpawnOptions]) -> SpawnedCall:
        """Starts a call that goes on without this program. Returns once that is on disk."""
        steps = spawning.spawn(self.server, self.namespace, name, event, **options)
        session = self.api.session
        return SpawnedCall(session, self.namespace, spawning.carry_out(steps, session))

    def spawned(self, name: str, call_id: str) -> SpawnedCall:
        """Finds a call again by its ID."""
        request = requests.get_call(self.namespace, spawning.function_name(name), call_id)
        return SpawnedCall(self.api.session, self.namespace, self.api.session.fetch(request))

    def replay(self, name: str, call_id: str, *, idempotency_key: str | None = None) -> SpawnedCall:
        """Spawns a new call with the input of one that has ended."""
        steps = spawning.replay(self.server, self.namespace, name, call_id, idempotency_key)
        session = self.api.session
        return SpawnedCall(session, self.namespace, spawning.carry_out(steps, session))

    def calls(
        self, name: str, *, phases: str | Iterable[str] = ()
    ) -> Generator[CallRecord, None, None]:
        """A Function's call records, the newest first, without their inputs and outputs."""
        return spawning.records(self.api.session, self.namespace, name, phases)

    def tools(self, name: str | None = None, *, format: ToolFormat = "mcp") -> list[dict[str, Any]]:
        """The definitions of a Function's tools, in the form that a model's API takes.

        With no name: those of every Function that you may call. Each is then named
        `FUNCTION_TOOL`, which `invoke` takes as it is.
        """
        return definitions(self.api.session, self.namespace, name, format)

    def run(
        self,
        path: Location,
        args: Sequence[str] = (),
        *,
        on_line: Callable[[LogLine], None] | None = None,
        progress: Progress | None = None,
        **options: Unpack[TaskOptions],
    ) -> TaskResult:
        """Runs a task to its end. What it prints goes to `on_line`, or else into the result."""
        if isinstance(args, str):
            raise InvalidRequest(f"args must be a list of strings, such as [{args!r}]")
        lines: list[LogLine] = []
        warnings = Warnings(progress)
        run = tasks.start(self.objects, path, args, warnings, **options)
        result = tasks.follow(self.objects, run, on_line or lines.append, progress, warnings)
        stdout, stderr = (
            "".join(f"{line.message}\n" for line in lines if line.stream == stream)
            for stream in ("stdout", "stderr")
        )
        return replace(result, stdout=stdout, stderr=stderr)

    def apply(self, path: Location) -> list[Applied]:
        """Creates or updates the objects, Secrets and ConfigMaps of a YAML or JSON file."""
        return [manifest.apply(self.objects) for manifest in read_manifests(path)]

    def get(self, name: str) -> Object:
        return self.objects.get(name)

    def logs(
        self,
        name: str,
        *,
        follow: bool = False,
        invocation_id: str | None = None,
        tail: int | None = None,
    ) -> Generator[LogLine, None, None]:
        """What a Function or a Run printed. `FUNCTION_TOOL` means the tool's whole Function."""
        found = self.objects.workload(calls.split_tool(name)[0])
        read = self.api.read_run_logs if isinstance(found, Run) else self.api.read_function_logs
        name = found.metadata.name
        return read(self.namespace, name, follow=follow, invocation_id=invocation_id, tail=tail)

    def wait(
        self, name: str, state: str | None = None, *, timeout: float | None = None
    ) -> Writable:
        """Waits for a phase or condition. By default: rolled out, Ready, or a task's success."""
        found = self.objects.writable(name)
        return waiting.wait_until(self.objects, found, waiting.goal(found, state), timeout)

    def cancel(self, name: str, *, wait: bool = True) -> Run:
        """Ends a Run, and keeps the object."""
        reference = Reference.parse(name)
        try:
            if RUN not in reference.kinds:
                raise reference.not_found(self.namespace)
            run = self.api.patch_run(
                self.namespace, reference.name, {"spec": {"cancelRequested": True}}
            )
        except NotFound:
            kind = self.get(name).kind
            raise InvalidRequest(f"{name} is a {kind}: it can be deleted, not cancelled") from None
        return waiting.wait_until(self.objects, run, waiting.has_ended, None) if wait else run

    def trigger(self, schedule: str) -> str:
        """Spawns a Schedule's call now, even if it is suspended. Returns the call's ID."""
        return schedules.trigger(self.objects, schedule)

    def suspend(self, schedule: str) -> Schedule:
        """Has a Schedule leave out its ticks. Its calls go on."""
        return schedules.suspend(self.objects, schedule, True)

    def resume(self, schedule: str) -> Schedule:
        return schedules.suspend(self.objects, schedule, False)

    def delete(self, name: str, *, wait: bool = True) -> Writable:
        """Deletes the object, and the Secret that its env file became. Returns it as it was."""
        found = self.objects.writable(name)
        has_secret = isinstance(found, Function | Run) and uses_env_secret(self.objects, found)
        self.objects.delete(found)
        if has_secret:
            delete_env_secret(self.objects, found.metadata.name)
        if wait:
            waiting.wait_until_gone(self.objects, found, None)
        return found
