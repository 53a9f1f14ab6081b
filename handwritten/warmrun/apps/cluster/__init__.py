"""The programs of a cluster. Each has a `main` that runs until its event is set."""
