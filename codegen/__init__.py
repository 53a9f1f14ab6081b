"""Loads and checks the spec, and writes all that follows from it."""
