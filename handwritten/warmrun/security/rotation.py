"""TLS material that follows its files, and keeps the last good version when they go bad."""

import logging
import ssl
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from warmrun.common.peers import CredentialSource, PeerCredentials
from warmrun.common.tls import following

logger = logging.getLogger(__name__)

T = TypeVar("T")

# The files of a Kubernetes TLS Secret.
AUTHORITY_FILE = "ca.crt"
CERTIFICATE_FILE = "tls.crt"
KEY_FILE = "tls.key"


def serving_context(certificate: Path, key: Path) -> ssl.SSLContext:
    """A server's context. Each new connection gets the pair that the files hold by then."""
    return following(_Reloading(_load_context, certificate, key))


def peer_credentials(authority: Path, certificate: Path, key: Path) -> CredentialSource:
    return _Reloading(_load_credentials, authority, certificate, key)


class _Reloading(Generic[T]):
    def __init__(self, load: Callable[..., T], *paths: Path) -> None:
        self._load = load
        self._paths = paths
        self._version = self._version_on_disk()
        self._value = load(*paths)

    def __call__(self) -> T:
        try:
            version = self._version_on_disk()
            if version != self._version:
                self._version = version
                self._value = self._load(*self._paths)
                logger.info("Loaded new TLS files from %s", self._paths[0].parent)
        except OSError as error:
            logger.warning(
                "Keeping the last good TLS files of %s: %s", self._paths[0].parent, error
            )
        return self._value

    def _version_on_disk(self) -> list[tuple[int, int, int]]:
        return [(s.st_ino, s.st_mtime_ns, s.st_size) for s in map(Path.stat, self._paths)]


def _load_context(certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    # With no password at all, OpenSSL would ask for one on the terminal.
    context.load_cert_chain(certificate, key, password="")
    return context


def _load_credentials(authority: Path, certificate: Path, key: Path) -> PeerCredentials:
    _load_context(certificate, key).load_verify_locations(authority)  # Refuses what is broken.
    return PeerCredentials(authority.read_bytes(), certificate.read_bytes(), key.read_bytes())
