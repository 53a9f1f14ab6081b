"""Finds a server, and a way to reach it."""
