"""What to try when `krt` cannot get through to a server."""

import os
import ssl

from warmrun_api.errors import Unauthenticated, Unreachable, WarmrunError


def advice_on(error: WarmrunError) -> str | None:
    cause = error.__cause__ if isinstance(error, Unreachable) else None
    # A `krt dev` that was killed, or lost its machine, leaves its connection.json behind.
    if isinstance(cause, ConnectionRefusedError):
        return "No server is listening there. `krt dev` starts the local one."
    if os.environ.get("KRT_URL"):
        if isinstance(cause, ssl.SSLCertVerificationError) and not os.environ.get("KRT_CA_FILE"):
            return "If the server has a CA of its own, name that certificate in KRT_CA_FILE."
        if isinstance(error, Unauthenticated):
            return "With KRT_URL, the token comes from KRT_TOKEN."
    return None
