"""Runs in the user's process, on the standard library alone."""
