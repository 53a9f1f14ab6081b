"""`krt top`."""

import sys
import time
from typing import Annotated

import typer
from rich.console import Group
from rich.live import Live

from warmrun.cli import options
from warmrun.cli.columns import age
from warmrun.cli.formats import print_document, print_table, table
from warmrun.cli.options import duration_option
from warmrun.sdk.client import Client
from warmrun_api.models import FunctionTraffic, RuntimeMetrics, ServiceMetrics

_HEADINGS = (
    "RUN",
    "WORKERS",
    "BUSY",
    "QUEUE",
    "CALLS",
    "RATE",
    "ERRORS",
    "P50",
    "P95",
    "P99",
    "MEMORY",
)
_SCALING_HEADINGS = ("FUNCTION", "DEMAND", "WANTED", "READY", "LAST CHANGE")
_REVISION_HEADINGS = ("FUNCTION", "REVISION", "ROLE", "RATE", "ERRORS", "MEAN")

_Rows = list[tuple[object, ...]]


def top(
    once: Annotated[bool, typer.Option("--once", help="Print once, as into a pipe.")] = False,
    interval: Annotated[float | None, duration_option("The time between updates: 1s.")] = None,
    output: options.Output = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Show each function's workers, queue, rate, errors, latency and scaling, live."""
    with Client(context=context, namespace=namespace) as client:

        def read() -> RuntimeMetrics:
            return client.api.read_runtime_metrics(namespace=client.namespace)

        if output:
            print_document(read().document(), output)
        elif once or not sys.stdout.isatty():
            for number, (headings, rows) in enumerate(_tables(read())):
                if number:
                    print()
                print_table(headings, rows)
        else:
            with Live(auto_refresh=False) as live:
                while True:
                    parts = [part for each in _tables(read()) for part in ("", table(*each))]
                    live.update(Group(*parts[1:]), refresh=True)
                    time.sleep(interval or 1)


def _tables(metrics: RuntimeMetrics) -> list[tuple[tuple[str, ...], _Rows]]:
    functions = sorted(metrics.functions, key=lambda function: -function.demand)
    optional = [
        (_SCALING_HEADINGS, _scaling_rows(functions)),
        (_REVISION_HEADINGS, _revision_rows(functions)),
    ]
    return [(_HEADINGS, _rows(metrics)), *(each for each in optional if each[1])]


def _scaling_rows(functions: list[FunctionTraffic]) -> _Rows:
    return [
        (
            function.name,
            f"{function.demand:.1f}",
            scaling.wanted_replicas,
            function.ready_replicas,
            f"{age(scaling.last_scale_time)} ago. {scaling.message}",
        )
        for function in functions
        if (scaling := function.scaling)
    ]


def _revision_rows(functions: list[FunctionTraffic]) -> _Rows:
    return [
        (
            function.name,
            r.revision,
            r.role,
            f"{r.rps:.1f}/s",
            f"{r.error_rate:.1%}",
            f"{r.mean_ms:.1f}ms",
        )
        for function in functions
        for r in sorted(function.revisions, key=lambda each: each.role or "", reverse=True)
    ]


def _rows(metrics: RuntimeMetrics) -> _Rows:
    busiest_first = sorted(metrics.services, key=lambda service: (-service.rps, service.run))
    return [_row(service) for service in busiest_first]


def _row(service: ServiceMetrics) -> tuple[object, ...]:
    times = service.response_time
    return (
        service.run,
        f"{service.workers.total}/{service.max_workers}",
        service.workers.running,
        service.queue_length,
        service.total_requests,
        f"{service.rps:.1f}/s",
        f"{service.error_rate:.1%}",
        *(f"{milliseconds:.1f}ms" for milliseconds in (times.p50, times.p95, times.p99)),
        _memory(service),
    )


def _memory(service: ServiceMetrics) -> str:
    used, limit = service.memory_bytes, service.memory_limit_bytes
    return "/".join(f"{size >> 20}Mi" for size in ((used, limit) if limit else (used,)))
