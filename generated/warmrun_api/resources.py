# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The kinds of object that warmrun stores."""

from warmrun_api.core.resources import Kind as Kind

RUN = Kind("Run", "kruntimes.io/v1alpha1", "runs", ("rn",))
FUNCTION = Kind("Function", "kruntimes.io/v1alpha1", "functions", ("fn",))
REVISION = Kind("Revision", "kruntimes.io/v1alpha1", "revisions")
RUNTIME = Kind("Runtime", "kruntimes.io/v1alpha1", "runtimes", ("rt",))
SCHEDULE = Kind("Schedule", "kruntimes.io/v1alpha1", "schedules")
FUNCTION_CONFIG = Kind("FunctionConfig", "config.porch.kpt.dev/v1alpha1", "functionconfigs")

RESOURCES = {
    kind.name: kind for kind in (RUN, FUNCTION, REVISION, RUNTIME, SCHEDULE, FUNCTION_CONFIG)
}

SERVED = (
    RUN,
    FUNCTION,
    REVISION,
    RUNTIME,
    SCHEDULE,
)
"""Those that have routes."""

COLUMNS: dict[Kind, dict[str, str]] = {
    RUN: {"Phase": "status.phase", "Mode": "spec.mode", "Runtime": "spec.runtime"},
    FUNCTION: {
        "Ready": "status.readyReplicas/spec.replicas",
        "State": "status.conditions[Updated].reason",
        "Runtime": "spec.runtime",
    },
    REVISION: {
        "Function": "spec.function",
        "Deployed": "status.deployTime",
        "Served": "status.served",
    },
    RUNTIME: {
        "Ready": "status.readyReplicas/status.wantedReplicas",
        "Used": "status.used.runs",
        "Free": "status.free.runs",
    },
    SCHEDULE: {
        "Function": "spec.function",
        "State": "status.state",
        "Rule": "status.rule",
        "Next": "status.nextTime",
        "Last Result": "status.lastResult",
    },
}
"""The columns of `krt get`: a path for each title."""
