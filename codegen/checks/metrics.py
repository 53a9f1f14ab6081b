"""Every metric that is read from the pools names a figure that they report."""

from collections.abc import Iterator

from codegen.mistakes import Mistake, ignored, unknown
from codegen.model import Spec


def check(spec: Spec) -> Iterator[Mistake]:
    for name, metric in spec.metrics.items():
        for source, path in (("ServiceMetrics", metric.figure), ("RuntimeMetrics", metric.total)):
            if path:
                yield from unknown(("metrics", name), "figure", path, list(_paths(spec, source)))
        if metric.kind == "histogram" and not (metric.buckets or metric.figure):
            yield Mistake(("metrics", name), "a histogram needs buckets")
        place = ("metrics", name)
        if metric.kind != "histogram" or metric.figure:
            yield from ignored(place, metric, ["buckets"], "except on a histogram with no figure")
        if metric.figure:
            yield from ignored(place, metric, ["total"], "beside a figure")
        elif not metric.total:
            yield from ignored(place, metric, ["scale"], "without a figure or a total")


def _paths(spec: Spec, type_name: str) -> Iterator[str]:
    for name, field in spec.types[type_name].fields.items():
        yield name
        if field.type in spec.types:
            yield from (f"{name}.{inner}" for inner in _paths(spec, field.element))
