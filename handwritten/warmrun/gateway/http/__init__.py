"""A request and its reply over ASGI, and the server that the gateway brings."""
