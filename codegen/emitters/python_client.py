"""The Python clients, and the light layer under them that `krt invoke` uses alone."""

import re
from collections.abc import Iterator
from functools import partial

from codegen.methods import json_routes, methods
from codegen.model import Spec
from codegen.naming import snake
from codegen.python import type_name
from codegen.rendering import API, Output, render


def emit(spec: Spec) -> Iterator[Output]:
    values = {
        "spec": spec,
        "routes": list(json_routes(spec)),
        "methods": list(methods(spec)),
        "type_name": partial(type_name, spec),
        "path_text": _path_text,
    }
    yield render("python_client/requests.py.j2", f"{API}/exchange/requests.py", **values)
    for module, awaits in (("client", False), ("async_client", True)):
        yield render("python_client/client.py.j2", f"{API}/{module}.py", awaits=awaits, **values)


def _path_text(path: str) -> str:
    """The path as a Python string that quotes its parameters."""
    filled, count = re.subn(r"\{(\w+)\}", lambda found: f"{{segment({snake(found[1])})}}", path)
    return f'f"{filled}"' if count else f'"{path}"'
