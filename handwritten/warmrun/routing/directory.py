"""What the gateway knows of Runs and Functions: only the fields that route a call."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from warmrun.common.scaling import Bounds
from warmrun.contracts.invoker import Target
from warmrun.formats.durations import seconds
from warmrun.store.informer import Informer, Key, key_of
from warmrun.store.interface import Document, Store
from warmrun_api.machines.run import TERMINAL
from warmrun_api.models import FunctionReason, FunctionScaling, RunPhase
from warmrun_api.names import FUNCTION_LABEL, REVISION_LABEL
from warmrun_api.resources import FUNCTION, RUN
from warmrun_api.settings import PoolSettings

Found = TypeVar("Found")

# A caller can learn of a change a moment before this gateway's watch does.
_LAG_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class RunEntry:
    target: Target
    function: str
    revision: str
    phase: str
    is_task: bool
    ending: bool
    has_been_ready: bool
    backing_off: bool
    # The calls that it runs at once, or 0 if that is not known.
    concurrency: int = 0

    @classmethod
    def of(cls, run: Document) -> "RunEntry":
        metadata, spec, status = run["metadata"], run["spec"], run.get("status", {})
        return cls(
            Target(
                namespace=metadata["namespace"],
                runtime=spec["runtime"],
                name=metadata["name"],
                uid=metadata["uid"],
                attempt=status.get("attempt", 1),
                pod_uid=status.get("assignedPodUID", ""),
            ),
            function=metadata.get("labels", {}).get(FUNCTION_LABEL, ""),
            revision=metadata.get("labels", {}).get(REVISION_LABEL, ""),
            phase=status.get("phase") or RunPhase.PENDING,
            is_task="task" in spec["mode"],
            ending="deletionTimestamp" in metadata or spec.get("cancelRequested", False),
            has_been_ready="endpoint" in status,
            backing_off="retryTime" in status,
            concurrency=status.get("concurrency", 0),
        )

    @property
    def ready(self) -> bool:
        return self.phase == RunPhase.READY and not self.ending

    @property
    def loading(self) -> bool:
        """Its owner refuses calls, but loads it sooner for having been sent one."""
        return self.phase == RunPhase.RUNNING and not (self.ending or self.backing_off)

    @property
    def reloading(self) -> bool:
        return self.loading and self.has_been_ready

    @property
    def over(self) -> bool:
        return self.phase in TERMINAL


class QueueLimits(NamedTuple):
    """How calls wait for the replicas of a Function that scales."""

    max_replicas: int
    size: float
    timeout: float

    @classmethod
    def of(cls, spec: Document) -> "QueueLimits":
        most = Bounds.of(FunctionScaling.model_validate(spec["scaling"])).most
        pool = spec.get("pool", {})
        stated = pool.get("queueTimeout")
        timeout = seconds(stated) if stated else PoolSettings().queue_timeout_ms / 1000
        return cls(most, most * pool.get("maxQueueSize", math.inf), timeout)


@dataclass(frozen=True, slots=True)
class FunctionEntry:
    """Runs are given by UID."""

    runs: tuple[str, ...]
    serving: tuple[str, ...]
    # The Runs of a canary, which are not among `serving`, and their share of the calls.
    canary: tuple[str, ...]
    canary_percent: int
    canary_revision: str | None
    # Why no Run is about to serve, or empty if one may be worth waiting for.
    obstacle: str
    # Whether it has ever been Ready, and the JSON of the tools that it had when it last was.
    loaded: bool
    tools: str
    public: bool
    uid: str
    attempts: int
    keep_inputs: bool
    key: Key
    # None unless it scales.
    queue: QueueLimits | None
    # Whether the controller needs to know its traffic.
    reported: bool

    @classmethod
    def of(cls, function: Document) -> "FunctionEntry":
        status = function.get("status", {})
        runs = status.get("runs", ())
        canary = status["revision"] if "canary" in status else None
        serving = [run for run in runs if run["serving"]]
        return cls(
            runs=tuple(run["uid"] for run in runs),
            serving=tuple(run["uid"] for run in serving if run["revision"] != canary),
            canary=tuple(run["uid"] for run in serving if run["revision"] == canary),
            canary_percent=status["canary"]["percent"] if canary else 0,
            canary_revision=canary,
            obstacle=_obstacle(function),
            loaded=bool(status.get("readyRevision")),
            tools=status.get("toolsJson", ""),
            public=function["spec"].get("public", False),
            uid=function["metadata"]["uid"],
            attempts=function["spec"].get("attempts", 1),
            keep_inputs=function["spec"].get("keepInputs", False),
            key=key_of(function),
            queue=QueueLimits.of(function["spec"]) if "scaling" in function["spec"] else None,
            reported="scaling" in function["spec"] or "canary" in status,
        )


def _obstacle(function: Document) -> str:
    if function["spec"].get("replicas") == 0:
        return "its `replicas` is 0"
    status = function.get("status", {})
    if status.get("observedGeneration") != function["metadata"].get("generation"):
        return ""
    conditions = {condition["reason"]: condition for condition in status.get("conditions", ())}
    failed = conditions.get(FunctionReason.REVISION_FAILED)
    if failed and all(run["phase"] in TERMINAL for run in status.get("runs", ())):
        return f"its revision failed: {failed.get('message', '')}"
    # A Function that has served before is probably moving between Pods.
    unplaced = conditions.get(FunctionReason.UNSCHEDULABLE)
    if unplaced and not status.get("readyRevision"):
        return f"it has no Pod: {unplaced.get('message', '')}"
    return ""


class Directory:
    def __init__(self, store: Store) -> None:
        self.runs = Informer(store, RUN, RunEntry.of)
        self.functions = Informer(store, FUNCTION, FunctionEntry.of)
        self._runs_by_uid: dict[tuple[str, str], RunEntry] = {}
        self._serving: dict[tuple[str, tuple[str, ...]], list[RunEntry]] = {}
        self._changed = asyncio.Event()
        self.runs.subscribe(self._index)
        self.runs.subscribe(self._announce)
        self.functions.subscribe(self._announce)

    @property
    def synced(self) -> bool:
        return self.runs.synced.is_set() and self.functions.synced.is_set()

    def run(self, namespace: str, uid: str) -> RunEntry | None:
        return self._runs_by_uid.get((namespace, uid))

    def function(self, namespace: str, name: str) -> FunctionEntry | None:
        return self.functions.items.get((namespace, name))

    def has_reported(self, namespace: str) -> bool:
        return any(f.reported and f.key[0] == namespace for f in self.functions.items.values())

    def serving(self, namespace: str, function: FunctionEntry) -> list[RunEntry]:
        """Worked out once between two changes."""
        key = namespace, function.serving
        if key not in self._serving:
            runs = (self.run(namespace, uid) for uid in function.serving)
            self._serving[key] = [run for run in runs if run and run.ready]
        return self._serving[key]

    def canary(self, namespace: str, function: FunctionEntry) -> list[RunEntry]:
        runs = (self.run(namespace, uid) for uid in function.canary)
        return [run for run in runs if run and run.ready]

    def loading(self, namespace: str, function: FunctionEntry) -> list[RunEntry]:
        """Also a Run that is Ready before its Function's status says so. Never a canary's."""
        runs = (self.run(namespace, uid) for uid in function.runs)
        stable = (run for run in runs if run and run.revision != function.canary_revision)
        return [run for run in stable if run.loading or run.ready]

    async def change(self, seconds: float | None = None) -> None:
        """Waits until a Run or a Function changes, or for that long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    async def catch_up(self, find: Callable[[], Found]) -> Found:
        """Gives the watch a moment to bring what `find` looks for."""
        if found := find():
            return found
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAG_SECONDS):
                while not find():
                    await self._changed.wait()
        return find()

    def _index(self, old: RunEntry | None, new: RunEntry | None) -> None:
        if old is not None:
            del self._runs_by_uid[old.target.namespace, old.target.uid]
        if new is not None:
            self._runs_by_uid[new.target.namespace, new.target.uid] = new

    def _announce(self, old: object, new: object) -> None:
        if old != new:
            self._serving.clear()
            self._changed.set()
            self._changed = asyncio.Event()
