"""Metrics."""

from codegen.model.base import Documented


class Metric(Documented):
    pass
