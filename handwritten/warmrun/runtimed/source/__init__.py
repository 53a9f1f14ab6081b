"""Puts a Run's source into its workspace."""
