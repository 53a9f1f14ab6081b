"""Turns code on disk or in Git into a source."""
