"""Drives warmrun on a real cluster. Start whatever uses it through `tests/cluster/run`."""
