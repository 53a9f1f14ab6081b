"""The processes behind workers: templates, channels and host calls."""
