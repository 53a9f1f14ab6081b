"""The protocols between hops, and their gRPC forms."""
