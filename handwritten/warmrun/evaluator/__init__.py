"""Evaluates KRM functions."""
