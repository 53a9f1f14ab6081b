# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Internal: requests and replies as plain data, with no heavy import."""
