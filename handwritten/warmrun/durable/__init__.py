"""Durable calls: their records, the two databases that hold them, and the dispatcher."""
