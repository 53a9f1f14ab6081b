"""A Runtime's Pod template: the user's, with runtimed beside the Runtime Server."""

import json

from warmrun.control.runtimes.metadata import identity_secret_name, part_name, runtime_labels
from warmrun.store.interface import Document
from warmrun.store.kubernetes.api import ACCOUNT_FOLDER
from warmrun_api import chart, limits, names, ports
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import HostCapability, Runtime
from warmrun_api.settings import ControllerSettings, HostSettings, PodSettings, RuntimePodSettings

_USER = 65532
_FIXED_USER = {"runAsUser": _USER, "runAsGroup": _USER, "fsGroup": _USER}
_POD_SECURITY = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
_DAEMON_PORTS = {
    "grpc": ports.RUNTIMED_GRPC,
    "calls": ports.RUNTIMED_CALLS,
    "status": ports.RUNTIMED_STATUS,
}
_CONTAINER_SECURITY = {
    "allowPrivilegeEscalation": False,
    "readOnlyRootFilesystem": True,
    "capabilities": {"drop": ["ALL"]},
}
# What Kubernetes would mount into every container, if we let it.
_ACCOUNT_FILES = [
    {"serviceAccountToken": {"path": "token"}},
    {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
]


def pod_template(runtime: Runtime, settings: ControllerSettings) -> Document:
    name, template = runtime.metadata.name, runtime.spec.template.document()
    metadata, given = _mapping(template, "metadata"), template["spec"]
    server, *others = given["containers"]
    environment = _environment(runtime, settings)
    capacity = {names.RUNS_RESOURCE: limits.DEFAULT_RUNS_PER_POD} | runtime.spec.capacity.resources
    offers = {names.CAPACITY_ANNOTATION_PREFIX + key: str(capacity[key]) for key in capacity}
    defaults = {
        "serviceAccountName": part_name(name),
        "terminationGracePeriodSeconds": limits.POD_GRACE_SECONDS,
        "enableServiceLinks": False,
        "topologySpreadConstraints": [_spread_over_nodes(name)],
        "imagePullSecrets": [{"name": secret} for secret in settings.pull_secrets],
    }
    security = _POD_SECURITY | (_FIXED_USER if settings.fixed_user else {})
    return {
        "metadata": {
            "labels": _mapping(metadata, "labels") | runtime_labels(name),
            "annotations": _mapping(metadata, "annotations") | offers,
        },
        "spec": {
            **defaults,
            **given,
            "automountServiceAccountToken": False,
            "securityContext": security | _mapping(given, "securityContext"),
            "containers": [
                _server(runtime, server, environment),
                _daemon(runtime, settings, environment),
                *others,
            ],
            "volumes": [*_entries(given, "volumes"), *_volumes(runtime)],
        },
    }


def _spread_over_nodes(runtime: str) -> Document:
    """Zones are left out, since Kubernetes would not spread at all over nodes that name none."""
    return {
        "maxSkew": 1,
        "topologyKey": "kubernetes.io/hostname",
        "whenUnsatisfiable": "ScheduleAnyway",
        "labelSelector": {"matchLabels": {names.RUNTIME_LABEL: runtime}},
        # During a roll, the Pods that are about to go must not count.
        "matchLabelKeys": [names.POD_TEMPLATE_LABEL],
    }


def _server(runtime: Runtime, given: Document, environment: list[Document]) -> Document:
    mounts = {"workspace": names.WORKSPACE_FOLDER, "warmrun-server-tmp": "/tmp"}
    if runtime.spec.builtin:
        mounts["warmrun-socket"] = names.SERVER_FOLDER
        defaults = {
            "args": ["server"],
            "ports": [{"name": "server-status", "containerPort": ports.SERVER_STATUS}],
            **_probes({"httpGet": {"path": "/healthz", "port": ports.SERVER_STATUS}}),
        }
    elif runtime.spec.port in _DAEMON_PORTS.values():
        raise InvalidRequest(f"spec.port: {runtime.spec.port} is runtimed's. Choose another.")
    else:
        defaults = _probes({"tcpSocket": {"port": runtime.spec.port}})
    ours = _mounts(mounts) + _mounts(_relay_folder(runtime), readOnly=True)
    own_mounts = _entries(given, "volumeMounts")
    taken = {mount.get("mountPath") for mount in own_mounts}
    # Whatever the server does on SIGTERM, it gets none while runtimed has calls in flight.
    outlive = {"preStop": {"httpGet": {"path": names.DRAINED_PATH, "port": ports.RUNTIMED_STATUS}}}
    return {
        "resources": chart.SERVER_RESOURCES,
        **defaults,
        **given,
        "lifecycle": outlive | _mapping(given, "lifecycle"),
        "securityContext": _CONTAINER_SECURITY | _mapping(given, "securityContext"),
        "env": _merged_by_name(_entries(given, "env"), environment),
        "volumeMounts": own_mounts + [m for m in ours if m["mountPath"] not in taken],
    }


def _daemon(
    runtime: Runtime, settings: ControllerSettings, environment: list[Document]
) -> Document:
    given = json.loads(settings.daemon_container)
    writable = {"workspace": names.WORKSPACE_FOLDER, "warmrun-daemon-tmp": "/tmp"}
    read_only = {
        "warmrun-socket": names.SERVER_FOLDER,
        "warmrun-identity": names.IDENTITY_FOLDER,
        "warmrun-account": str(ACCOUNT_FOLDER),
    }
    return {
        **given,
        "name": "runtimed",
        "image": runtime.spec.daemon_image or given["image"],
        "args": ["runtimed"],
        "ports": [{"name": name, "containerPort": port} for name, port in _DAEMON_PORTS.items()],
        **_probes({"httpGet": {"path": "/healthz", "port": "status"}}),
        "readinessProbe": {
            "httpGet": {"path": "/readyz", "port": "status"},
            "periodSeconds": 2,
            "timeoutSeconds": 5,
        },
        "securityContext": _CONTAINER_SECURITY,
        "env": _merged_by_name(_entries(given, "env"), environment),
        "volumeMounts": _mounts(writable | _relay_folder(runtime))
        + _mounts(read_only, readOnly=True),
    }


def _relay_folder(runtime: Runtime) -> dict[str, str]:
    """Holds runtimed's socket for handlers' calls. Without the grant, there is no such way out."""
    granted = runtime.spec.builtin and HostCapability.INVOKE in runtime.spec.host_capabilities
    return {"warmrun-relay": names.RELAY_FOLDER} if granted else {}


def _probes(check: Document) -> Document:
    # The short grace cuts off the preStop hook, which waits for a drain that is not coming.
    check = check | {"timeoutSeconds": 5, "terminationGracePeriodSeconds": 5}
    return {
        "startupProbe": check | {"periodSeconds": 1, "failureThreshold": 180},
        "livenessProbe": check | {"periodSeconds": 10, "failureThreshold": 6},
    }


def _environment(runtime: Runtime, settings: ControllerSettings) -> list[Document]:
    spec = runtime.spec
    served = RuntimePodSettings(
        runtime=runtime.metadata.name,
        builtin=spec.builtin,
        server_port=None if spec.builtin else spec.port,
        gateway_url=settings.gateway_url,
        export_logs=spec.export_logs,
    )
    values = served.to_env() | HostSettings(capabilities=tuple(spec.host_capabilities)).to_env()
    field_paths = PodSettings(
        name="metadata.name", namespace="metadata.namespace", uid="metadata.uid"
    )
    return [
        *({"name": name, "value": value} for name, value in values.items()),
        *(
            {"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}}
            for name, path in field_paths.to_env().items()
        ),
    ]


def _mapping(parent: Document, field: str) -> Document:
    """The CRD checks little of a template, and Kubernetes sees it only once we have merged it."""
    value = parent.get(field) or {}
    if not isinstance(value, dict):
        raise InvalidRequest(f"spec.template: {field} must be a mapping.")
    return value


def _entries(parent: Document, field: str) -> list[Document]:
    value = parent.get(field) or []
    if not (isinstance(value, list) and all(isinstance(entry, dict) for entry in value)):
        raise InvalidRequest(f"spec.template: {field} must be a list of mappings.")
    return value


def _merged_by_name(*lists: list[Document]) -> list[Document]:
    return list({entry.get("name"): entry for entries in lists for entry in entries}.values())


def _mounts(folders: dict[str, str], **options: bool) -> list[Document]:
    return [{"name": name, "mountPath": folder, **options} for name, folder in folders.items()]


def _volumes(runtime: Runtime) -> list[Document]:
    sources: dict[str, Document] = {
        "workspace": runtime.spec.workspace or {"emptyDir": {}},
        "warmrun-server-tmp": {"emptyDir": {}},
        "warmrun-daemon-tmp": {"emptyDir": {}},
        "warmrun-socket": {"emptyDir": {}},
        "warmrun-identity": {"secret": {"secretName": identity_secret_name(runtime.metadata.name)}},
        "warmrun-account": {"projected": {"sources": _ACCOUNT_FILES}},
        **{name: {"emptyDir": {}} for name in _relay_folder(runtime)},
    }
    return [source | {"name": name} for name, source in sources.items()]
