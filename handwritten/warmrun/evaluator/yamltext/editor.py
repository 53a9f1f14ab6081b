"""Writes new data over a document's nodes, and copies the text of all that did not change."""

import re
from collections.abc import Iterator

from warmrun.evaluator.yamltext import rendering
from warmrun.evaluator.yamltext.layout import Entry, column_of, entries_of, line_end
from warmrun.evaluator.yamltext.pairing import pair
from warmrun.formats.yaml_nodes import Form, Node, is_merge_key, key_of, merge
from warmrun.formats.yaml_values import Data

_COMMENT = re.compile(r"[ \t]+#.*")

# An old entry with its new value, or a new entry as a collection of one.
Step = tuple[Entry | None, Data]


class Editor:
    """Edits from the top down, so that it knows the new value of each anchor before its aliases."""

    def __init__(self, text: str, *, json: bool) -> None:
        self._text = text
        self._json = json
        self._anchors: dict[str, Data] = {}
        # Whether the edit did more than replace single scalars.
        self.reshaped = False

    def document(self, root: Node, data: Data) -> str:
        end = line_end(self._text, root.end) if root.form is Form.BLOCK else root.end
        edited = self._edit(root, data, end)
        if edited is None:
            edited = self._inline(root, data) if self._json else rendering.document(data)
        return self._text[: root.start] + edited + self._text[end:]

    def _edit(self, node: Node, data: Data, end: int) -> str | None:
        """The text from the node's start to `end`, if its form can stay."""
        text = self._text
        if node.form is Form.ALIAS:
            return text[node.start : end] if self._anchors.get(node.anchor or "") == data else None
        if node.data == data and not (node.linked and node.children):
            edited = text[node.start : end]
        elif data and type(data) is type(node.data) and (entries := entries_of(text, node)):
            self._anchors.pop(node.anchor or "", None)
            write = self._block if node.form is Form.BLOCK else self._flow
            edited = write(entries, self._steps(node, entries, data))
            edited = text[node.start : entries[0].lead] + edited + text[entries[-1].end : end]
        else:
            return None
        if node.anchor:
            self._anchors[node.anchor] = data
        return edited

    def _steps(self, node: Node, entries: list[Entry], data: Data) -> Iterator[Step]:
        if isinstance(data, list):
            origins = pair(node.data, data)
            self.reshaped |= origins != list(range(len(entries)))
            for origin, item in zip(origins, data, strict=True):
                yield (None, [item]) if origin is None else (entries[origin], item)
            return
        written: dict[str, Data] = {}
        for entry in entries:
            assert entry.key
            if is_merge_key(entry.key):
                value, inherited = self._inherited(entry.value)
                self.reshaped = True
                if inherited and inherited.keys() <= data.keys():
                    written = inherited | written
                    yield entry, value
            elif (key := key_of(entry.key)) in data:
                written[key] = data[key]
                yield entry, data[key]
            else:
                self.reshaped = True
        for key, value in data.items():
            if key not in written or (written[key] is not value and written[key] != value):
                yield None, {key: value}

    def _inherited(self, node: Node) -> tuple[Data, dict[str, Data]]:
        """The value of a merge key now that anchors may have changed, and what it brings in."""
        is_list = isinstance(node.data, list)
        sources = [
            self._anchors.get(source.anchor or "") if source.form is Form.ALIAS else source.data
            for source in (node.children if is_list else [node])
        ]
        if not all(isinstance(source, dict) for source in sources):
            return None, {}
        return sources if is_list else sources[0], merge(sources)

    def _block(self, entries: list[Entry], steps: Iterator[Step]) -> str:
        text, first = self._text, entries[0]
        column = column_of(text, first.start)
        parts: list[str] = []
        for entry, data in steps:
            lead = " " * column
            if entry is None:
                self.reshaped = True
                quote = self._is_indented(entries[-1].end, column)
                body = rendering.entries(data, column, quote=quote)
            else:
                body = text[entry.start : entry.head] + self._after_head(entry, data, column)
                lead = (lead if entry is first else "") + text[entry.lead : entry.start]
            if parts and not parts[-1].endswith("\n"):
                parts.append("\n")
            parts += [lead if parts else lead.lstrip(), body]
        return "".join(parts)

    def _after_head(self, entry: Entry, data: Data, column: int) -> str:
        text, node = self._text, entry.value
        gap = text[entry.head : node.start]
        if (edited := self._edit(node, data, entry.end)) is not None:
            return gap + edited
        was_inline = node.form is not Form.BLOCK and node.style not in ("|", ">")
        if was_inline and not rendering.is_multiline(data):
            return (gap or " ") + self._inline(node, data, flow=False) + text[node.end : entry.end]

        self.reshaped = True
        comment = self._comment(entry, was_inline)
        after = rendering.after_key if entry.key else rendering.after_dash
        return after(data, column, quote=self._is_indented(entry.end, column), comment=comment)

    def _comment(self, entry: Entry, is_inline: bool) -> str:
        """The one after an inline value, or on the line above a block."""
        text, node = self._text, entry.value
        if is_inline:
            found = _COMMENT.search(text, node.end, entry.end)
        else:
            first_line_end = line_end(text, entry.head)
            found = _COMMENT.search(text, entry.head, min(first_line_end, node.opening or node.end))
        return found[0] if found else ""

    def _flow(self, entries: list[Entry], steps: Iterator[Step]) -> str:
        text, first = self._text, entries[0]
        opening = text[first.lead : first.start]
        comma = ",\n" + opening.rpartition("\n")[2] if "\n" in opening else ", "
        parts: list[str] = []
        for entry, data in steps:
            if entry is None:
                self.reshaped = True
                parts += [comma, self._render(data)[1:-1]]
                continue
            node = entry.value
            edited = self._edit(node, data, node.end) or self._inline(node, data)
            lead = comma if entry is first else text[entry.lead : entry.start]
            head = text[entry.start : node.start]
            if head.endswith(":") and not self._json and edited != text[node.start : node.end]:
                head += " "
            parts += [lead, head + edited]
        return opening + "".join(parts[1:])

    def _inline(self, node: Node, data: Data, *, flow: bool = True) -> str:
        self.reshaped |= node.form is not Form.SCALAR
        value = self._render(data, flow=flow, style=node.style)
        if not node.anchor or node.form is Form.ALIAS:
            return value
        self._anchors[node.anchor] = data
        return f"&{node.anchor} {value}"

    def _render(self, data: Data, *, flow: bool = True, style: str = "") -> str:
        if self._json:
            return rendering.as_json(data)
        return rendering.inline(data, flow=flow, style=style)

    def _is_indented(self, position: int, column: int) -> bool:
        """Whether a block string that ended here would swallow the comment on the next line."""
        return bool(re.compile(rf"(?: *\n)* {{{column + 1}}}").match(self._text, position))
