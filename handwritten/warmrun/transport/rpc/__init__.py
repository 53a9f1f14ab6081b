"""The gRPC forms of the interfaces in `contracts`."""
