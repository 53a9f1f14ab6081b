"""Prints the public interface of the installed warmrun as JSON: one fact for each thing that a
program could rely on. A later release must state every one of them too.
"""

import dataclasses
import importlib
import importlib.metadata
import inspect
import json
import re
from enum import Enum
from unittest import mock

import typer

from warmrun.cli import application

MODULES = [
    "warmrun",
    "warmrun.sdk.errors",
    *(f"warmrun_api.{name}" for name in ("client", "async_client", "models", "errors")),
]


def python_facts():
    for module in map(importlib.import_module, MODULES):
        for name in public(getattr(module, "__all__", vars(module))):
            value = getattr(module, name)
            exported = hasattr(module, "__all__") or name == "Server"
            if inspect.isclass(value) and (exported or is_defined_in(module, value)):
                yield from class_facts(f"{module.__name__}.{name}", value)


def is_defined_in(module, value):
    return value.__module__ == module.__name__ or value.__name__ == "WarmrunError"


def class_facts(path, cls):
    yield path
    ours = [base for base in cls.__mro__ if base.__module__.startswith("warmrun")]
    if issubclass(cls, Exception):
        yield from (f"{path} is a {base.__name__}" for base in ours)
    if issubclass(cls, Enum):
        yield from (f"{path}.{member.name} = {member.value}" for member in cls)
    yield from (f"{path}.{field}" for field in getattr(cls, "model_fields", ()))
    if dataclasses.is_dataclass(cls):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(cls))
    for name in {name for base in ours for name in vars(base)}:
        member = inspect.getattr_static(cls, name)
        is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
        if is_method and (name == "__init__" or public([name])):
            yield from parameter_facts(f"{path}.{name}", getattr(cls, name))
        elif isinstance(member, property) and public([name]):
            yield f"{path}.{name}"


def parameter_facts(path, function):
    yield path
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_KEYWORD:  # `**options: Unpack[SomeTypedDict]`
            for options in getattr(each.annotation, "__args__", ()):
                for key in options.__annotations__:
                    yield from (f"{path} takes {key}=", f"{path} does without {key}")
            continue
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {each.name} at position {position}"
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {each.name}="
        if each.default is not each.empty:
            yield f"{path} does without {each.name}"


def command_facts():
    with mock.patch.object(typer.Typer, "__call__", autospec=True) as call:
        application.run([])
    for name, command in typer.main.get_command(call.call_args.args[0]).commands.items():
        yield f"krt {name}"
        for each in command.params:
            flags = [flag for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]
            yield from (f"krt {name} {flag}" for flag in flags)


def package_facts():
    """A handler with no requirements may import these."""
    for requirement in importlib.metadata.requires("warmrun"):
        if "extra ==" not in requirement:
            yield "installs " + re.match(r"[\w.-]+", requirement)[0]


def public(names):
    return [name for name in names if not name.startswith("_")]


print(json.dumps(sorted({*python_facts(), *command_facts(), *package_facts()})))
