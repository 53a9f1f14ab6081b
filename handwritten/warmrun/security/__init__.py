"""Certificates and authorization."""
