"""The handlers of the spec's routes."""
