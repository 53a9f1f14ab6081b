"""The KRM functions that warmrun brings along."""
