"""Reads YAML into JSON's values, as Kubernetes does."""

import json
import math
from contextlib import suppress
from itertools import chain
from typing import Any

from warmrun.formats.documents import parse_json
from warmrun.formats.yaml_errors import TOO_DEEP
from warmrun.formats.yaml_nodes import Node, error_at, parse
from warmrun.formats.yaml_values import Literal, is_null, to_python
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest


def parse_documents(text: str, origin: str) -> list[Any]:
    """The documents of a YAML or JSON file, without the empty ones."""
    if _is_json(text):
        return [_shallow(parse_json(text, origin), origin)]
    roots = [root for root in parse(text, origin) if not is_null(root.data)]
    for root in roots:
        _require_json_form(root, text, origin)
    return [to_python(root.data) for root in roots]


def _require_json_form(node: Node, text: str, origin: str) -> None:
    is_float = isinstance(node.data, Literal) and isinstance(node.data.value, float)
    if node.custom_tag or (is_float and not math.isfinite(node.data.value)):
        what = node.custom_tag or node.data.text
        raise error_at(node.start, f"{what} has no JSON form. Put it in quotes", text, origin)
    for child in node.children:
        _require_json_form(child, text, origin)


def _is_json(text: str) -> bool:
    """libyaml refuses some JSON, such as escaped emoji."""
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(text), dict | list)
    return False


def _shallow(document: Any, origin: str) -> Any:
    level = [document]
    for _ in range(limits.YAML_DEPTH):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for each in chain.from_iterable(members) if isinstance(each, dict | list)]
    if level:
        raise InvalidRequest(f"{origin}: {TOO_DEEP}")
    return document
