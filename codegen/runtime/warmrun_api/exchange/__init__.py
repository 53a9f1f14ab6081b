"""Internal: requests and replies as plain data, with no heavy import."""
