# Generated from codegen/runtime/warmrun_api/core/__init__.py. Do not edit; run `make generate`.
"""Internal: the classes that the generated modules of the same names fill in."""
