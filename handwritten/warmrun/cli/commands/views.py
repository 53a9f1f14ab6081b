"""`krt get` and `describe`."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.cli.completion import object_names
from warmrun.cli.formats import print_document, print_table
from warmrun.cli.terminal import say
from warmrun.sdk.client import Client
from warmrun.sdk.objects import name_of
from warmrun_api.conditions import find
from warmrun_api.limits import LIST_PAGE_ITEMS
from warmrun_api.models import EnvVar, Function, Run, Runtime, Source
from warmrun_api.resources import FUNCTION, RUN, RUNTIME, Kind

Object = Function | Run | Runtime

_LISTINGS: dict[str | None, list[Kind]] = {kind.plural: [kind] for kind in (FUNCTION, RUN, RUNTIME)}
_LISTINGS[None] = [FUNCTION, RUN]
_UNITS = {"d": 86400, "h": 3600, "m": 60}


def get(
    name: Annotated[
        str | None,
        typer.Argument(
            help="An object, or functions, runs or runtimes.", autocompletion=object_names
        ),
    ] = None,
    selector: Annotated[
        str | None, typer.Option("--selector", "-l", help="Only those with these labels.")
    ] = None,
    output: options.Output = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """List Functions and Runs, or show one."""
    kinds = _LISTINGS.get(name, [])
    with Client(context=context, namespace=namespace) as client:
        # A table shows no source, but a document must be whole, so that it can be applied again.
        groups = [_list(client, kind, selector, sources=bool(output)) for kind in kinds]
        groups = groups or [[client.get(name or "")]]
    documents = [found.document() for group in groups for found in group]
    if output:
        listing = {"apiVersion": "v1", "kind": "List", "items": documents}
        print_document(listing if kinds else documents[0], output)
    elif not documents:
        say(f"Nothing found on {client.destination}")
    else:
        for number, group in enumerate(filter(None, groups)):
            rows = [_columns(found) for found in group]
            if number:
                print()
            print_table(list(rows[0]), (list(row.values()) for row in rows))


def _list(client: Client, kind: Kind, selector: str | None, *, sources: bool) -> Sequence[Object]:
    if kind is RUNTIME:
        return client.api.list_runtimes(client.namespace, label_selector=selector).items
    list_page = client.api.list_functions if kind is FUNCTION else client.api.list_runs
    found: list[Object] = []
    token = None
    while True:
        page = list_page(
            client.namespace,
            label_selector=selector,
            limit=LIST_PAGE_ITEMS,
            continue_token=token,
            omit_source=not sources,
        )
        found += page.items
        if not (token := page.metadata.continue_):
            return found


def _columns(found: Object) -> dict[str, object]:
    columns: dict[str, object]
    if isinstance(found, Run):
        mode = "task" if found.spec.mode.task else "function"
        columns = {"PHASE": found.status.phase, "MODE": mode, "RUNTIME": found.spec.runtime}
    else:
        columns = {"READY": f"{found.status.ready_replicas}/{found.spec.replicas}"}
    if isinstance(found, Function):
        updated = find(found.status.conditions, "Updated")
        columns |= {"STATE": updated and updated.reason, "RUNTIME": found.spec.runtime}
    age = _age(found.metadata.creation_timestamp)
    return {found.kind.upper(): found.metadata.name, **columns, "AGE": age}


def _age(since: datetime | None) -> str:
    seconds = max(0, int((datetime.now(UTC) - since).total_seconds())) if since else 0
    ages = (f"{seconds // size}{unit}" for unit, size in _UNITS.items() if seconds >= 2 * size)
    return next(ages, f"{seconds}s")


def describe(
    name: options.Name, context: options.Context = None, namespace: options.Namespace = None
) -> None:
    """Show a Function or Run, and why it is as it is."""
    with Client(context=context, namespace=namespace) as client:
        found = client.get(name)
    facts = [(f"{label}:", fact) for label, fact in _facts(found) if fact not in (None, "")]
    print_table(("", ""), facts)
    print()
    conditions = (
        (
            each.type,
            each.status,
            each.reason,
            _age(each.last_transition_time),
            each.message.rstrip(),
        )
        for each in found.status.conditions
    )
    print_table(("CONDITION", "STATUS", "REASON", "SINCE", "MESSAGE"), conditions)


def _facts(found: Object) -> Iterator[tuple[str, object]]:
    yield "Name", name_of(found)
    yield "Namespace", found.metadata.namespace
    yield from ((heading.title(), cell) for heading, cell in list(_columns(found).items())[1:])
    yield "Labels", _pairs(found.metadata.labels)
    if isinstance(found, Runtime):
        return
    yield "URL", found.status.endpoint and found.status.endpoint.url
    yield "Source", _source(found.spec.source)
    yield "Env", "\n".join(map(_variable, found.spec.env))
    yield "Pool", found.spec.pool and _pairs(found.spec.pool.document())
    if isinstance(found, Function):
        yield "Handler", found.spec.handler
        yield "Runs", "\n".join(f"{run.name} ({run.phase})" for run in found.status.runs)
        return
    yield "Handler", found.spec.mode.function and found.spec.mode.function.handler
    yield "Pod", found.status.assigned_pod
    yield "Attempt", f"{found.status.attempt} of {found.spec.retry_policy.max_attempts}"
    yield "Exit code", found.status.exit_code
    yield "Outputs", _pairs(found.status.outputs)
    yield "Message", found.status.message.rstrip()


def _pairs(mapping: Mapping[str, object]) -> str:
    return "\n".join(f"{key}={value}" for key, value in mapping.items())


def _source(source: Source | None) -> str | None:
    if source is None:
        return None
    if source.repo_url:
        return f"{source.repo_url} at {source.commit_sha or 'the default branch'}"
    return "a packed folder" if source.archive else f"inline {source.inline_path or 'script'}"


def _variable(variable: EnvVar) -> str:
    origin = variable.value_from
    if origin and (key := origin.secret_key_ref or origin.config_map_key_ref):
        kind = "secret" if origin.secret_key_ref else "configmap"
        return f"{variable.name} from {kind}/{key.name}"
    return f"{variable.name}={variable.value or ''}"
