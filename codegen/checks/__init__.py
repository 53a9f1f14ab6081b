"""Checks of sense. Each module has `check(spec)`, which yields mistakes."""
