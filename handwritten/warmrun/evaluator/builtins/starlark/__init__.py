"""The built-in `starlark`."""
