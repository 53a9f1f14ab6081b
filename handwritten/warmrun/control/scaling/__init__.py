"""Scales Functions with their demand."""
