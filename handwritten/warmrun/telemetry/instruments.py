"""Prometheus instruments for the metrics of the spec. Make each once, when a module is imported."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from warmrun_api.metrics import Metric

disable_created_metrics()  # type: ignore[no-untyped-call]


def counter(metric: Metric) -> Counter:
    return Counter(metric.name, metric.doc, metric.labels)


def gauge(metric: Metric) -> Gauge:
    return Gauge(metric.name, metric.doc, metric.labels)


def histogram(metric: Metric) -> Histogram:
    return Histogram(metric.name, metric.doc, metric.labels, buckets=metric.buckets)
