# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""All that follows from warmrun's spec."""
