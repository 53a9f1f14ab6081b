# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What the controller shares with the chart."""

from typing import Final

RUNTIMED_RULES: Final = [
    {
        "apiGroups": ["kruntimes.io"],
        "resources": ["runs"],
        "verbs": ["get", "list", "watch", "patch"],
    },
    {"apiGroups": ["kruntimes.io"], "resources": ["functions"], "verbs": ["list"]},
    {"apiGroups": ["kruntimes.io"], "resources": ["runtimes"], "verbs": ["get"]},
    {"apiGroups": ["kruntimes.io"], "resources": ["revisions"], "verbs": ["get"]},
    {
        "apiGroups": ["kruntimes.io"],
        "resources": ["runs/status", "functions/status"],
        "verbs": ["patch"],
    },
    {
        "apiGroups": [""],
        "resources": ["configmaps"],
        "verbs": ["get"],
        "resourceNames": ["warmrun"],
    },
    {"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "list", "watch"]},
    {"apiGroups": [""], "resources": ["pods/status"], "verbs": ["patch"]},
    {"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get"]},
    {"apiGroups": [""], "resources": ["events"], "verbs": ["create"]},
]
"""The RBAC rules of every runtimed."""

SERVER_RESOURCES: Final = {
    "requests": {"cpu": "250m", "memory": "256Mi"},
    "limits": {"cpu": "2", "memory": "2Gi"},
}
"""The resources of a Runtime Server whose template states none."""
