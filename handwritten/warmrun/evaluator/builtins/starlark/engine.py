"""Runs a script on starlark-go. The script can reach nothing but what it is handed here."""

import re
from importlib.resources import files
from typing import Any, NoReturn

from warmrun.evaluator.builtins.function_config import CONFIG_MAP, require_kind
from warmrun.evaluator.builtins.starlark.libraries import FILES, MEMBERS
from warmrun.evaluator.builtins.starlark.script import translate
from warmrun.evaluator.resource_list import ResourceList, is_list_of_maps
from warmrun.formats.yaml_values import from_python, to_python
from warmrun_api.errors import InvalidRequest, NotFound

_PRELUDE = files(__package__).joinpath("prelude.star").read_text()
# The engine freezes predeclared values. So `ctx` comes from a call, whose result a script may edit.
_FIRST_LINE = 'ctx = _context(); _resource_list = ctx["resource_list"]\n'
_ATTRIBUTES = {"resource_list", "environment", "match_gvk", "match_name", "match_namespace"}.union(
    *MEMBERS.values()
)
# Each library's members, with None for a function.
_CONSTANTS = {
    library: {name: None if callable(member) else member for name, member in members.items()}
    for library, members in MEMBERS.items()
}
_FILE = "source"


def run_starlark(resources: ResourceList) -> None:
    """Raises `NotFound` if only the real image can run the script."""
    config = resources.config
    require_kind(config, "StarlarkRun", CONFIG_MAP)
    path = ["data", "source"] if config.kind == CONFIG_MAP else ["source"]
    if not (source := config.text(*path)):
        raise InvalidRequest(f"functionConfig.{'.'.join(path)} must hold the script")
    before = [item.data for item in resources.items]
    given = {
        "apiVersion": "config.kubernetes.io/v1",
        "kind": "ResourceList",
        "items": before,
        "functionConfig": config.data,
    }
    items = from_python(_Run(to_python(given)).items_after(translate(source, FILES, _ATTRIBUTES)))
    if not is_list_of_maps(items):
        raise InvalidRequest('ctx.resource_list["items"] must be a list of dicts')
    if items != before:
        resources.data["items"] = items


class _Run:
    def __init__(self, resource_list: dict[str, Any]) -> None:
        self._resource_list = resource_list
        # The engine turns an exception into text, so this one is kept aside.
        self._refusal: NotFound | None = None

    def items_after(self, script: str) -> Any:
        try:
            # Imported only in a worker: Go's runtime does not survive a fork.
            import starlark_go
        except ImportError as error:
            raise NotFound(f"the built-in starlark is not installed: {error}") from None
        starlark_go.configure_starlark(
            allow_set=True, allow_global_reassign=True, allow_recursion=True
        )
        # The binding crashes if a callback is collected, so this dict outlives the engine's work.
        provided = self._globals()
        try:
            engine = starlark_go.Starlark(globals=provided, print=print)
            engine.exec(_PRELUDE, filename="prelude")
            engine.exec(_FIRST_LINE + script, filename=_FILE)
            return engine.eval('_portable(_resource_list.get("items"))')
        except starlark_go.StarlarkError as error:
            raise self._refusal or InvalidRequest(_explain(error)) from None

    def _globals(self) -> dict[str, Any]:
        def context() -> Any:
            return portable({"resource_list": self._resource_list, "environment": {}})

        def host(library: str, member: str, /, *args: Any, **kwargs: Any) -> Any:
            try:
                return portable(MEMBERS[library][member](*args, **kwargs))
            except NotFound as refusal:
                self._refusal = refusal
                raise
            except Exception as error:
                raise ValueError(f"{library}.{member}: {error}") from None

        def portable(value: Any) -> Any:
            if "\\x00" in repr(value).replace("\\\\", ""):
                unsupported("take a string with a NUL")
            return value

        def unsupported(what: str) -> NoReturn:
            self._refusal = NotFound(f"the built-in starlark cannot {what}")
            raise self._refusal

        return {
            "_context": context,
            "_host": host,
            "_unsupported": unsupported,
            "_members": _CONSTANTS,
        }


def _explain(error: Exception) -> str:
    """The error as the script's author sees it: with their line numbers, and only their frames."""
    text = getattr(error, "backtrace", None) or str(error)
    text = re.sub(r"(?m)^  prelude:.*\n", "", text).replace("Error in host: ", "Error in ")
    return re.sub(rf"(?m)^( *){_FILE}:(\d+):\d+", lambda m: f"{m[1]}line {int(m[2]) - 1}", text)
