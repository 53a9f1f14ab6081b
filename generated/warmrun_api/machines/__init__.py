# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""State machines, as tables."""


class IllegalMove(Exception):
    """The table has no such move."""
