"""A Runtime's Pods, as far as scheduling and routing need them."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from warmrun.common.capacity import Amounts
from warmrun.contracts.features import Features
from warmrun.formats.quantities import amount
from warmrun.store.interface import Document
from warmrun_api import names
from warmrun_api.limits import DEFAULT_RUNS_PER_POD

_FEATURES = "Features:"
# The reasons for which a container waits when nothing is wrong.
_STARTING = ("ContainerCreating", "PodInitializing")


def heartbeat_condition(features: Features) -> Document:
    """The features travel with the heartbeat, so they are always those of the running programs."""
    return {
        "type": names.HEARTBEAT_CONDITION,
        "status": "True",
        "reason": "Heartbeat",
        "message": " ".join([_FEATURES, *sorted(features)]),
    }


def pod_labels(runtime: str) -> dict[str, str]:
    return {names.RUNTIME_LABEL: runtime, names.APP_LABEL: names.APP_PREFIX + runtime}


@dataclass(frozen=True)
class RuntimePod:
    namespace: str
    name: str
    uid: str
    runtime: str
    address: str
    capacity: Amounts
    ready: bool
    deleting: bool
    # Only ever compared with an earlier one, since clocks differ. Empty before the first.
    heartbeat: str
    features: Features = frozenset()
    node: str = ""
    single_use: bool = False
    # The UID of the Run that a single-use Pod was given to.
    used_by: str = ""
    # The digest of its template, and its `PodRole`.
    template: str = ""
    role: str | None = None
    # Who made it: a Runtime's controller, or an earlier release's Deployment.
    runtime_uid: str = ""
    from_deployment: bool = False
    created: datetime | None = None
    # Whether its containers have stopped for good, and why it cannot start or keep running.
    ended: bool = False
    trouble: str = ""

    @classmethod
    def parse(cls, document: Document) -> Self | None:
        """None for a Pod that belongs to no Runtime."""
        meta, status = document["metadata"], document.get("status", {})
        labels = meta.get("labels", {})
        runtime = labels.get(names.RUNTIME_LABEL, "")
        if not pod_labels(runtime).items() <= labels.items():
            return None
        true = {c["type"]: c for c in status.get("conditions", ()) if c["status"] == "True"}
        beat = true.get(names.HEARTBEAT_CONDITION, {})
        owners = {owner["kind"]: owner for owner in meta.get("ownerReferences", ())}
        created = meta.get("creationTimestamp")
        return cls(
            namespace=meta["namespace"],
            name=meta["name"],
            uid=meta["uid"],
            runtime=runtime,
            address=status.get("podIP", ""),
            capacity=capacity_of(meta.get("annotations", {})),
            ready="Ready" in true and names.HEARTBEAT_CONDITION in true,
            deleting="deletionTimestamp" in meta,
            heartbeat=beat.get("lastProbeTime") or "",
            features=frozenset(beat.get("message", "").removeprefix(_FEATURES).split()),
            node=document.get("spec", {}).get("nodeName", ""),
            single_use=names.SINGLE_USE_LABEL in labels,
            used_by=labels.get(names.USED_BY_LABEL, ""),
            template=labels.get(names.POD_TEMPLATE_LABEL, ""),
            role=labels.get(names.POD_ROLE_LABEL),
            runtime_uid=owners.get("Runtime", {}).get("uid", ""),
            from_deployment="ReplicaSet" in owners,
            created=datetime.fromisoformat(created) if created else None,
            ended=status.get("phase") in ("Failed", "Succeeded"),
            trouble=_trouble(status),
        )


def _trouble(status: Document) -> str:
    """In Kubernetes' words."""
    containers = (*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ()))
    conditions = status.get("conditions", ())
    causes = [
        status,
        *(c for c in conditions if (c["type"], c["status"]) == ("PodScheduled", "False")),
        *(container.get("state", {}).get("waiting", {}) for container in containers),
    ]
    cause = next((c for c in causes if c.get("reason") and c["reason"] not in _STARTING), {})
    return ": ".join(cause[part] for part in ("reason", "message") if cause.get(part))


def capacity_of(annotations: dict[str, str]) -> Amounts:
    capacity: dict[str, int] = {names.RUNS_RESOURCE: DEFAULT_RUNS_PER_POD}
    for key, quantity in annotations.items():
        if key.startswith(names.CAPACITY_ANNOTATION_PREFIX):
            with suppress(ValueError):
                capacity[key.removeprefix(names.CAPACITY_ANNOTATION_PREFIX)] = amount(quantity)
    return capacity
