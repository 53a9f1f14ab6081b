# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The kinds that the gateway serves, and the client's method for each of their verbs."""

from collections.abc import Callable
from typing import Any, TypeAlias

from warmrun_api import models, resources
from warmrun_api.client import Client
from warmrun_api.core.resources import Lifecycle

Object: TypeAlias = (
    models.Run | models.Function | models.Revision | models.Runtime | models.Schedule
)
"""What can be read."""

Writable: TypeAlias = models.Run | models.Function | models.Schedule
"""What can also be created or deleted."""

METHODS: dict[resources.Kind, dict[str, Callable[..., Any]]] = {
    resources.RUN: {
        "create": Client.create_run,
        "list": Client.list_runs,
        "watch": Client.watch_runs,
        "get": Client.get_run,
        "patch": Client.patch_run,
        "delete": Client.delete_run,
    },
    resources.FUNCTION: {
        "create": Client.create_function,
        "list": Client.list_functions,
        "watch": Client.watch_functions,
        "get": Client.get_function,
        "patch": Client.patch_function,
        "delete": Client.delete_function,
    },
    resources.REVISION: {
        "list": Client.list_revisions,
        "watch": Client.watch_revisions,
        "get": Client.get_revision,
    },
    resources.RUNTIME: {
        "list": Client.list_runtimes,
        "get": Client.get_runtime,
    },
    resources.SCHEDULE: {
        "create": Client.create_schedule,
        "list": Client.list_schedules,
        "watch": Client.watch_schedules,
        "get": Client.get_schedule,
        "patch": Client.patch_schedule,
        "delete": Client.delete_schedule,
    },
}

LIFECYCLES: dict[resources.Kind, Lifecycle] = {
    resources.RUN: Lifecycle(
        "phase",
        ("Pending", "Scheduled", "Running", "Ready", "Succeeded", "Failed", "Timeout", "Cancelled"),
        ("Succeeded", "Failed", "Timeout", "Cancelled"),
        ("Completed", "Ready", "Running", "Scheduled"),
    ),
    resources.FUNCTION: Lifecycle("", (), (), ()),
    resources.REVISION: Lifecycle("", (), (), ()),
    resources.RUNTIME: Lifecycle("", (), (), ()),
    resources.SCHEDULE: Lifecycle(
        "state", ("Pending", "Active", "Suspended", "Invalid", "NoFunction"), (), ()
    ),
}
