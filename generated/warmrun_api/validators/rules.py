# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What must hold across the fields of each type. The CRDs say the same in CEL."""

from warmrun_api.core.rules import Rule, at, count, has

RULES: dict[str, list[Rule]] = {
    "Source": [
        Rule(
            "at most one of inline, archive and repoURL must be set",
            lambda new, old: count(new, "inline", "archive", "repoURL") <= 1,
        ),
        Rule(
            "repoURL must be set with commitSHA",
            lambda new, old: not has(new, "commitSHA") or has(new, "repoURL"),
        ),
        Rule(
            "inline must be set with inlinePath",
            lambda new, old: not has(new, "inlinePath") or has(new, "inline"),
        ),
    ],
    "EnvVar": [
        Rule(
            "at most one of value and valueFrom must be set",
            lambda new, old: count(new, "value", "valueFrom") <= 1,
        ),
    ],
    "EnvVarSource": [
        Rule(
            "fieldRef is not supported (fields of the Pod)",
            lambda new, old: not has(new, "fieldRef"),
        ),
        Rule(
            "resourceFieldRef is not supported (resources of the container)",
            lambda new, old: not has(new, "resourceFieldRef"),
        ),
        Rule(
            "exactly one of secretKeyRef and configMapKeyRef must be set",
            lambda new, old: count(new, "secretKeyRef", "configMapKeyRef") == 1,
        ),
    ],
    "Pool": [
        Rule(
            "minWorkers must not be above maxWorkers",
            lambda new, old: (
                count(new, "minWorkers", "maxWorkers") < 2
                or at(new, "minWorkers") <= at(new, "maxWorkers")
            ),
        ),
    ],
    "RunSpec": [
        Rule("affinity is not supported (run affinity)", lambda new, old: not has(new, "affinity")),
        Rule(
            "workspace is not supported (persistent workspaces)",
            lambda new, old: not has(new, "workspace"),
        ),
        Rule(
            "artifactInputs is not supported (artifact stores)",
            lambda new, old: not has(new, "artifactInputs"),
        ),
        Rule(
            "runtime cannot be changed",
            lambda new, old: at(new, "runtime") == at(old, "runtime"),
            on_update=True,
        ),
        Rule(
            "mode cannot be changed",
            lambda new, old: at(new, "mode") == at(old, "mode"),
            on_update=True,
        ),
        Rule(
            "source cannot be changed",
            lambda new, old: at(new, "source") == at(old, "source"),
            on_update=True,
        ),
        Rule(
            "env cannot be changed",
            lambda new, old: at(new, "env") == at(old, "env"),
            on_update=True,
        ),
        Rule(
            "timeout cannot be changed",
            lambda new, old: at(new, "timeout") == at(old, "timeout"),
            on_update=True,
        ),
        Rule(
            "retryPolicy cannot be changed",
            lambda new, old: at(new, "retryPolicy") == at(old, "retryPolicy"),
            on_update=True,
        ),
        Rule(
            "resources cannot be changed",
            lambda new, old: at(new, "resources") == at(old, "resources"),
            on_update=True,
        ),
        Rule(
            "sourceRevision cannot be changed",
            lambda new, old: at(new, "sourceRevision") == at(old, "sourceRevision"),
            on_update=True,
        ),
        Rule(
            "mode.function must be set with sourceRevision",
            lambda new, old: not has(new, "sourceRevision") or has(new, "mode.function"),
        ),
        Rule(
            "cancelRequested cannot go back to false",
            lambda new, old: not at(old, "cancelRequested") or at(new, "cancelRequested"),
            on_update=True,
        ),
        Rule(
            "source.inlinePath must be set with source.inline and mode.function",
            lambda new, old: (
                not has(new, "source.inline")
                or not has(new, "mode.function")
                or has(new, "source.inlinePath")
            ),
        ),
        Rule(
            "mode.function must be set with source.inlinePath",
            lambda new, old: not has(new, "source.inlinePath") or has(new, "mode.function"),
        ),
        Rule(
            "mode.function must be set with pool",
            lambda new, old: not has(new, "pool") or has(new, "mode.function"),
        ),
        Rule(
            "mode.function must be set with resources.limits",
            lambda new, old: not has(new, "resources.limits") or has(new, "mode.function"),
        ),
    ],
    "RunMode": [
        Rule("session is not supported (session mode)", lambda new, old: not has(new, "session")),
        Rule(
            "exactly one of task and function must be set",
            lambda new, old: count(new, "task", "function") == 1,
        ),
    ],
    "FunctionSpec": [
        Rule(
            "source.inlinePath must be set with source.inline",
            lambda new, old: not has(new, "source.inline") or has(new, "source.inlinePath"),
        ),
        Rule(
            "interface must be set with public",
            lambda new, old: not has(new, "public") or has(new, "interface"),
        ),
    ],
    "FunctionScaling": [
        Rule(
            "minReplicas must not be above maxReplicas",
            lambda new, old: (
                count(new, "minReplicas", "maxReplicas") < 2
                or at(new, "minReplicas") <= at(new, "maxReplicas")
            ),
        ),
    ],
    "RevisionSpec": [
        Rule(
            "function cannot be changed",
            lambda new, old: at(new, "function") == at(old, "function"),
            on_update=True,
        ),
        Rule(
            "revision cannot be changed",
            lambda new, old: at(new, "revision") == at(old, "revision"),
            on_update=True,
        ),
        Rule(
            "restart cannot be changed",
            lambda new, old: at(new, "restart") == at(old, "restart"),
            on_update=True,
        ),
        Rule(
            "runtime cannot be changed",
            lambda new, old: at(new, "runtime") == at(old, "runtime"),
            on_update=True,
        ),
        Rule(
            "source cannot be changed",
            lambda new, old: at(new, "source") == at(old, "source"),
            on_update=True,
        ),
        Rule(
            "handler cannot be changed",
            lambda new, old: at(new, "handler") == at(old, "handler"),
            on_update=True,
        ),
        Rule(
            "interface cannot be changed",
            lambda new, old: at(new, "interface") == at(old, "interface"),
            on_update=True,
        ),
        Rule(
            "preload cannot be changed",
            lambda new, old: at(new, "preload") == at(old, "preload"),
            on_update=True,
        ),
        Rule(
            "sharedCache cannot be changed",
            lambda new, old: at(new, "sharedCache") == at(old, "sharedCache"),
            on_update=True,
        ),
        Rule(
            "resources cannot be changed",
            lambda new, old: at(new, "resources") == at(old, "resources"),
            on_update=True,
        ),
        Rule(
            "env cannot be changed",
            lambda new, old: at(new, "env") == at(old, "env"),
            on_update=True,
        ),
    ],
    "RuntimeSpec": [
        Rule(
            "artifactStore is not supported (artifact stores)",
            lambda new, old: not has(new, "artifactStore"),
        ),
    ],
    "RuntimeScaling": [
        Rule(
            "minReplicas must not be above maxReplicas",
            lambda new, old: (
                count(new, "minReplicas", "maxReplicas") < 2
                or at(new, "minReplicas") <= at(new, "maxReplicas")
            ),
        ),
    ],
    "PodSpec": [
        Rule(
            "ephemeralContainers is not supported (ephemeral containers)",
            lambda new, old: not has(new, "ephemeralContainers"),
        ),
        Rule(
            "the first of containers must be named runtime",
            lambda new, old: at(new, "containers")[0]["name"] == "runtime",
        ),
    ],
    "FunctionConfigSpec": [
        Rule(
            "at least one of goExecutor, binaryExecutor and podExecutor must be set",
            lambda new, old: count(new, "goExecutor", "binaryExecutor", "podExecutor") >= 1,
        ),
    ],
}
