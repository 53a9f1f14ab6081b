"""`krt apply`, `wait`, `cancel` and `delete`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.cli.completion import object_names
from warmrun.cli.terminal import say
from warmrun.sdk.client import Client
from warmrun.sdk.manifests import read_manifests
from warmrun.sdk.objects import name_of
from warmrun.sdk.waiting import phase_of, wait_until_gone
from warmrun_api.errors import InvalidRequest, NotFound

_SUFFIXES = (".yaml", ".yml", ".json")


def apply(
    files: Annotated[
        list[str],
        typer.Option(
            "--filename", "-f", metavar="FILE", help="A manifest, a folder of them, or -."
        ),
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only check the files.")] = False,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Create or update Functions, Runs and other objects, Secrets and ConfigMaps."""
    manifests = [
        each for file in files for path in _files_in(file) for each in read_manifests(path)
    ]
    for manifest in manifests:
        if namespace and manifest.metadata.get("namespace", namespace) != namespace:
            raise InvalidRequest(f"{manifest.origin}: metadata.namespace is not {namespace}")
        if dry_run:
            print(f"{manifest.name} is valid")
    if dry_run:
        return
    with Client(context=context, namespace=namespace) as client:
        for manifest in manifests:
            applied = manifest.apply(client.objects)
            place = client.destination.within(applied.namespace)
            print(f"{applied.name} {applied.action} on {place}", flush=True)
            if applied.warning:
                say(f"warning: {applied.name}: {applied.warning}")


def _files_in(file: str) -> list[str]:
    if not Path(file).is_dir():
        return [file]
    found = sorted(str(path) for path in Path(file).iterdir() if path.suffix in _SUFFIXES)
    if not found:
        raise InvalidRequest(f"{file}: no file in it ends in {', '.join(_SUFFIXES)}")
    return found


def wait(
    name: options.Name,
    state: Annotated[
        str | None, typer.Option("--for", metavar="STATE", help="A phase, a condition, or delete.")
    ] = None,
    timeout: options.WaitTimeout = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Wait until a Function is rolled out, a function Run is Ready, or a task has succeeded."""
    with Client(context=context, namespace=namespace) as client:
        if state == "delete":
            with suppress(NotFound):
                wait_until_gone(client.objects, client.objects.writable(name), timeout)
            print(f"{name} is gone")
            return
        found = client.wait(name, state, timeout=timeout)
    print(f"{name_of(found)} is {phase_of(found) or 'Ready'}")


def cancel(
    name: options.Name,
    call_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A spawned call of that Function.")
    ] = None,
    wait: options.Wait = True,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """End a Run or a spawned call, and keep it to be looked at."""
    with Client(context=context, namespace=namespace) as client:
        if call_id is not None:
            record = client.spawned(name, call_id).cancel(wait=wait)
            phase = record.phase if record.completion_time else "being cancelled"
            print(f"{call_id} is {phase} on {client.destination}")
            return
        run = client.cancel(name, wait=wait)
        state = run.status.phase if wait else "being cancelled"
        print(f"{name_of(run)} is {state} on {client.destination}")


def delete(
    names: Annotated[
        list[str],
        typer.Argument(help="Also secret/NAME and configmap/NAME.", autocompletion=object_names),
    ],
    wait: options.Wait = True,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Delete Functions, Runs or other objects."""
    with Client(context=context, namespace=namespace) as client:
        for name in names:
            match name.split("/"):
                case ["secret", bare]:
                    client.api.delete_secret(client.namespace, bare)
                case ["configmap", bare]:
                    client.api.delete_config_map(client.namespace, bare)
                case _:
                    name = name_of(client.delete(name, wait=wait))
            print(f"{name} deleted on {client.destination}", flush=True)
