"""One interface to stored objects, over SQLite and over Kubernetes."""
