"""Warm worker processes, and the queues in front of them."""
