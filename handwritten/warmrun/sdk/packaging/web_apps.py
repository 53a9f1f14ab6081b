"""Finds the web apps in Python code, and decides whether an app or a handler is to be served."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warmrun.sdk.packaging.inference import HANDLER_FUNCTIONS, infer_handler, scripts_for
from warmrun.sdk.packaging.scripts import Script
from warmrun.sdk.packaging.signatures import imported_names, tools_of, top_level
from warmrun.sdk.packaging.sources import Code
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import Interface, Language

_MAKERS = {
    "fastapi.FastAPI": Interface.ASGI,
    "starlette.Starlette": Interface.ASGI,
    "litestar.Litestar": Interface.ASGI,
    "quart.Quart": Interface.ASGI,
    "django.get_asgi_application": Interface.ASGI,
    "django.get_wsgi_application": Interface.WSGI,
    "flask.Flask": Interface.WSGI,
    "bottle.Bottle": Interface.WSGI,
}
_FRAMEWORKS = {maker.partition(".")[0].encode() for maker in _MAKERS}
_USUAL_NAMES = ("app", "application")
_USUAL_FILES = ("main", "app", "wsgi", "asgi", "server", "api")


class WebApp(NamedTuple):
    script: Script
    name: str
    interface: Interface
    # Whether it is a function that returns the app.
    is_factory: bool = False

    @property
    def handler(self) -> str:
        return f"{self.script.module}.{self.name}"


def infer_served(
    code: Code, runtime: str | None, handler: str | None, interface: str | None, *, public: bool
) -> tuple[str, str, str | None]:
    """The runtime, the handler, and the interface if that handler is a web app."""
    handler = handler and handler.removesuffix("()")
    scripts = scripts_for(code, runtime)
    apps = apps_in(scripts)
    if handler:
        apps = [app for app in apps if _is_named(app, handler)]
    if interface:
        apps = [app for app in apps if app.interface == interface] or apps
    elif apps and not (handler or public) and _has_handler(code, runtime, scripts, apps):
        apps = []
    if apps:
        app = _likeliest(apps)
        return runtime or Language.PYTHON.value, app.handler, str(interface or app.interface)
    if interface:
        offered = (name for name in _USUAL_NAMES if any(each.offers(name) for each in scripts))
        if not (handler := handler or next(offered, None)):
            raise InvalidRequest("cannot find the app. Name it with --handler MODULE.NAME.")
        return *infer_handler(code, runtime or Language.PYTHON.value, handler), str(interface)
    if public:
        raise InvalidRequest(
            "only a web app can be public, and none was found. "
            "Name it with --handler MODULE.NAME, and its kind with --interface."
        )
    return *infer_handler(code, runtime, handler), None


def unserved_apps(code: Code) -> list[str]:
    """A warning, for code that is deployed as a handler though it holds an app."""
    return [
        f"the web app in {app.script.path} is not served. Deploy it with --handler {app.handler}."
        for app in apps_in(scripts_for(code, None))[:1]
    ]


def apps_in(scripts: Sequence[Script]) -> list[WebApp]:
    # Most projects have no app, and are spared the parsing.
    makers = [each for each in scripts if any(name in each.content for name in _FRAMEWORKS)]
    own = {script: list(_apps_of(script, {})) for script in makers}
    if not any(own.values()):
        return []
    found: list[WebApp] = []
    for script in scripts:
        factories = {
            bound: app.interface
            for origin, name, bound in imported_names(script, makers)
            for app in own[origin]
            if app.name == name and app.is_factory
        }
        found += _apps_of(script, factories)
    return found


def _apps_of(script: Script, imported_factories: dict[str, Interface]) -> Iterator[WebApp]:
    makers = dict(_maker_spellings(script)) | imported_factories

    def made_by(value: ast.expr | None) -> Interface | None:
        """It may be wrapped in middleware, as in `WhiteNoise(get_wsgi_application())`."""
        if not isinstance(value, ast.Call):
            return None
        return makers.get(ast.unparse(value.func)) or made_by(next(iter(value.args), None))

    # Skip `if __name__ == "__main__"`, which an import does not run.
    imported = [
        node
        for node in script.tree.body
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'")
    ]
    for node in top_level(ast.Module(imported, [])):
        match node:
            case ast.Assign(targets, value) if interface := made_by(value):
                names = (each.id for each in targets if isinstance(each, ast.Name))
                yield from (WebApp(script, name, interface) for name in names)
            case ast.AnnAssign(ast.Name(id=name), value=given) if interface := made_by(given):
                yield WebApp(script, name, interface)
            case ast.FunctionDef(name=name) if interface := _returned_app(node, makers):
                makers[name] = interface
                yield WebApp(script, name, interface, is_factory=True)


def _maker_spellings(script: Script) -> Iterator[tuple[str, Interface]]:
    for node in ast.walk(script.tree):
        for maker, interface in _MAKERS.items():
            package, _, name = maker.partition(".")
            match node:
                case ast.Import(names=aliases):
                    modules = (each for each in aliases if each.name.split(".")[0] == package)
                    yield from ((f"{a.asname or a.name}.{name}", interface) for a in modules)
                case ast.ImportFrom(str(module), aliases, 0) if module.split(".")[0] == package:
                    named = (each for each in aliases if each.name in (name, "*"))
                    yield from ((each.asname or name, interface) for each in named)


def _returned_app(function: ast.FunctionDef, makers: dict[str, Interface]) -> Interface | None:
    made: dict[str, Interface] = {}
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(id=name)], ast.Call(func=maker)) | ast.AnnAssign(
                ast.Name(id=name), value=ast.Call(func=maker)
            ) if interface := makers.get(ast.unparse(maker)):
                made[name] = interface
    for node in ast.walk(function):
        match node:
            case ast.Return(ast.Name(id=name)) if name in made:
                return made[name]
            case ast.Return(ast.Call(func=maker)) if ast.unparse(maker) in makers:
                return makers[ast.unparse(maker)]
    return None


def _is_named(app: WebApp, handler: str) -> bool:
    script = app.script
    modules = (script.module, script.module.removeprefix("src."), str(script.path))
    spellings = (app.name, *(f"{module}.{app.name}" for module in modules))
    return handler.replace(":", ".") in spellings or (
        handler in modules and not script.offers(handler)
    )


def _has_handler(
    code: Code, runtime: str | None, scripts: Sequence[Script], apps: Sequence[WebApp]
) -> bool:
    """Whether the code, read as if it had no app, has a function that is meant for calls.

    A view, a lifespan or a `main()` that starts a server is none, even where it is the only one.
    """
    try:
        module, _, name = infer_handler(code, runtime, None)[1].rpartition(".")
    except InvalidRequest:
        return False
    script = next(each for each in scripts if each.module == module)
    if tools_of(script, scripts):
        return True
    function = next(
        (
            node
            for node in script.tree.body
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == name
        ),
        None,
    )
    if function is None:
        return script.offers(name)
    if any(app.script is script and app.name == name for app in apps):
        return False
    parameters = [*function.args.posonlyargs, *function.args.args]
    first = parameters[0] if parameters else None
    if first and first.arg == "event" and not first.annotation:
        return True
    belongs_to_app = bool(function.decorator_list) or _is_used(name, scripts)
    if name in HANDLER_FUNCTIONS:
        return not (belongs_to_app and first and first.arg == "request")
    return first is not None and not belongs_to_app


def _is_used(function: str, scripts: Sequence[Script]) -> bool:
    """Whether the code itself refers to it, as it does to a lifespan or to a helper."""
    nodes = (node for script in scripts for node in ast.walk(script.tree))
    return any(function in (getattr(n, "id", None), getattr(n, "attr", None)) for n in nodes)


def _likeliest(apps: Sequence[WebApp]) -> WebApp:
    def unlikeliness(app: WebApp) -> tuple[object, ...]:
        path = app.script.path
        return (
            app.is_factory,
            app.name not in _USUAL_NAMES,
            len(path.parts),
            path.stem not in _USUAL_FILES,
            path.stem == "asgi",  # A Django project has `wsgi.py` too, which is its default.
        )

    least = min(map(unlikeliness, apps))
    best = {app.handler: app for app in apps if unlikeliness(app) == least}
    if len(best) > 1:
        raise InvalidRequest(f"the app could be any of {', '.join(best)}. Choose with --handler.")
    return best.popitem()[1]
