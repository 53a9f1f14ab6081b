"""Owns the Runs of one Pod, and dispatches their calls."""
