"""Names a call whose caller did not."""

from random import randbytes


def new_invocation_id() -> str:
    return f"inv_{randbytes(16).hex()}"  # It must be unique, but is no secret.
