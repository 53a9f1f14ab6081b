"""Which resources a replacement reads from and writes to."""

from typing import NamedTuple

import re2

from warmrun.evaluator.builtins.function_config import fields
from warmrun.evaluator.builtins.patterns import compiled
from warmrun.evaluator.builtins.scopes import DEFAULT_NAMESPACE, is_namespaced
from warmrun.evaluator.resource_list import Resource
from warmrun.formats.selectors import Selector
from warmrun.formats.yaml_values import Data, dig, text_of
from warmrun_api.errors import InvalidRequest


class Identity(NamedTuple):
    group: str
    version: str
    kind: str
    name: str
    namespace: str


_SELECTORS = {"labelSelector": "labels", "annotationSelector": "annotations"}
# Where kustomize notes what a resource was called before it was renamed.
_PREVIOUS = [f"internal.config.kubernetes.io/previous{x}" for x in ("Kinds", "Names", "Namespaces")]


def identities(resource: Resource) -> list[Identity]:
    group, _, version = resource.api_version.rpartition("/")
    namespaced = is_namespaced(resource, otherwise=True)
    namespace = resource.namespace or (DEFAULT_NAMESPACE if namespaced else "")
    names = [(resource.kind, resource.name, namespace)]
    if resource.annotation(_PREVIOUS[1]):
        names += zip(*(resource.annotation(key).split(",") for key in _PREVIOUS), strict=False)
    return [Identity(group, version, *name) for name in names]


def wanted(selector: Resource) -> dict[str, str]:
    """The parts of an identity that a selector states."""
    return {key: text for key in Identity._fields if (text := selector.text(key))}


class Selection:
    """A `select` or a `reject`.

    Its identity fields are regular expressions for a whole value, or plain text if `exact`.
    """

    def __init__(self, data: Data, place: str, *, exact: bool) -> None:
        selector = fields(data, place, *Identity._fields, *_SELECTORS)
        self._patterns = {
            key: compiled(re2.escape(text) if exact else text)
            for key, text in wanted(selector).items()
        }
        try:
            self._selectors = {
                field: Selector.parse(text)
                for key, field in _SELECTORS.items()
                if (text := selector.text(key))
            }
        except ValueError as error:
            raise InvalidRequest(f"{place}: {error}") from None

    def selects(self, resource: Resource) -> bool:
        return self._by_identity(resource) and self._by_selectors(resource)

    def rejects(self, resource: Resource) -> bool:
        """Whether the identity fields match, or the selectors do.

        A part that is empty never matches.
        """
        return (bool(self._patterns) and self._by_identity(resource)) or (
            bool(self._selectors) and self._by_selectors(resource)
        )

    def _by_identity(self, resource: Resource) -> bool:
        return any(
            all(pattern.fullmatch(getattr(each, key)) for key, pattern in self._patterns.items())
            for each in identities(resource)
        )

    def _by_selectors(self, resource: Resource) -> bool:
        return all(
            selector.matches(_strings(dig(resource.data, "metadata", field)))
            for field, selector in self._selectors.items()
        )


def _strings(data: Data) -> dict[str, str]:
    return {key: text_of(value) for key, value in data.items()} if isinstance(data, dict) else {}
