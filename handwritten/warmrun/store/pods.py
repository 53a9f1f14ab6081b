"""A Runtime's Pods, as far as scheduling and routing need them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from warmrun.common.capacity import Amounts
from warmrun.contracts.features import Features
from warmrun.formats.quantities import amount
from warmrun.store.interface import Document
from warmrun_api import names
from warmrun_api.limits import DEFAULT_RUNS_PER_POD

_FEATURES = "Features:"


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
        return cls(
            namespace=meta["namespace"],
            name=meta["name"],
            uid=meta["uid"],
            runtime=runtime,
            address=status.get("podIP", ""),
            capacity=_capacity(meta.get("annotations", {})),
            ready="Ready" in true and names.HEARTBEAT_CONDITION in true,
            deleting="deletionTimestamp" in meta,
            heartbeat=beat.get("lastProbeTime") or "",
            features=frozenset(beat.get("message", "").removeprefix(_FEATURES).split()),
            node=document.get("spec", {}).get("nodeName", ""),
            single_use=names.SINGLE_USE_LABEL in labels,
            used_by=labels.get(names.USED_BY_LABEL, ""),
        )


def _capacity(annotations: dict[str, str]) -> Amounts:
    capacity: dict[str, int] = {names.RUNS_RESOURCE: DEFAULT_RUNS_PER_POD}
    for key, quantity in annotations.items():
        if key.startswith(names.CAPACITY_ANNOTATION_PREFIX):
            with suppress(ValueError):
                capacity[key.removeprefix(names.CAPACITY_ANNOTATION_PREFIX)] = amount(quantity)
    return capacity
