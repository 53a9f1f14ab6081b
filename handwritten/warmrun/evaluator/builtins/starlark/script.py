"""Fits a script to an engine that has no `load` and no values with attributes.

`ctx` and the libraries are dicts here, so `json.encode` becomes `json["encode"]`. Every line keeps
its number.
"""

import re
from collections import Counter
from collections.abc import Mapping, Set

from warmrun_api.errors import InvalidRequest, NotFound

_STRING = "|".join(
    rf"{quote}(?:\\.|[^\\{stop}])*?{quote}"
    for quote, stop in [('"""', ""), ("'''", ""), ('"', r"\n"), ("'", r"\n")]
)
_TOKEN = re.compile(
    rf"""\#[^\n]* | {_STRING}
    | (?P<load>\bload\s*\((?:\#[^\n]*\n | "[^"\n]*" | '[^'\n]*' | [\w\s,=])*\))
    | \.[ \t]*(?P<attribute>[^\W\d]\w*)
    | (?P<name>[^\W\d]\w*) | \d\w*(?:\.\w*)?""",
    re.VERBOSE | re.DOTALL,
)
_LOAD_ARGUMENT = re.compile(r"""\#[^\n]*|(?:(\w+)\s*=\s*)?["']([^"'\n]*)["']""")
# Strings also have a `split`, so it is rewritten only after a library's name.
_SHARED_MEMBER = "split"


def translate(source: str, libraries: Mapping[str, str], members: Set[str]) -> str:
    """`libraries` gives the one name that each file exports.

    Raises `NotFound` if the script uses a library that is not among them.
    """
    uses = Counter(token["name"] for token in _TOKEN.finditer(source))
    loaded: set[str] = set()
    previous = None

    def load(statement: str) -> str:
        arguments = [match for match in _LOAD_ARGUMENT.finditer(statement) if match[2] is not None]
        if len(arguments) < 2:
            return statement
        file, bindings = arguments[0][2], []
        for alias, symbol in (argument.groups() for argument in arguments[1:]):
            if file not in libraries:
                if uses[alias or symbol]:
                    raise NotFound(f"the built-in starlark has no library {file}")
            elif symbol != libraries[file]:
                raise InvalidRequest(f"load: {file} has no {symbol}, only {libraries[file]}")
            else:
                loaded.add(alias or symbol)
                bindings.append(f"{alias or symbol} = _libraries[{symbol!r}]")
        return "; ".join([*bindings, "(" + "\n" * statement.count("\n") + ")"])

    def rewrite(token: re.Match[str]) -> str:
        nonlocal previous
        receiver, previous = previous, token["name"]
        member = token["attribute"]
        if member in members and (member != _SHARED_MEMBER or receiver in loaded):
            return f'["{member}"]'
        if member == "open_api" or (receiver in loaded and member == "compile"):
            raise NotFound(f"the built-in starlark has no {receiver or 'ctx'}.{member}")
        return load(token[0]) if token["load"] else token[0]

    return _TOKEN.sub(rewrite, source)
