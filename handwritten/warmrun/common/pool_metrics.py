"""Adds up the metrics of several Runtime Servers."""

from collections.abc import Sequence

from warmrun_api.models import RuntimeMetrics


def summed(parts: Sequence[RuntimeMetrics]) -> RuntimeMetrics:
    return RuntimeMetrics(
        total_services=sum(part.total_services for part in parts),
        total_workers=sum(part.total_workers for part in parts),
        total_requests=sum(part.total_requests for part in parts),
        services=[service for part in parts for service in part.services],
    )
