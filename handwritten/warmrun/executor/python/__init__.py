"""Gives each Python Run a virtual environment of its own."""
