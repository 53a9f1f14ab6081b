"""A Grafana dashboard with a panel for each metric."""

from collections import defaultdict
from typing import Any

from codegen.model import Spec
from codegen.model.metrics import Metric
from codegen.naming import snake

_SOURCE = {"type": "prometheus", "uid": "${datasource}"}
_FILTERS = ("namespace", "function")
_QUANTILES = (0.5, 0.95, 0.99)
_UNITS = {"Seconds": "s", "Bytes": "bytes", "Ratio": "percentunit", "Saturation": "percentunit"}
_ROWS = ("Functions", "Runtimes", "Pools", "Servers")
_COLUMNS, _WIDTH, _HEIGHT = 3, 8, 8


def dashboard(spec: Spec) -> dict[str, Any]:
    by_row = defaultdict(list)
    for name, metric in spec.metrics.items():
        by_row[_row_of(metric)].append(_panel(name, spec.metric_name(name), metric))
    panels: list[dict[str, Any]] = []
    top = 0
    for row in filter(by_row.get, _ROWS):
        across = {"x": 0, "y": top, "w": _COLUMNS * _WIDTH, "h": 1}
        panels.append({"type": "row", "title": row, "gridPos": across})
        for place, panel in enumerate(by_row[row]):
            line, column = divmod(place, _COLUMNS)
            corner = {"x": column * _WIDTH, "y": across["y"] + 1 + line * _HEIGHT}
            panels.append(panel | {"gridPos": corner | {"w": _WIDTH, "h": _HEIGHT}})
            top = corner["y"] + _HEIGHT
    source = {"name": "datasource", "type": "datasource", "query": "prometheus"}
    return {
        "uid": spec.info.title,
        "title": spec.info.title,
        "schemaVersion": 39,
        "time": {"from": "now-1h", "to": "now"},
        "refresh": "30s",
        "templating": {"list": [source, *(_variable(spec, label) for label in _FILTERS)]},
        "panels": [{"id": number} | panel for number, panel in enumerate(panels, 1)],
    }


def _row_of(metric: Metric) -> str:
    if metric.per_pool or metric.total:
        return "Pools"
    if "function" in metric.labels:
        return "Functions"
    return "Runtimes" if "runtime" in metric.labels else "Servers"


def _variable(spec: Spec, label: str) -> dict[str, Any]:
    return {
        "name": label,
        "type": "query",
        "datasource": _SOURCE,
        "query": f'label_values({{__name__=~"{spec.info.title}_.+"}}, {label})',
        "refresh": 2,
        "multi": True,
        "includeAll": True,
        "allValue": ".*",
        "current": {"text": "All", "value": "$__all"},
    }


def _panel(key: str, name: str, metric: Metric) -> dict[str, Any]:
    title = snake(key).replace("_", " ").capitalize()
    unit = next((unit for ending, unit in _UNITS.items() if key.endswith(ending)), "short")
    legend = " ".join(f"{{{{{label}}}}}" for label in metric.all_labels) or title
    return {
        "type": "timeseries",
        "title": f"{title} per second" if metric.kind == "counter" else title,
        "description": metric.doc,
        "datasource": _SOURCE,
        "fieldConfig": {"defaults": {"unit": unit}, "overrides": []},
        "targets": [
            {"refId": chr(ord("A") + number), "expr": query, "legendFormat": prefix + legend}
            for number, (prefix, query) in enumerate(_queries(name, metric).items())
        ],
    }


def _queries(name: str, metric: Metric) -> dict[str, str]:
    """The panel's queries, keyed by legend prefix. Each sums over the program's replicas."""
    labels = metric.all_labels
    matchers = ", ".join(f'{label}=~"${label}"' for label in _FILTERS if label in labels)
    selector = f"{{{matchers}}}" if matchers else ""
    if metric.kind == "histogram":
        rates = f"rate({name}_bucket{selector}[$__rate_interval])"
        buckets = f"sum by ({', '.join([*labels, 'le'])}) ({rates})"
        return {f"p{100 * q:g} ": f"histogram_quantile({q}, {buckets})" for q in _QUANTILES}
    series = name + selector
    if metric.kind == "counter":
        series = f"rate({series}[$__rate_interval])"
    return {"": f"sum by ({', '.join(labels)}) ({series})"}
