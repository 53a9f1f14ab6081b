"""Sends the spans of calls to an OpenTelemetry collector."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.grpc import trace_exporter as over_grpc
from opentelemetry.exporter.otlp.proto.http import trace_exporter as over_http
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from warmrun.telemetry import tracing
from warmrun.telemetry.otlp import LAST_EXPORT_SECONDS, resource_of, uses_grpc

log = logging.getLogger(__name__)

_W3C = TraceContextTextMapPropagator()


@asynccontextmanager
async def exporting_traces(program: str) -> AsyncIterator[None]:
    """A setting that cannot be used costs a warning and the export, and never the program."""
    try:
        provider = TracerProvider(resource=resource_of(program), shutdown_on_exit=False)
        exporter = (over_grpc if uses_grpc("TRACES") else over_http).OTLPSpanExporter()
        provider.add_span_processor(BatchSpanProcessor(exporter))
    except Exception as error:  # OpenTelemetry refuses a bad setting with errors of many types.
        log.warning("No traces are sent by OTLP. Check the OTEL_ variables: %s", error)
    else:
        tracing.tracer = _Tracer(provider.get_tracer("warmrun"))
    try:
        yield
    finally:
        if tracing.tracer:
            tracing.tracer = None
            # It takes no timeout, and a collector that is away must not hold up the exit.
            last_export = threading.Thread(target=provider.shutdown, daemon=True)
            last_export.start()
            await asyncio.to_thread(last_export.join, LAST_EXPORT_SECONDS)


class _Tracer:
    def __init__(self, tracer: trace.Tracer) -> None:
        self._tracer = tracer

    def start(
        self, step: str, parent: str, attributes: Mapping[str, str], *, ago: float = 0.0
    ) -> tracing.Span:
        function = attributes.get(tracing.FUNCTION_ATTRIBUTE)
        span = self._tracer.start_span(
            f"{step} {function}" if function else step,
            _W3C.extract({"traceparent": parent}, Context()),
            trace.SpanKind.SERVER if step == tracing.GATEWAY else trace.SpanKind.INTERNAL,
            attributes,
            start_time=time.time_ns() - int(ago * 1e9),
        )
        return _Span(span)


class _Span:
    def __init__(self, span: trace.Span) -> None:
        self._span = span

    @property
    def traceparent(self) -> str:
        headers: dict[str, str] = {}
        _W3C.inject(headers, trace.set_span_in_context(self._span, Context()))
        return headers.get("traceparent", "")

    def end(self, failure: str = "") -> None:
        if failure:
            self._span.set_attribute("error.type", failure)
            self._span.set_status(trace.StatusCode.ERROR)
        self._span.end()
