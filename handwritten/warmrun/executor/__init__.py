"""The built-in Runtime Server."""
