"""Tools over the Model Context Protocol. Only `route` is imported before the first request."""
