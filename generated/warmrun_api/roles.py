# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The rights that the controller grants, as RBAC rules."""

from typing import Final

RUNTIMED: Final = [
    {
        "apiGroups": ["kruntimes.io"],
        "resources": ["runs"],
        "verbs": ["get", "list", "watch", "patch"],
    },
    {"apiGroups": ["kruntimes.io"], "resources": ["runs/status"], "verbs": ["patch"]},
    {"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "list", "watch"]},
    {"apiGroups": [""], "resources": ["pods/status"], "verbs": ["patch"]},
    {"apiGroups": [""], "resources": ["events"], "verbs": ["create"]},
]
