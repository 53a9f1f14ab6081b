"""State machines, as tables."""


class IllegalMove(Exception):
    """The table has no such move."""
