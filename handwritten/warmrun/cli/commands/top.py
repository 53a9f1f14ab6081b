"""`krt top`."""

import sys
import time
from typing import Annotated

import typer
from rich.live import Live

from warmrun.cli import options
from warmrun.cli.formats import print_document, print_table, table
from warmrun.cli.options import duration_option
from warmrun.sdk.client import Client
from warmrun_api.models import RuntimeMetrics, ServiceMetrics

_HEADINGS = ("RUN", "WORKERS", "BUSY", "QUEUE", "CALLS", "RATE", "ERRORS", "P50", "P95", "P99")


def top(
    once: Annotated[bool, typer.Option("--once", help="Print once, as into a pipe.")] = False,
    interval: Annotated[float | None, duration_option("The time between updates: 1s.")] = None,
    output: options.Output = None,
    context: options.Context = None,
    namespace: options.Namespace = None,
) -> None:
    """Show each function's workers, queue, rate, errors and latency, live."""
    with Client(context=context, namespace=namespace) as client:

        def read() -> RuntimeMetrics:
            return client.api.read_runtime_metrics(namespace=client.namespace)

        if output:
            print_document(read().document(), output)
        elif once or not sys.stdout.isatty():
            print_table(_HEADINGS, _rows(read()))
        else:
            with Live(auto_refresh=False) as live:
                while True:
                    live.update(table(_HEADINGS, _rows(read())), refresh=True)
                    time.sleep(interval or 1)


def _rows(metrics: RuntimeMetrics) -> list[tuple[object, ...]]:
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
    )
