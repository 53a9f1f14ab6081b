"""The processes behind workers: their templates, channels and output."""
