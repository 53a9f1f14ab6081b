"""Drives Runs and Functions through a server's API, in namespace `default`."""

from tests.support.waiting import eventually
from warmrun_api.conditions import find
from warmrun_api.errors import NotFound
from warmrun_api.machines.run import TERMINAL

NS = "default"


def run_when(server, name, holds):
    return eventually(
        lambda: (run := server.api.get_run(NS, name)) and holds(run) and run,
        what=f"Run {name} is as expected",
    )


def settled(server, name):
    """The Run, once it is Ready or over."""
    return run_when(server, name, lambda run: run.status.phase in {"Ready", *TERMINAL})


def ended(server, name):
    return run_when(server, name, lambda run: run.status.phase in TERMINAL)


def started(server, document):
    return settled(server, server.api.create_run(NS, document).metadata.name)


def call(server, run, event=None, **options):
    return server.api.invoke_run(NS, run.spec.runtime, run.metadata.uid, event, **options).output


def reason(resource, condition="Ready"):
    found = find(resource.status.conditions, condition)
    return found.reason if found else None


def function_when(server, name, outcome):
    """The Function, once the `Updated` condition of its latest spec has this reason."""

    def reached():
        function = server.api.get_function(NS, name)
        current = function.status.observed_generation == function.metadata.generation
        return current and reason(function, "Updated") == outcome and function

    return eventually(reached, what=f"Function {name} is {outcome}")


def is_gone(server, name):
    try:
        server.api.get_run(NS, name)
    except NotFound:
        return True
    return False


def workspace(server, run):
    return server.home / "runtimes" / run.spec.runtime / "workspaces" / run.metadata.uid
