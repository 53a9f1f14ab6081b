"""The labels and owners of what the controller makes."""

from warmrun.store.interface import Document
from warmrun.store.pods import pod_labels
from warmrun_api import names
from warmrun_api.models import ObjectMeta
from warmrun_api.resources import Kind


def component_labels(component: str) -> dict[str, str]:
    return {names.PART_OF_LABEL: "warmrun", names.COMPONENT_LABEL: component}


def runtime_labels(runtime: str) -> dict[str, str]:
    return component_labels("runtimed") | pod_labels(runtime)


def part_name(runtime: str) -> str:
    return names.RUNTIME_PREFIX + runtime


def identity_secret_name(runtime: str) -> str:
    return f"warmrun-identity-{runtime}"


def owner(kind: Kind, metadata: ObjectMeta) -> Document:
    return {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "name": metadata.name,
        "uid": metadata.uid,
    }
