"""Every metric that is read from the pools names a field that they report."""

from collections.abc import Iterator

from codegen.mistakes import Mistake, ignored, unknown
from codegen.model import Spec


def check(spec: Spec) -> Iterator[Mistake]:
    for name, metric in spec.metrics.items():
        for source, path in (("ServiceMetrics", metric.per_pool), ("RuntimeMetrics", metric.total)):
            if path:
                yield from unknown(("metrics", name), "field", path, list(_paths(spec, source)))
        if metric.kind == "histogram" and not (metric.buckets or metric.per_pool):
            yield Mistake(("metrics", name), "a histogram needs buckets")
        place = ("metrics", name)
        if metric.kind != "histogram" or metric.per_pool:
            yield from ignored(place, metric, ["buckets"], "except on a histogram with no perPool")
        if metric.per_pool:
            yield from ignored(place, metric, ["total"], "beside perPool")
        elif not metric.total:
            yield from ignored(place, metric, ["scale"], "without perPool or total")


def _paths(spec: Spec, type_name: str) -> Iterator[str]:
    for name, field in spec.types[type_name].fields.items():
        yield name
        if field.type in spec.types:
            yield from (f"{name}.{inner}" for inner in _paths(spec, field.element))
