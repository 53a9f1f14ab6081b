"""The HTTPS server under the gateway's application."""
