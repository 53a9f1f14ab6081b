"""YAML that is edited as plain data, and written back with only the changes applied to its text."""
