"""The commands of `krt`."""
