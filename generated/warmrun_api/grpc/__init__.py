# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""Protobuf messages and gRPC stubs."""
