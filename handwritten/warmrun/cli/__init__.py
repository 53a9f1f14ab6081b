"""The krt command."""
