# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""The reconcilers that the controller starts from this table alone."""

from warmrun_api.core.reconcilers import Actor

ACTORS: list[Actor] = []
