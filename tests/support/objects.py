"""Builds documents for tests."""

from textwrap import dedent

from warmrun.formats.merge_patch import merged
from warmrun_api.resources import FUNCTION, RUN, RUNTIME

ECHO = "def handler(event):\n    return event\n"


def document(kind, name, spec, **metadata):
    return {
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {"name": name, **metadata},
        "spec": spec,
    }


def inline(code, path="main.py"):
    return {"inline": dedent(code), "inlinePath": path}


def function_run(name, code=ECHO, **spec):
    """`spec` is merged into that of a Python function Run."""
    base = {
        "runtime": "python",
        "mode": {"function": {"handler": "main.handler"}},
        "source": inline(code),
    }
    return document(RUN, name, merged(base, spec))


def task_run(name, script="true", **spec):
    base = {"runtime": "bash", "mode": {"task": {}}, "source": {"inline": dedent(script)}}
    return document(RUN, name, merged(base, spec))


def function(name, code=ECHO, **spec):
    base = {"runtime": "python", "handler": "main.handler", "source": inline(code)}
    return document(FUNCTION, name, merged(base, spec))


def runtime(name, **spec):
    base = {"template": {"spec": {"containers": [{"name": "runtime", "image": "localhost/x:1"}]}}}
    return document(RUNTIME, name, merged(base, spec))
