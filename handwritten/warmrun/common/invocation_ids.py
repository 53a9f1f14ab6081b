"""Names a call whose caller did not."""

from os import urandom


def new_invocation_id() -> str:
    return "inv_" + urandom(16).hex()
