"""The HTTPS front door."""
