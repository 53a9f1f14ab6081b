"""Connections to our own servers, and their credentials."""
