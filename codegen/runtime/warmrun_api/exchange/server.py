"""Where a server is, and how it and its caller prove who they are."""

import base64
import ssl
from collections.abc import Callable
from dataclasses import dataclass, field
from os import PathLike
from urllib.parse import SplitResult, urlsplit

from warmrun_api import limits
from warmrun_api.errors import InvalidRequest


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    # A function is asked before each request, for tokens that expire.
    token: str | Callable[[], str] = field(default="", repr=False)
    # The certificates to trust in place of the system's: a file, and PEM text or its base64.
    ca_file: str | PathLike[str] | None = None
    ca_bundle: str | None = field(default=None, repr=False)
    # The name in the server's certificate, if the URL leads through a tunnel.
    server_name: str | None = None
    # How long to go on sending a request that provably did not run. 0 sends it once.
    retry_seconds: float = limits.CLIENT_RETRY_SECONDS
    # How long the server may be silent. By default its own time limits are relied on.
    read_seconds: float | None = None
    # How many requests of an asyncio client may await a reply. More wait their turn, unsent.
    max_in_flight: int | None = limits.CLIENT_REQUESTS_IN_FLIGHT

    def address(self) -> SplitResult:
        try:
            parts = urlsplit(self.url.strip().rstrip("/"))
            if parts.scheme != "https" or not parts.hostname or parts.port == 0:
                raise ValueError("it must look like https://host:port")
        except ValueError as error:
            raise InvalidRequest(f"{self.url!r} is not a server's URL: {error}") from error
        return parts

    def tls(self) -> ssl.SSLContext:
        bundle = self.ca_bundle
        try:
            if bundle and "-----BEGIN" not in bundle:
                bundle = base64.b64decode(bundle).decode()
            tls = ssl.create_default_context(cafile=self.ca_file, cadata=bundle)
        except (OSError, ValueError) as error:
            origin = self.ca_file or "the CA bundle"
            raise InvalidRequest(f"cannot read certificates from {origin}: {error}") from error
        # Many clusters' CAs lack extensions that Python 3.13 demands, and curl and Go do not.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return tls

    def credentials(self) -> dict[str, str]:
        token = (self.token() if callable(self.token) else self.token).strip()
        if not (token.isascii() and token.isprintable()):
            raise InvalidRequest("the token holds characters that no token has")
        return {"Authorization": f"Bearer {token}"} if token else {}
