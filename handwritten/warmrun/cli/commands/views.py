"""`krt get` and `describe`."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

from warmrun.cli import options
from warmrun.cli.columns import age, columns
from warmrun.cli.completion import object_names
from warmrun.cli.formats import as_yaml, print_document, print_table
from warmrun.cli.terminal import say
from warmrun.sdk.client import Client
from warmrun.sdk.objects import name_of
from warmrun.sdk.tools import outline
from warmrun_api.base import Model
from warmrun_api.errors import Forbidden, NotFound, Unsupported, WarmrunError
from warmrun_api.models import (
    CallPhase,
    CallRecord,
    Condition,
    EnvVar,
    Function,
    RevisionSpec,
    Run,
    Source,
)
from warmrun_api.resources import COLUMNS, FUNCTION, RUN, SERVED, Kind
from warmrun_api.served import Object

_LISTINGS: dict[str | None, list[Kind]] = {kind.plural: [kind] for kind in SERVED}
_LISTINGS[None] = [FUNCTION, RUN]
_PLURALS = ", ".join(sorted(kind.plural for kind in SERVED))
_CONDITION_HEADINGS = ("CONDITION", "STATUS", "REASON", "SINCE", "MESSAGE")
_ERROR_HEADINGS = ("FAILED CALL", "AGE", "REVISION", "ERROR", "MESSAGE")
_FAILURES = f"{CallPhase.FAILED},{CallPhase.UNKNOWN},{CallPhase.EXPIRED}"
_RECENT_ERRORS = 5
_MESSAGE_CHARS = 200


def get(
    name: Annotated[
        str | None,
        typer.Argument(help=f"An object, or one of {_PLURALS}.", autocompletion=object_names),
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
        groups = [
            list(client.objects.list(kind, selector, sources=bool(output) or _shows_source(kind)))
            for kind in kinds
        ]
        groups = groups or [[client.get(name or "")]]
    documents = [found.document() for group in groups for found in group]
    if output:
        listing = {"apiVersion": "v1", "kind": "List", "items": documents}
        print_document(listing if kinds else documents[0], output)
    elif not documents:
        say(f"Nothing found on {client.destination}")
    else:
        for number, group in enumerate(filter(None, groups)):
            rows = [{found.kind: found.metadata.name} | columns(found) for found in group]
            if number:
                print()
            print_table([title.upper() for title in rows[0]], (list(row.values()) for row in rows))


def _shows_source(kind: Kind) -> bool:
    return any("spec.source" in path for path in COLUMNS[kind].values())


def describe(
    name: options.Name, context: options.Context = None, namespace: options.Namespace = None
) -> None:
    """Show an object, and why it is as it is."""
    with Client(context=context, namespace=namespace) as client:
        found = client.get(name)
        errors = _recent_errors(client, found) if isinstance(found, Function) else []
    facts = [(f"{label}:", fact) for label, fact in _facts(found) if fact not in (None, "")]
    print_table(("", ""), facts)
    if hasattr(found.status, "conditions"):
        print()
        print_table(_CONDITION_HEADINGS, map(_condition, found.status.conditions))
    if errors:
        print()
        print_table(_ERROR_HEADINGS, map(_error, errors))
        print(f"\nFor a traceback: krt result {found.metadata.name} {errors[0].id}")


def _recent_errors(client: Client, function: Function) -> list[CallRecord]:
    meta = function.metadata
    try:
        records = client.api.list_calls(
            meta.namespace, meta.name, phase=_FAILURES, limit=_RECENT_ERRORS
        )
    except (Forbidden, NotFound, Unsupported):
        return []  # The user lacks the right, or the server is older or has no database.
    except WarmrunError as error:
        say(f"warning: its recent errors cannot be read: {error.detail}")
        return []
    return records.items


def _error(record: CallRecord) -> tuple[object, ...]:
    code, detail = (record.error.code, record.error.detail) if record.error else ("", "")
    message = detail.strip().partition("\n")[0][:_MESSAGE_CHARS]
    return record.id, age(record.completion_time), record.revision, code, message


def _condition(condition: Condition) -> tuple[str, ...]:
    since = age(condition.last_transition_time)
    return condition.type, condition.status, condition.reason, since, condition.message.rstrip()


def _facts(found: Object) -> Iterator[tuple[str, object]]:
    yield "Name", name_of(found)
    yield "Namespace", found.metadata.namespace
    yield from columns(found).items()
    yield "Labels", _pairs(found.metadata.labels)
    if isinstance(found, Function | Run):
        yield from _workload_facts(found)
    else:
        yield "Spec", _fields(found.spec)
        yield "Status", _fields(found.status)


def _fields(model: Model) -> str:
    fields = {name: value for name, value in model.document().items() if name != "conditions"}
    if isinstance(model, RevisionSpec):
        fields["source"] = _source(model.source)
    return as_yaml(fields).rstrip() if fields else ""


def _workload_facts(found: Function | Run) -> Iterator[tuple[str, object]]:
    if isinstance(found, Function) and found.spec.interface:
        yield "URL", found.status.web_url
        yield "Public URL", found.status.public_url
        yield "Interface", found.spec.interface
    else:
        yield "URL", found.status.endpoint and found.status.endpoint.url
    yield "Source", _source(found.spec.source)
    yield "Env", "\n".join(map(_variable, found.spec.env))
    yield "Tools", "\n".join(map(outline, json.loads(found.status.tools_json or "[]")))
    yield "Pool", found.spec.pool and _pairs(found.spec.pool.document())
    if isinstance(found, Function):
        yield "Handler", found.spec.handler
        yield "Revision", found.status.revision
        if canary := found.status.canary:
            yield "Canary", f"{canary.percent}% of the calls, beside {found.status.ready_revision}"
        yield "Scaling", found.spec.scaling and _pairs(found.spec.scaling.document())
        yield "Last scaled", found.status.scaling and found.status.scaling.message
        yield "Runs", "\n".join(f"{run.name} ({run.phase})" for run in found.status.runs)
        return
    yield "Handler", found.spec.mode.function and found.spec.mode.function.handler
    yield "Source in", found.spec.source_revision and f"revision/{found.spec.source_revision}"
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
