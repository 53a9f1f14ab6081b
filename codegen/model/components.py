"""The programs of a cluster, and their chart."""

from codegen.model.base import Documented


class Component(Documented):
    pass


class Chart(Documented):
    pass
