"""Checks that the spec's schema cannot make.

Each module has `check(spec)`, which yields mistakes.
"""
