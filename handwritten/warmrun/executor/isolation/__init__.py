"""Keeps an isolated Run apart from all else on a Linux machine, with bubblewrap."""
