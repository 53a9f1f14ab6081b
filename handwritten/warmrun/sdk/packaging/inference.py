"""Works out the runtime, handler and entrypoint, where there is one sensible answer."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from warmrun.sdk.packaging.scripts import SUFFIXES, Script
from warmrun.sdk.packaging.signatures import tools_of
from warmrun.sdk.packaging.sources import Code
from warmrun_api.errors import InvalidRequest
from warmrun_api.names import ALL_TOOLS

HANDLER_FUNCTIONS = ("handler", "handle", "lambda_handler")
_USUAL_FUNCTIONS = (*HANDLER_FUNCTIONS, "main")
_USUAL_FILES = ("handler", "main", "__main__", "app", "function", "run", "lambda_function")
# Handlers in these folders are taken for samples or copies, if the project has another handler.
_SIDE_FOLDERS = ("example", "examples", "samples", "doc", "docs", "build", "dist")
# What is looked for, and the option that names it.
_HANDLER = ("the handler", "--handler MODULE.FUNCTION")
_TOOLS = ("the tools", "--handler MODULE, which may import the tools of the others")
_ENTRYPOINT = ("the file to run", "--entrypoint FILE")


def infer_handler(code: Code, runtime: str | None, handler: str | None) -> tuple[str, str]:
    """The runtime and the handler. `handler` may be `module.function`, the function alone, or
    a module of tools.
    """
    module, _, function = (handler or "").replace(":", ".").rpartition(".")
    scripts = scripts_for(code, runtime)
    if script := _tool_module(scripts, code, handler):
        return runtime or script.language, f"{script.module}.{ALL_TOOLS}"
    if module:
        named = [script for script in scripts if module in (script.module, str(script.path))]
        named = named or [script for script in scripts if script.module == f"src.{module}"]
        if len(named) == 1:
            module = named[0].module
        return runtime or _language_of(named or scripts, code), f"{module}.{function}"
    if function:
        script = _choose([each for each in scripts if each.offers(function)] or scripts, code)
    else:
        script, function = _likely_handler(scripts, code)
    return runtime or script.language, f"{script.module}.{function}"


def infer_entrypoint(code: Code, runtime: str | None, entrypoint: str | None) -> tuple[str, str]:
    """The runtime, and the file that a task runs."""
    scripts = scripts_for(code, runtime)
    if entrypoint:
        path = PurePosixPath(entrypoint)
        by_suffix = (language for language, suffix in SUFFIXES.items() if suffix == path.suffix)
        return runtime or next(by_suffix, None) or _language_of(scripts, code), entrypoint
    script = _choose(scripts, code, _ENTRYPOINT)
    return runtime or script.language, str(script.path)


def _tool_module(scripts: Sequence[Script], code: Code, handler: str | None) -> Script | None:
    """The file whose tools to serve. Unless it is named, a plain handler in another file wins."""
    tools = {script: tools_of(script, scripts) for script in scripts}
    offering = [script for script in scripts if tools[script]]
    if handler and handler != ALL_TOOLS:
        for each in offering:
            spellings = (each.module, each.module.removeprefix("src."), str(each.path))
            if handler in spellings:
                return each
        return None
    plain = [script for script in scripts if script not in offering]
    if not handler and any(each.offers(name) for each in plain for name in HANDLER_FUNCTIONS):
        return None
    # Serving some of the tools, and not the rest, would go unnoticed.
    every = {name for found in tools.values() for name in found.values()}
    gathering = [script for script in offering if set(tools[script].values()) == every]
    if offering and not gathering:
        raise _doubt(offering, _TOOLS)
    # A file that only imports them, as a script that tries them out does, is the second choice.
    defining = [script for script in gathering if tools_of(script)]
    return _choose(defining or gathering, code, _TOOLS) if gathering else None


def _likely_handler(scripts: Sequence[Script], code: Code) -> tuple[Script, str]:
    """Guesses the handler. A `main` that the script runs from a shell is the last choice."""
    own = [each for each in scripts if each.path.parts[0] not in _SIDE_FOLDERS]
    if any(each.offers(name) for each in own for name in HANDLER_FUNCTIONS):
        scripts = own
    for name in _USUAL_FUNCTIONS:
        offering = [each for each in scripts if each.offers(name)]
        if name == "main":
            offering = [each for each in offering if not each.is_command(name)]
        if offering:
            script = _choose(offering, code)
            if rivals := [each for each in scripts if _rivals(each, script, name)]:
                raise _doubt([script, *rivals], _HANDLER)
            return script, name
    usual = [each for each in scripts if each.path.stem in _USUAL_FILES and _callables(each)]
    commands = [each for each in scripts if each.offers("main")]
    others = [each for each in scripts if each not in commands and each.functions()]
    if commands and not usual:
        script = _choose(commands, code)
        if others and script.path.stem not in _USUAL_FILES:
            raise _doubt([script, *others], _HANDLER)
        if not _callables(script):
            return script, "main"
    else:
        script = _choose(usual if commands else scripts, code)
    return script, _only_function(script)


def _rivals(other: Script, chosen: Script, function: str) -> bool:
    """Whether `other` may hold the handler too, judging by its name or an `event` parameter."""
    nearer = len(chosen.path.parts) - len(other.path.parts)
    is_usual, chosen_is_usual = (each.path.stem in _USUAL_FILES for each in (other, chosen))
    if nearer < 0 or (not nearer and (chosen_is_usual or not is_usual)):
        return False
    if not chosen_is_usual and other.taking_events() and function not in chosen.taking_events():
        return True
    if not is_usual:
        return False
    if function in ("handle", "main"):
        return bool(_callables(other))
    telling = _USUAL_FUNCTIONS if nearer else HANDLER_FUNCTIONS
    return any(name in _callables(other) for name in telling)


def _callables(script: Script) -> list[str]:
    return [name for name in script.functions() if name != "main" or not script.is_command(name)]


def scripts_for(code: Code, runtime: str | None) -> list[Script]:
    fitting = [script for script in code.scripts if script.language == runtime] or code.scripts
    return [script for script in fitting if not _is_test(script.path)] or fitting


def _is_test(path: PurePosixPath) -> bool:
    return path.name.startswith(("test_", "conftest.")) or path.parts[0] in ("test", "tests")


def _choose(scripts: Sequence[Script], code: Code, question: tuple[str, str] = _HANDLER) -> Script:
    wanted, option = question
    if not scripts:
        raise _unread(code, f"{option} and --runtime") or InvalidRequest(
            f"cannot find {wanted}: there is no .py or .sh file. "
            f"Name it with {option} and --runtime."
        )
    depth = min(len(script.path.parts) for script in scripts)
    nearest = [script for script in scripts if len(script.path.parts) == depth]
    likely = [script for script in nearest if script.path.stem in _USUAL_FILES] or nearest
    if len(likely) > 1:
        raise _doubt(likely, question)
    return likely[0]


def _doubt(scripts: Sequence[Script], question: tuple[str, str]) -> InvalidRequest:
    wanted, option = question
    paths = ", ".join(str(script.path) for script in scripts)
    return InvalidRequest(f"{wanted} could be in any of {paths}. Choose with {option}.")


def _only_function(script: Script) -> str:
    functions = _callables(script) or script.functions()
    if len(functions) > 1:
        raise InvalidRequest(
            f"{script.path} has no function named handler, but has {', '.join(functions)}. "
            f"Choose with --handler, such as --handler {script.module}.{functions[0]}."
        )
    return functions[0] if functions else _USUAL_FUNCTIONS[0]


def _language_of(scripts: Sequence[Script], code: Code) -> str:
    languages = {script.language for script in scripts}
    if len(languages) != 1:
        raise _unread(code, "--runtime") or InvalidRequest(
            "cannot tell the code's language. Name it with --runtime."
        )
    return languages.pop()


def _unread(code: Code, options: str) -> InvalidRequest | None:
    if not code.unread:
        return None
    return InvalidRequest(
        f"cannot read the repository: {code.unread}\n"
        "Check the URL, and that --ref is a branch, a tag or a full commit ID. "
        f"If only the server can read it, give {options}."
    )
