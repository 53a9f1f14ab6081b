"""The Pod and the Service of a function."""

import hashlib
import json
from dataclasses import replace
from pathlib import PurePosixPath

from warmrun.evaluator.pods.bundle import wrapper_command
from warmrun.evaluator.pods.registry import Inspection
from warmrun.store.interface import Document
from warmrun_api import names
from warmrun_api.models import TemplateOverrides
from warmrun_api.ports import WRAPPER_GRPC
from warmrun_api.settings import EvaluatorSettings

_TOOLS = PurePosixPath("/wrapper-server-tools")
_NOBODY = 65534


def template(settings: EvaluatorSettings, overrides: TemplateOverrides) -> Document:
    """The spec of a Pod, but for the function's image and command."""
    confined = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    mount = {"name": _TOOLS.name, "mountPath": str(_TOOLS)}
    resources = json.loads(settings.pod_resources)
    copier = {
        "name": "copy-wrapper-server",
        "image": settings.wrapper_server_image,
        "imagePullPolicy": "IfNotPresent",
        "command": ["python", "-m", "warmrun.evaluator.pods.bundle", str(_TOOLS)],
        "volumeMounts": [mount],
    }
    function = {
        "name": "function",
        "ports": [{"name": "grpc", "containerPort": WRAPPER_GRPC}],
        "readinessProbe": {"grpc": {"port": WRAPPER_GRPC}, "periodSeconds": 5, "timeoutSeconds": 5},
        "volumeMounts": [mount | {"readOnly": True}],
    }
    common = {
        "resources": resources,
        "securityContext": confined,
        "terminationMessagePolicy": "FallbackToLogsOnError",
    }
    return {
        "restartPolicy": "Never",
        "enableServiceLinks": False,
        # The Pod's own first process then reaps what a function leaves behind.
        "shareProcessNamespace": True,
        "serviceAccountName": overrides.service_account_name or "default",
        "automountServiceAccountToken": bool(overrides.service_account_name),
        "imagePullSecrets": [{"name": name} for name in settings.pull_secrets],
        "securityContext": {
            "runAsNonRoot": True,
            **({"runAsUser": _NOBODY, "runAsGroup": _NOBODY} if settings.fixed_user else {}),
            "seccompProfile": {"type": "RuntimeDefault"},
            **(overrides.security_context or {}),
        },
        "volumes": [{"name": _TOOLS.name, "emptyDir": {}}],
        "initContainers": [copier | common | overrides.init_container.document()],
        "containers": [function | common | overrides.container.document()],
    }


def revision(spec: Document) -> str:
    return hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()[:16]


def pod(name: str, inspection: Inspection, spec: Document, owner: Document) -> Document:
    # The kubelet would expand $(NAME), which the image's own entrypoint does not expect.
    entrypoint = [word.replace("$", "$$") for word in inspection.command]
    command = [*wrapper_command(_TOOLS), str(WRAPPER_GRPC), *entrypoint]
    pinned = replace(inspection.image, tag="", digest=inspection.digest)
    function = spec["containers"][0] | {"image": str(pinned), "command": command}
    annotations = {
        names.FUNCTION_IMAGE_ANNOTATION: str(inspection.image),
        names.FUNCTION_TEMPLATE_ANNOTATION: revision(spec),
        "cluster-autoscaler.kubernetes.io/safe-to-evict": "true",
    }
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": _metadata(name, owner) | {"annotations": annotations},
        "spec": spec | {"containers": [function]},
    }


def service(pod: Document) -> Document:
    """It belongs to its Pod, and so goes with it."""
    name = pod["metadata"]["name"]
    return {
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": _metadata(name, pod),
        "spec": {
            "type": "ClusterIP",
            "selector": {names.FUNCTION_POD_LABEL: name},
            "ports": [{"name": "grpc", "port": WRAPPER_GRPC}],
            # The first call need not wait for the kubelet's probe.
            "publishNotReadyAddresses": True,
        },
    }


def _metadata(name: str, owner: Document) -> Document:
    reference = {key: owner[key] for key in ("apiVersion", "kind")}
    reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
    return {
        "name": name,
        "labels": {names.FUNCTION_POD_LABEL: name},
        "ownerReferences": [reference],
    }
