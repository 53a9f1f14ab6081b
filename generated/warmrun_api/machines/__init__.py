# Generated from codegen/runtime/warmrun_api/machines/__init__.py. Do not edit; run `make generate`.
"""State machines, as tables."""


class IllegalMove(Exception):
    """The table has no such move."""
