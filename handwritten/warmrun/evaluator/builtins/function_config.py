"""What the built-ins ask of their `functionConfig`."""

from difflib import get_close_matches

from warmrun.evaluator.resource_list import Resource
from warmrun.formats.yaml_values import Data, is_null
from warmrun_api.errors import InvalidRequest

API_VERSION = "fn.kpt.dev/v1alpha1"
CONFIG_MAP = "ConfigMap"


def require_kind(config: Resource, *kinds: str) -> None:
    expected = [f"{'v1' if kind == CONFIG_MAP else API_VERSION} {kind}" for kind in kinds]
    found = f"{config.api_version} {config.kind}".strip()
    if found not in expected:
        problem = f"is a {found or 'map with no kind'}" if config.data else "is missing"
        raise InvalidRequest(f"functionConfig {problem}; expected a {' or a '.join(expected)}")


def fields(data: Data, place: str, *known: str) -> Resource:
    """A map, in which null counts as absent.

    Unknown keys are ignored, as the real images ignore them, unless one looks misspelt.
    """
    if is_null(data):
        return Resource({})
    if not isinstance(data, dict):
        raise InvalidRequest(f"{place} must be a map")
    absent = [key for key in known if key not in data]
    for key in data:
        if key not in known and (close := get_close_matches(key, absent, 1, cutoff=0.8)):
            raise InvalidRequest(f"{place}.{key} is not a field. Did you mean {close[0]}?")
    return Resource({key: value for key, value in data.items() if not is_null(value)})


def elements(parent: Resource, key: str, place: str) -> list[tuple[Data, str]]:
    """The items of an optional list, each with its place."""
    items = parent.data.get(key, [])
    if not isinstance(items, list):
        raise InvalidRequest(f"{place}.{key} must be a list")
    return [(item, f"{place}.{key}[{index}]") for index, item in enumerate(items)]
