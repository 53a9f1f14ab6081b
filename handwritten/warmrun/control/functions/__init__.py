"""Gives each Function the Runs that it should have."""
