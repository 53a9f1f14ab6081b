"""Warm Python and Bash functions over HTTPS."""
