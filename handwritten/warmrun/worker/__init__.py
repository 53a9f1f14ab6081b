"""Runs in the user's process, on the standard library alone.

`boot.py` loads this package by path under a private name, so its imports are all relative.
"""
