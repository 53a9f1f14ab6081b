"""The local server's authorizer: whoever holds its one token may do everything."""

import getpass
import hmac
import os

from warmrun.contracts.identity import Identity
from warmrun.security.authorizer import Access
from warmrun_api.errors import Unauthenticated


class TokenAuthorizer:
    def __init__(self, token: str) -> None:
        if not token:
            raise ValueError("the server's token is empty")
        self._token = token
        self._holder = Identity(_login_name())

    async def authorize(self, token: str, access: Access) -> None:
        self._check(token)

    async def identify(self, token: str) -> Identity:
        self._check(token)
        return self._holder

    def _check(self, token: str) -> None:
        if not (token.isascii() and hmac.compare_digest(token, self._token)):
            raise Unauthenticated("The bearer token is missing, or is not this server's.")


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under a UID that has no name.
        return str(os.getuid())
