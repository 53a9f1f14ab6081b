"""The built-in `set-namespace`."""

from collections.abc import Iterator
from typing import NamedTuple

from warmrun.evaluator.builtins.function_config import CONFIG_MAP, fields, require_kind
from warmrun.evaluator.builtins.scopes import DEFAULT_NAMESPACE, is_namespaced
from warmrun.evaluator.resource_list import Resource, ResourceList
from warmrun.formats.yaml_values import Data, dig, is_null, text_of
from warmrun_api.errors import InvalidRequest

_LOCAL_CONFIG = "config.kubernetes.io/local-config"
_DEPENDS_ON = "config.kubernetes.io/depends-on"
_ORIGIN = "internal.kpt.dev/upstream-identifier"
_NO_NAMESPACE = "~C"
_PACKAGE_CONTEXT = "kptfile.kpt.dev"
_SERVICE_PATHS = {
    ("apiextensions.k8s.io/v1", "CustomResourceDefinition"): (
        "spec.conversion.webhook.clientConfig.service"
    ),
    ("apiregistration.k8s.io/v1", "APIService"): "spec.service",
}


class _Slot(NamedTuple):
    """A field that holds a namespace, and what it held in the upstream package."""

    parent: dict[str, Data]
    key: str = "namespace"
    origin: str = ""


class _Origin(NamedTuple):
    group: str
    kind: str
    namespace: str
    name: str


def set_namespace(resources: ResourceList) -> None:
    items = [item for item in resources.items if item.annotation(_LOCAL_CONFIG) in ("", "false")]
    try:
        namespace, matcher = _settings(resources.config)
        origins = [_origin(item) for item in items]
        if not matcher:
            _require_one_origin(items, origins)
    except InvalidRequest as error:
        # As in the real image, the error is a result and the exit code is 0.
        resources.report("error", error.detail)
        return

    dependencies = _move_dependencies(items, namespace, matcher)
    moved: list[str] = []
    for item, origin in zip(items, origins, strict=True):
        if not origin and not matcher:
            resources.report("warning", f"{item} has no upstream origin")
        for slot in _slots(item, origin):
            current = text_of(slot.parent.get(slot.key)) or DEFAULT_NAMESPACE
            if current != namespace and (not matcher or matcher in (current, slot.origin)):
                moved.append(current)
                current = namespace
            slot.parent[slot.key] = current
    resources.report("info", _summary("namespace", moved, namespace))
    resources.report("info", _summary("`depends-on` namespace", dependencies, namespace))


def _settings(config: Resource) -> tuple[str, str]:
    require_kind(config, CONFIG_MAP, "SetNamespace")
    place, data = "functionConfig", config.data
    if config.kind == CONFIG_MAP:
        place, data = "functionConfig.data", data.get("data", {})
    settings = fields(data, place, "namespace", "namespaceMatcher", "name")
    is_context = config.kind == CONFIG_MAP and config.name == _PACKAGE_CONTEXT
    key = "name" if is_context and not settings.text("namespace") else "namespace"
    if not settings.text(key):
        raise InvalidRequest(f"{place}.{key} must name the new namespace")
    return settings.text(key), settings.text("namespaceMatcher")


def _origin(item: Resource) -> _Origin | None:
    if not (identifier := item.annotation(_ORIGIN)):
        return None
    if identifier.count("|") != 3:
        raise InvalidRequest(f"{item}: {_ORIGIN} is not of the form group|kind|namespace|name")
    return _Origin(*identifier.split("|"))


def _require_one_origin(items: list[Resource], origins: list[_Origin | None]) -> None:
    namespaces = set()
    for item, origin in zip(items, origins, strict=True):
        if origin and _has_namespace(item):
            if origin.namespace == _NO_NAMESPACE:
                raise InvalidRequest(f"{item} is namespaced, but its upstream origin is not")
            namespaces.add(origin.namespace)
    if len(namespaces) > 1:
        raise InvalidRequest(
            f"the resources come from several upstream namespaces: {', '.join(sorted(namespaces))}."
            " Name the one to replace in namespaceMatcher."
        )


def _has_namespace(item: Resource) -> bool:
    return is_namespaced(item, otherwise=bool(item.namespace))


def _slots(item: Resource, origin: _Origin | None) -> Iterator[_Slot]:
    if is_null(item.data.get("metadata")) and _has_namespace(item):
        item.data["metadata"] = {}
    if not isinstance(metadata := item.data.get("metadata"), dict):
        return
    if _has_namespace(item):
        if not origin or origin.namespace != _NO_NAMESPACE:
            yield _Slot(metadata, origin=origin.namespace if origin else "")
    elif (item.api_version, item.kind) == ("v1", "Namespace"):
        yield _Slot(metadata, "name", origin.name if origin else "")
    elif path := _SERVICE_PATHS.get((item.api_version, item.kind)):
        if isinstance(service := dig(item.data, *path.split(".")), dict):
            yield _Slot(service)
    elif item.kind == "ClusterRoleBinding" and isinstance(item.data.get("subjects"), list):
        yield from (
            _Slot(each) for each in item.data["subjects"] if dig(each, "namespace") is not None
        )


def _move_dependencies(items: list[Resource], namespace: str, matcher: str) -> list[str]:
    """Rewrites references to the items that move, and returns the namespaces that they had."""
    known = {
        f"{item.group}/namespaces/{item.namespace or DEFAULT_NAMESPACE}/{item.kind}/{item.name}"
        for item in items
        if _has_namespace(item)
    }
    moved = []
    for item in items:
        if (reference := item.annotation(_DEPENDS_ON)) in known:
            group, scope, current, rest = reference.split("/", 3)
            if current != namespace and matcher in ("", current):
                item.data["metadata"]["annotations"][_DEPENDS_ON] = (
                    f"{group}/{scope}/{namespace}/{rest}"
                )
                moved.append(current)
    return moved


def _summary(what: str, moved: list[str], namespace: str) -> str:
    if not moved:
        return f"no {what} changed"
    before = " ".join(sorted(set(moved)))
    return f'{what} [{before}] updated to "{namespace}", {len(moved)} value(s) changed'
