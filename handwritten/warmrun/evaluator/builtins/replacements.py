"""The built-in `apply-replacements`."""

from dataclasses import dataclass
from functools import partial

from warmrun.evaluator.builtins import field_paths
from warmrun.evaluator.builtins.function_config import elements, fields, require_kind
from warmrun.evaluator.builtins.selection import Identity, Selection, identities, wanted
from warmrun.evaluator.resource_list import Resource, ResourceList
from warmrun.evaluator.yamltext.document import copy
from warmrun.formats.yaml_values import Data, Literal, guess, is_null, resolve, text_of
from warmrun_api.errors import InvalidRequest

_DEFAULT_PATH = "metadata.name"
_TYPE_NAMES = {bool: "a boolean", int: "an integer", float: "a number"}
# Kubernetes takes only strings in these maps.
_TEXT_MAPS = ("labels", "annotations", "matchLabels")


@dataclass(frozen=True)
class _Options:
    delimiter: str
    index: int
    create: bool

    @classmethod
    def of(cls, parent: Resource, place: str) -> "_Options":
        place += ".options"
        given = fields(parent.data.get("options"), place, "delimiter", "index", "create")
        index, create = resolve(given.text("index") or "0"), resolve(given.text("create") or "no")
        if not isinstance(index, Literal) or index.type is not int:
            raise InvalidRequest(f"{place}.index must be an integer")
        if not isinstance(create, Literal) or create.type is not bool:
            raise InvalidRequest(f"{place}.create must be true or false")
        return cls(given.text("delimiter"), int(index.value or 0), bool(create.value))

    def split(self, data: Data) -> list[str]:
        if isinstance(data, dict | list):
            raise InvalidRequest("a delimiter can only split a scalar")
        return text_of(data).split(self.delimiter)


def apply_replacements(resources: ResourceList, *, kustomize_4: bool = False) -> None:
    """Follows kustomize 5, or kustomize 4 for the releases that were built on it."""
    require_kind(resources.config, "ApplyReplacements")
    config = fields(resources.config.data, "functionConfig", "replacements")
    items = resources.items
    for data, place in elements(config, "replacements", "functionConfig"):
        replacement = fields(data, place, "source", "sourceValue", "targets")
        if kustomize_4 and "source" not in replacement.data:
            raise InvalidRequest(f"{place} needs source. Only later releases have sourceValue")
        if ("source" in replacement.data) == ("sourceValue" in replacement.data):
            raise InvalidRequest(f"{place} needs exactly one of source and sourceValue")
        if "targets" not in replacement.data:
            raise InvalidRequest(f"{place} needs targets")
        if "source" in replacement.data:
            value = _read(items, replacement.data["source"], f"{place}.source")
        elif isinstance(value := replacement.data["sourceValue"], dict | list):
            raise InvalidRequest(f"{place}.sourceValue must be a scalar")
        for target, target_place in elements(replacement, "targets", place):
            _write(items, value, target, target_place, kustomize_4)


def _read(items: list[Resource], data: Data, place: str) -> Data:
    source = fields(data, place, *Identity._fields, "fieldPath", "options")
    selector = wanted(source)
    matches = [
        item
        for item in items
        if any(selector.items() <= each._asdict().items() for each in identities(item))
    ]
    if len(matches) != 1:
        raise InvalidRequest(
            f"{place} must select one resource, but {selector} selects {len(matches)}"
        )
    path = source.text("fieldPath") or _DEFAULT_PATH
    value = field_paths.read(matches[0].data, field_paths.parse(path))
    if is_null(value) or value in ({}, []):
        raise InvalidRequest(f"{place}: {path} is missing or empty in {matches[0]}")
    options = _Options.of(source, place)
    if not options.delimiter:
        return copy(value)
    parts = options.split(value)
    if not 0 <= options.index < len(parts):
        raise InvalidRequest(f"{place}: {path} has {len(parts)} parts, so no index {options.index}")
    return parts[options.index]


def _write(items: list[Resource], value: Data, data: Data, place: str, kustomize_4: bool) -> None:
    target = fields(data, place, "select", "reject", "fieldPaths", "options")
    if "select" not in target.data:
        raise InvalidRequest(f"{place} needs select")
    select = Selection(target.data["select"], f"{place}.select", exact=kustomize_4)
    rejects = [
        Selection(*reject, exact=kustomize_4) for reject in elements(target, "reject", place)
    ]
    options = _Options.of(target, place)
    paths = [text_of(path) for path, _ in elements(target, "fieldPaths", place)] or [_DEFAULT_PATH]
    chosen = [
        item
        for item in items
        if select.selects(item) and not any(reject.rejects(item) for reject in rejects)
    ]
    for path in paths:
        if not (steps := field_paths.parse(path)):
            raise InvalidRequest(f"{place}.fieldPaths holds an empty path")
        as_text = len(steps) > 1 and steps[-2] in _TEXT_MAPS
        for item in chosen:
            update = (
                field_paths.FirstMatchUpdate(partial(_overwrite, value, options), options.create)
                if kustomize_4
                else field_paths.Update(partial(_replace, value, options, as_text), options.create)
            )
            try:
                update.apply(item.data, steps)
                if not update.count and kustomize_4:
                    print(f"{place}: {path} in {item}: there is no such field, so it is skipped")
                elif not update.count:
                    hint = "" if options.create else "; set options.create to add it"
                    raise InvalidRequest(f"there is no such field{hint}")
            except InvalidRequest as error:
                raise InvalidRequest(f"{place}: {path} in {item}: {error.detail}") from None


def _overwrite(value: Data, options: _Options, current: Data) -> Data:
    """The target takes the source's type as well as its value."""
    if not options.delimiter:
        return copy(value)
    parts = options.split(current)
    # A negative index prepends, and one past the end appends.
    parts[max(options.index, 0) : max(options.index + 1, 0)] = [_scalar_text(value)]
    return options.delimiter.join(parts)


def _replace(value: Data, options: _Options, as_text: bool, current: Data) -> Data:
    """A scalar target keeps its type."""
    value = _overwrite(value, options, current)
    if isinstance(current, dict | list) or (is_null(current) and isinstance(value, dict | list)):
        return value
    text = _scalar_text(value)
    if isinstance(current, str) or as_text:
        return text
    if is_null(current):
        return value if isinstance(value, Literal) else guess(text)
    return _retyped(value, current)


def _retyped(value: Data, current: Literal) -> Data:
    """A scalar keeps its type, and takes only the text."""
    if _is_boolean_word(current):
        return value if isinstance(value, Literal) and value.type is bool else text_of(value)
    typed = value if isinstance(value, Literal) else resolve(value)
    fitting = (int, float) if current.type is float else (current.type,)
    fits = isinstance(typed, Literal) and typed.type in fitting
    if not fits or (typed is not value and _is_boolean_word(typed)):
        raise InvalidRequest(
            f"it holds {_TYPE_NAMES[current.type]}, which {text_of(value)!r} is not"
        )
    return typed


def _is_boolean_word(data: Data) -> bool:
    """Such as `on` or `Y`: a boolean to Kubernetes, but a string to kustomize."""
    return data.type is bool and data.text.lower() not in ("true", "false")


def _scalar_text(value: Data) -> str:
    if isinstance(value, dict | list):
        raise InvalidRequest("a map or a list cannot take the place of a scalar")
    return text_of(value)
