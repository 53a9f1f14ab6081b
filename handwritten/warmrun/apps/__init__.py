"""Wires each program together. Only this package knows local from cluster."""
