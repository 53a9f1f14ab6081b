"""Finds a Python file's tools, and plain handlers that look as if they were meant to be tools."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from warmrun.sdk.packaging.scripts import Script
from warmrun_api.limits import PORTABLE_TOOL_NAME_CHARS
from warmrun_api.names import ALL_TOOLS, TOOL_SEPARATOR

_Function = ast.FunctionDef | ast.AsyncFunctionDef

_CONTEXT_NAMES = ("context", "ctx")
_EVENT_NAMES = frozenset(
    {"event", "evt", "e", "request", "req", "payload", "body", "data", "input", "args", "params"}
)
_MODEL_BASES = ("BaseModel", "RootModel", "SQLModel", "Struct", "NamedTuple")


def tools_of(script: Script, scripts: Sequence[Script] = ()) -> dict[str, str]:
    """Each tool's name, by that of its function. With `scripts`, also those that it imports."""
    # Most projects have no tools, and are spared the parsing.
    scripts = [each for each in scripts if b"warmrun" in each.content]
    if not scripts and b"warmrun" not in script.content:
        return {}
    decorators = set(_decorator_spellings(script))
    found = {}
    for node in top_level(script.tree):
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                uses = node.decorator_list
            case ast.Assign([ast.Name(id=name)], ast.Call(func=decorator)):
                uses = [decorator]
            case _:
                continue
        for use in uses:
            if ast.unparse(use.func if isinstance(use, ast.Call) else use) in decorators:
                found[name] = _given_name(use) or name
    for origin, name, bound in imported_names(script, scripts):
        offered = tools_of(origin)
        if name == "*":
            found |= offered
        elif name in offered:
            found[bound] = offered[name]
    return found


def warnings_about(function_name: str, handler: str, scripts: Sequence[Script]) -> list[str]:
    """What the author should know before the first call."""
    module, _, name = handler.replace("/", ".").rpartition(".")
    script = next((each for each in scripts if each.module in (module, f"src.{module}")), None)
    if script is None:
        return []
    tools = tools_of(script, scripts)
    if name == ALL_TOOLS or name in tools:
        served = tools.values() if name == ALL_TOOLS else [tools[name]]
        plain = name == ALL_TOOLS and script.offers("handler") and "handler" not in tools
        unserved = f"{module}.handler is not served, since it is no tool. Name it with --handler."
        return [*_long_names(function_name, served), *([unserved] if plain else [])]
    return _hints_for(script, name, scripts) + [
        f"the tools of {each.path} are not served. Deploy them with --handler {each.module}."
        for each in scripts
        if tools_of(each)
    ]


def _long_names(function: str, tools: Iterable[str]) -> list[str]:
    qualified = (f"{function}{TOOL_SEPARATOR}{tool}" for tool in tools)
    return [
        f"the tool name {name} has {len(name)} characters, and many models and MCP clients take "
        f"only {PORTABLE_TOOL_NAME_CHARS}. Shorten the Function's name or the tool's."
        for name in qualified
        if len(name) > PORTABLE_TOOL_NAME_CHARS
    ]


def _hints_for(script: Script, name: str, scripts: Sequence[Script]) -> list[str]:
    nodes = (each for each in top_level(script.tree) if isinstance(each, _Function))
    function = next((each for each in nodes if each.name == name), None)
    # A decorator may change the arguments.
    if function is None or function.decorator_list:
        return []
    positional = [*function.args.posonlyargs, *function.args.args]
    if not positional:
        return []
    first, *others = (each.arg for each in (*positional, *function.args.kwonlyargs))
    advice = "put @warmrun.tool above it, after `import warmrun`"
    if model := _model_in(positional[0].annotation, script, scripts):
        return [
            f"{name} gets the JSON input as it is in `{first}`, and not as a {model}. "
            f"To have its arguments checked and converted, {advice}."
        ]
    is_event = first.strip("_") in _EVENT_NAMES or first.endswith("event")
    second = others[0] if others else ""
    takes_context = second.endswith((*_CONTEXT_NAMES, "_")) or second == "c"
    if others and not is_event and not takes_context:
        return [
            f"{name}({ast.unparse(function.args)}) gets the whole JSON input as `{first}`. "
            f"To take arguments by name, {advice}."
        ]
    return []


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    """The statements that run at import, within an `if` or a `try` too."""
    for child in ast.iter_child_nodes(node):
        yield child
        if isinstance(child, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            yield from top_level(child)


def _decorator_spellings(script: Script) -> Iterator[str]:
    for node in top_level(script.tree):
        match node:
            case ast.Import(names=aliases):
                yield from (f"{a.asname or a.name}.tool" for a in aliases if a.name == "warmrun")
            case ast.ImportFrom(module="warmrun", names=aliases, level=0):
                yield from (a.asname or "tool" for a in aliases if a.name in ("tool", "*"))


def _given_name(decorator: ast.expr) -> str | None:
    for keyword in decorator.keywords if isinstance(decorator, ast.Call) else ():
        if keyword.arg == "name" and isinstance(keyword.value, ast.Constant):
            return str(keyword.value.value)
    return None


def imported_names(script: Script, scripts: Sequence[Script]) -> Iterator[tuple[Script, str, str]]:
    """For each `from` import of one of these scripts: that script, a name, and what it becomes."""
    for node in top_level(script.tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            for origin in (
                each for each in scripts if f".{each.module}".endswith(f".{node.module}")
            ):
                yield from ((origin, each.name, each.asname or each.name) for each in node.names)


def _model_in(hint: ast.expr | None, script: Script, scripts: Sequence[Script]) -> str | None:
    """The model class that the hint names, which plain JSON never gives.

    A `TypedDict` is not one.
    """
    if isinstance(hint, ast.Constant):
        named = {str(hint.value)}
    else:
        named = (
            {node.id for node in ast.walk(hint) if isinstance(node, ast.Name)} if hint else set()
        )
    classes = {
        node.name: node
        for each in (*scripts, script)
        for node in top_level(each.tree)
        if isinstance(node, ast.ClassDef)
    }

    def is_model(name: str) -> bool:
        if (node := classes.pop(name, None)) is None:
            return name in _MODEL_BASES
        bases = (ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in node.bases)
        return "dataclass" in "".join(map(ast.unparse, node.decorator_list)) or any(
            map(is_model, bases)
        )

    return next(filter(is_model, sorted(named)), None)
