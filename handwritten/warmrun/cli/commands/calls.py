"""`krt spawn`, `result`, `calls` and `replay`."""

import sys
from datetime import datetime, timedelta
from itertools import islice
from typing import Annotated, Literal

import typer

from warmrun.cli import options, terminal
from warmrun.cli.calling import print_reply, read_input
from warmrun.cli.columns import age
from warmrun.cli.completion import object_names
from warmrun.cli.formats import print_document, print_table
from warmrun.cli.options import Context, Namespace, duration_option
from warmrun.sdk.client import Client
from warmrun.sdk.spawning import SpawnedCall, result_of
from warmrun_api.exchange.replies import Document
from warmrun_api.models import CallPhase, CallRecord

_FAILED = [CallPhase.FAILED, CallPhase.UNKNOWN, CallPhase.EXPIRED]
_HEADINGS = ["ID", "PHASE", "ORIGIN", "ATTEMPTS", "AGE", "TOOK", "NOTE"]
_PAYLOADS = ("input", "output")
_DETAIL_CHARACTERS = 80

Function = Annotated[str, typer.Argument(help="A Function.", autocompletion=object_names)]
CallId = Annotated[str, typer.Argument(metavar="ID", help="As `spawn` or `calls` printed it.")]
Key = Annotated[
    str | None,
    typer.Option(metavar="KEY", help="The same key and input give the same call, not a new one."),
]


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a time, such as 2030-01-31T09:00Z") from None


def spawn(
    name: Function,
    event: options.Input = None,
    tool: options.Tool = None,
    timeout: options.CallTimeout = None,
    priority: options.Priority = None,
    start_time: Annotated[
        datetime | None,
        typer.Option(parser=_time, metavar="TIME", help="Start no earlier. Local, if no zone."),
    ] = None,
    delay: Annotated[float | None, duration_option("Start no earlier than this from now.")] = None,
    idempotency_key: Key = None,
    invocation_id: options.InvocationId = None,
    output: options.Output = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """Start a call that goes on without you, and print its ID."""
    if start_time and delay is not None:
        raise typer.BadParameter("give --start-time or --delay, not both")
    body = read_input(event)
    with Client(context=context, namespace=namespace) as client:
        call = client.spawn(
            name,
            body,
            tool=tool,
            timeout=timeout,
            priority=priority,
            start_time=start_time if delay is None else timedelta(seconds=delay),
            idempotency_key=idempotency_key,
            invocation_id=invocation_id,
        )
        _announce(call, client, output)


def result(
    name: Function,
    call_id: CallId,
    timeout: options.WaitTimeout = None,
    raw: options.Raw = False,
    output: Annotated[
        Literal["json"] | None, typer.Option("--output", "-o", help="Print the whole record.")
    ] = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """Wait for a spawned call, and print its output or its error as `invoke` does."""
    with Client(context=context, namespace=namespace) as client:
        call = client.spawned(name, call_id)
        if timeout is None and sys.stderr.isatty():
            _tell_why_it_waits(call.record())
        record = call.wait(timeout)
        if output:
            terminal.print_json(_document(call.record(with_input=True)))
    reply = result_of(_document(record))
    if not output:
        print_reply(reply, raw=raw, whole=False)


def calls(
    name: Function,
    failed: Annotated[
        bool, typer.Option("--failed", help=f"Only these phases: {', '.join(_FAILED)}.")
    ] = False,
    phase: Annotated[
        str | None, typer.Option(metavar="PHASE,...", help="Only these, such as Queued,Running.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most to list. 0 lists all.")] = 50,
    output: options.Output = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """List a Function's spawned calls and its failed ones, the newest first."""
    phases = [*(_FAILED if failed else ()), *(phase.split(",") if phase else ())]
    with Client(context=context, namespace=namespace) as client:
        found = client.calls(name, phases=phases)
        records, more = list(islice(found, limit or None)), next(found, None)
    if output:
        print_document({"items": [record.document() for record in records]}, output)
    elif records:
        print_table(_HEADINGS, map(_row, records))
    else:
        terminal.say(f"{name} has no {'such ' if phases else ''}call records.")
    if more:
        terminal.say(f"These are the newest {limit}. --limit 0 lists all.")


def replay(
    name: Function,
    call_id: CallId,
    idempotency_key: Key = None,
    output: options.Output = None,
    context: Context = None,
    namespace: Namespace = None,
) -> None:
    """Spawn a new call with the input of one that has ended, and print its ID."""
    with Client(context=context, namespace=namespace) as client:
        _announce(client.replay(name, call_id, idempotency_key=idempotency_key), client, output)


def _announce(call: SpawnedCall, client: Client, output: options.Format | None) -> None:
    if output:
        print_document(call.record().document(), output)
        return
    print(call.id, flush=True)
    if sys.stderr.isatty():
        terminal.say(f"Spawned on {client.destination}. `krt result` waits for it.")


def _document(record: CallRecord) -> Document:
    """Unlike `document()`, it keeps an input or an output that is null."""
    payloads = {
        name: getattr(record, name) for name in _PAYLOADS if name in record.model_fields_set
    }
    return record.model_copy(update=dict.fromkeys(_PAYLOADS)).document() | payloads


def _tell_why_it_waits(record: CallRecord) -> None:
    if not record.completion_time:
        note = record.obstacle or _note(record)
        terminal.say(f"Waiting, since it is {record.phase}" + (f" ({note})" if note else ""))


def _row(record: CallRecord) -> list[object]:
    began, ended = record.dispatch_time, record.completion_time
    took = f"{(ended - began).total_seconds():.2f}s" if began and ended else ""
    since = age(record.creation_time)
    return [record.id, record.phase, record.origin, record.attempts, since, took, _note(record)]


def _note(record: CallRecord) -> str:
    if record.error:
        text = " ".join(f"{record.error.code}: {record.error.detail}".split())
        return text if len(text) <= _DETAIL_CHARACTERS else f"{text[:_DETAIL_CHARACTERS]}..."
    if record.start_time and record.phase == CallPhase.QUEUED:
        return f"starts {record.start_time.astimezone().isoformat(timespec='seconds')}"
    return f"replay of {record.replay_of}" if record.replay_of else ""
