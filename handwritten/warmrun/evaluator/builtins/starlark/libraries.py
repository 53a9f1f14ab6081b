"""The libraries that a script may load. They behave as those of the real image do."""

import base64
import hashlib
import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from warmrun.evaluator.builtins.patterns import compiled
from warmrun.evaluator.yamltext import rendering
from warmrun.formats.yaml_nodes import parse
from warmrun.formats.yaml_values import from_python, to_python
from warmrun_api.errors import NotFound

_ABSENT = object()
_GROUP_REFERENCE = re.compile(r"\$(?:\$|\{(\w+)\}|(\w+))", re.ASCII)


def _json_encode(value: Any) -> str:
    return json.dumps(
        value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False
    )


def _json_decode(x: str, default: Any = _ABSENT) -> Any:
    try:
        return json.loads(x)
    except ValueError:
        if default is _ABSENT:
            raise
        return default


def _json_indent(text: str, *, prefix: str = "", indent: str = "\t") -> str:
    indented = json.dumps(json.loads(text), indent=indent, ensure_ascii=False)
    return indented.replace("\n", "\n" + prefix)


def _yaml_loads(source: str) -> Any:
    roots = parse(source, "the text")
    return to_python(roots[0].data) if roots else None


def _yaml_dumps(value: Any) -> str:
    return rendering.document(from_python(_sorted(value)))


def _sorted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value, key=str)}
    return [_sorted(item) for item in value] if isinstance(value, list | tuple) else value


def _alphabet(encoding: str) -> bytes:
    alphabets = {"standard": b"+/", "url": b"-_"}
    if encoding.removesuffix("_raw") not in alphabets:
        raise ValueError(f"there is no encoding {encoding!r}")
    return alphabets[encoding.removesuffix("_raw")]


def _base64_encode(data: str, encoding: str = "standard") -> str:
    text = base64.b64encode(data.encode(), _alphabet(encoding)).decode()
    return text.rstrip("=") if encoding.endswith("_raw") else text


def _base64_decode(data: str, encoding: str = "standard") -> str:
    text = re.sub(r"[\r\n]", "", data)
    padding = "=" * (-len(text) % 4) if encoding.endswith("_raw") else ""
    decoded = base64.b64decode(text + padding, _alphabet(encoding), validate=True)
    with suppress(UnicodeDecodeError):
        return decoded.decode()
    raise NotFound("the built-in starlark cannot hold a string that is not UTF-8")


def _digest(algorithm: str, text: str) -> str:
    return hashlib.new(algorithm, text.encode(), usedforsecurity=False).hexdigest()


def _matches(pattern: str, string: str) -> Iterator[Any]:
    """As in Go, an empty match does not count where another has just ended."""
    end = -1
    for match in compiled(pattern).finditer(string):
        if match.end() > end:
            yield match
        end = match.end()


def _search(pattern: str, string: str, flags: int = 0) -> list[int] | None:
    match = compiled(pattern).search(string)
    return [len(string[:offset].encode()) for offset in match.span()] if match else None


def _match(pattern: str, string: str, flags: int = 0) -> list[tuple[str, ...]]:
    return [(match[0], *match.groups("")) for match in _matches(pattern, string)]


def _findall(pattern: str, string: str, flags: int = 0) -> tuple[str, ...]:
    return tuple(match[0] for match in _matches(pattern, string))


def _split(pattern: str, string: str, maxsplit: int = 0, flags: int = 0) -> tuple[str, ...]:
    """`maxsplit` bounds the parts, not the cuts."""
    parts: list[str] = []
    start = 0
    for match in _matches(pattern, string):
        if match.end() > 0 and match.start() < len(string) and len(parts) + 1 != maxsplit:
            parts.append(string[start : match.start()])
            start = match.end()
    return (*parts, string[start:])


def _sub(pattern: str, repl: str, string: str, count: int = 0, flags: int = 0) -> str:
    """The replacement names groups as `$1` or `${name}`. The real image ignores `count` too."""
    parts, start = [], 0
    for match in _matches(pattern, string):
        parts += [string[start : match.start()], _GROUP_REFERENCE.sub(partial(_group, match), repl)]
        start = match.end()
    return "".join(parts) + string[start:]


def _group(match: Any, reference: re.Match[str]) -> str:
    if not (name := reference[1] or reference[2]):
        return "$"
    with suppress(IndexError):
        return match[int(name) if name.isdigit() else name] or ""
    return ""


def _real(function: Callable[..., float]) -> Callable[..., float]:
    """Go answers NaN or infinity where Python raises."""

    def call(*arguments: float) -> float:
        try:
            return float(function(*arguments))
        except ValueError:
            return math.nan
        except OverflowError:
            return math.inf

    return call


_REAL_FUNCTIONS = (
    "acos acosh asin asinh atan atan2 atanh copysign cos cosh degrees exp fabs gamma hypot log pow "
    "radians remainder sin sinh sqrt tan tanh"
)

# By the name that each exports. `krmfn` is written in Starlark.
MEMBERS: dict[str, dict[str, Any]] = {
    "json": {"encode": _json_encode, "decode": _json_decode, "indent": _json_indent},
    "yaml": {"loads": _yaml_loads, "dumps": _yaml_dumps},
    "base64": {"encode": _base64_encode, "decode": _base64_decode},
    "hash": {name: partial(_digest, name) for name in ("md5", "sha1", "sha256")},
    "re": {"search": _search, "match": _match, "findall": _findall, "split": _split, "sub": _sub},
    "math": {name: _real(getattr(math, name)) for name in _REAL_FUNCTIONS.split()}
    | {
        "ceil": math.ceil,
        "floor": math.floor,
        "mod": _real(math.fmod),
        "round": _real(lambda x: math.copysign(math.floor(abs(x) + 0.5), x)),
        "e": math.e,
        "pi": math.pi,
    },
}

FILES = {
    "encoding/json.star": "json",
    "encoding/yaml.star": "yaml",
    "encoding/base64.star": "base64",
    "hash.star": "hash",
    "re.star": "re",
    "math.star": "math",
    "krmfn.star": "krmfn",
}
