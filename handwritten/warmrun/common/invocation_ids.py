"""Names a call whose caller did not."""

from random import getrandbits


def new_invocation_id() -> str:
    return f"inv_{getrandbits(128):032x}"  # It must be unique, but is no secret.
