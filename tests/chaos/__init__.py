"""Faults under load. docs/reliability.md says what is checked, and make/chaos.mk how to run it."""
