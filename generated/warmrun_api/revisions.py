# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What each field of a Function's spec means for its Runs."""

from typing import Any

from warmrun_api.core.revisions import RunField

REVISION_FIELDS: dict[str, Any] = {
    "runtime": None,
    "source": None,
    "handler": None,
    "interface": None,
    "preload": False,
    "sharedCache": False,
    "resources": None,
    "env": [],
}
"""The fields that make a revision, each with what it counts as when it is unset."""

RUN_FIELDS = [
    RunField("runtime", "runtime"),
    RunField("source", "source"),
    RunField("handler", "mode.function.handler"),
    RunField("interface", "mode.function.interface"),
    RunField("preload", "mode.function.preload"),
    RunField("sharedCache", "mode.function.sharedCache"),
    RunField("resources", "resources"),
    RunField("public", "public", live=True),
    RunField("env", "env"),
    RunField("pool", "pool", unset={}, live=True),
]
