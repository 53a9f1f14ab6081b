"""One YAML or JSON document: change its `data`, then ask for its `text`."""

import json
import re
from contextlib import suppress

from warmrun.evaluator.yamltext import rendering
from warmrun.evaluator.yamltext.editor import Editor
from warmrun.formats.yaml_nodes import Form, Node, parse
from warmrun.formats.yaml_values import Data, is_null
from warmrun_api.errors import InvalidRequest

_ESCAPE = re.compile(r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\.")


class Document:
    """In `data`, aliases and merge keys are written out, so a change affects one place only."""

    def __init__(self, text: str, origin: str) -> None:
        self._source = _normalize(text)
        self._root = _root(self._source, origin)
        self.is_json = self._root.form is Form.FLOW
        self.data: Data = copy(self._root.data)

    def text(self) -> str:
        if self.data == self._root.data:
            return self._source
        editor = Editor(self._source, json=self.is_json)
        text = editor.document(self._root, self.data)
        if not editor.reshaped:
            return text
        # Moved text can change its meaning, as when a comment comes to follow a block string.
        # The data matters more than the formatting.
        with suppress(InvalidRequest):
            if _root(text, "").data == self.data:
                return text
        return rendering.document(self.data)


def copy(data: Data) -> Data:
    """Unlike `deepcopy`, this shares nothing that the original shared."""
    if isinstance(data, dict):
        return {key: copy(value) for key, value in data.items()}
    return [copy(item) for item in data] if isinstance(data, list) else data


def _root(text: str, origin: str) -> Node:
    roots = [root for root in parse(text, origin) if not is_null(root.data)]
    if not roots:
        raise InvalidRequest(f"{origin} is empty")
    if len(roots) > 1:
        raise InvalidRequest(f"{origin} holds {len(roots)} documents, not one")
    return roots[0]


def _normalize(text: str) -> str:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\\u" in text and text.lstrip().startswith(("{", "[")):
        # JSON writes a character such as an emoji as two escapes, which libyaml refuses.
        return _ESCAPE.sub(lambda m: json.loads(f'"{m[0]}"') if len(m[0]) > 2 else m[0], text)
    return text
