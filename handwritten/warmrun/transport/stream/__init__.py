"""The call stream: many calls on one connection."""
