"""The call, the reply, and the interfaces between hops. No I/O."""
