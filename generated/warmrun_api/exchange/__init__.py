# Generated from codegen/runtime/warmrun_api/exchange/__init__.py. Do not edit; run `make generate`.
"""Internal: requests and replies as plain data, with no heavy import."""
