"""`krt invoke --each`: one call for each line of a file."""

import asyncio
import base64
import sys
import threading
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from contextlib import aclosing, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Unpack

from warmrun.cli import terminal
from warmrun.formats.documents import STANDARD_INPUT, origin_of
from warmrun.formats.json_lines import Line, read_lines
from warmrun.sdk.calls import MapOptions
from warmrun.sdk.connect.discovery import discover
from warmrun.sdk.mapping import Item, Map
from warmrun_api import limits
from warmrun_api.errors import InvalidRequest, WarmrunError

SOME_FAILED = 3
_READ_AHEAD_LINES = 64
_NAMED_LINES = 10


def call_each(
    name: str,
    path: str,
    *,
    concurrency: int | None,
    ordered: bool,
    whole: bool,
    context: str | None,
    namespace: str | None,
    **options: Unpack[MapOptions],
) -> None:
    """With `whole`, a line of output also has the call's ID, logs and outputs."""
    tally = _Tally()

    async def run(calls: Map, show: Callable[[_Tally], None]) -> None:
        async with aclosing(calls.over_async(_from_a_thread(read_lines(path)))) as items:
            async for item in items:
                _print(item, whole)
                tally.end(item)
                show(tally)

    with closing(discover(context=context, namespace=namespace)) as destination:
        calls = Map(
            destination.server,
            destination.namespace,
            name,
            options,
            concurrency or limits.CLIENT_MAP_CONCURRENCY,
            ordered,
            return_exceptions=True,
            encode=tally.begin,
        )
        try:
            with _progress_bar(path) as show:
                asyncio.run(run(calls, show))
        except BaseException:
            if tally.last_begun:
                terminal.say(f"Stopped. {tally.summary()} {tally.remainder()}")
            raise
    if not tally.last_begun:
        terminal.say(f"warning: {origin_of(path)} has no lines, so no call was made")
    elif tally.failed or sys.stderr.isatty():
        terminal.say(tally.summary())
    if tally.is_one_array:
        terminal.say(
            f"warning: {origin_of(path)} is one array, which went to one call. "
            "For a call with each element, pass it through `jq -c '.[]'`."
        )
    if tally.failed:
        sys.exit(SOME_FAILED)


class _Tally:
    """What became of each line."""

    def __init__(self) -> None:
        self.succeeded = self.failed = self.last_begun = 0
        self.is_one_array = False
        self._first_failed: list[int] = []
        self._unanswered: set[int] = set()

    def begin(self, line: Line) -> bytes:
        self.is_one_array = not self.last_begun and line.text.lstrip().startswith("[")
        self.last_begun = line.number
        self._unanswered.add(line.number)
        return line.checked()

    def end(self, item: Item) -> None:
        self._unanswered.remove(item.input.number)
        if not item.error:
            self.succeeded += 1
            return
        self.failed += 1
        self._first_failed = sorted([*self._first_failed, item.input.number])[:_NAMED_LINES]

    def summary(self) -> str:
        which = f" ({_name_lines(self._first_failed, self.failed)})" if self.failed else ""
        return f"{self.succeeded} succeeded, {self.failed} failed{which}."

    def remainder(self) -> str:
        unsent = f"No line after {self.last_begun} was sent."
        if not self._unanswered:
            return unsent
        lines = _name_lines(sorted(self._unanswered)[:_NAMED_LINES], len(self._unanswered))
        return f"With no result, but may have run: {lines}. {unsent}"


def _name_lines(first: list[int], total: int) -> str:
    more = f" and {total - len(first)} more" if total > len(first) else ""
    return f"{'line' if total == 1 else 'lines'} {', '.join(map(str, first))}{more}"


def _print(item: Item, whole: bool) -> None:
    line: Line = item.input
    if isinstance(error := item.error, WarmrunError):
        logs, fields = error.logs, {"error": error.problem()}
    else:
        assert item.result
        logs, output = item.result.get("logs"), item.result.get("output")
        kept = item.result.keys() - {"type"} if whole else {"contentType"}
        fields = {"output": _printable(output)}
        fields |= {key: item.result[key] for key in sorted(item.result.keys() & kept - {"output"})}
    for text in logs.splitlines() if logs and not whole else ():
        terminal.relay(f"line {line.number}: {text}\n", sys.stderr)
    terminal.print_json({"line": line.number} | fields, indent=None)
    # On a terminal, the line above has said it.
    if isinstance(error, WarmrunError) and not sys.stdout.isatty():
        detail = error.detail.removeprefix(f"{line.origin}, line {line.number}").lstrip(",: ")
        terminal.say(f"line {line.number}: error: {error.code}: {detail}")


def _printable(output: Any) -> Any:
    """Bytes go as base64, also where they are a generator's items."""
    if isinstance(output, list) and any(isinstance(each, bytes) for each in output):
        return [_printable(each) for each in output]
    return base64.b64encode(output).decode() if isinstance(output, bytes) else output


async def _from_a_thread(lines: Iterator[Line]) -> AsyncGenerator[Line, None]:
    """Reads the lines on a thread, so that results are printed while a pipe is silent."""
    loop, room = asyncio.get_running_loop(), threading.Semaphore(_READ_AHEAD_LINES)
    read = asyncio.Queue[Line | Exception | None]()

    def hand_over(element: Line | Exception | None) -> None:
        room.acquire()
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(read.put_nowait, element)

    def work() -> None:
        try:
            for line in lines:
                hand_over(line)
        except Exception as error:
            hand_over(error)
        else:
            hand_over(None)

    threading.Thread(target=work, daemon=True).start()
    while element := await read.get():
        if isinstance(element, Exception):
            raise element
        room.release()
        yield element


@contextmanager
def _progress_bar(path: str) -> Generator[Callable[[_Tally], None], None, None]:
    if not sys.stderr.isatty() or (path == STANDARD_INPUT and sys.stdin.isatty()):
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.fields[failed]} failed"),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    task = bar.add_task("", total=None, failed=0)

    def count_lines() -> None:
        with suppress(InvalidRequest):  # The reader that makes the calls reports it.
            bar.update(task, total=sum(1 for _ in read_lines(path)))

    if path != STANDARD_INPUT and Path(path).is_file():
        threading.Thread(target=count_lines, daemon=True).start()
    with bar:
        yield lambda tally: bar.update(task, advance=1, failed=tally.failed)
