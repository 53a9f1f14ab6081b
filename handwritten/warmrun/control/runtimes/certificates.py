"""The cluster's certificate authority, and the Secrets that it keeps fresh."""

import base64
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from warmrun.common.peers import CONTROLLER_PEER, DISPATCHER_PEER, GATEWAY_PEER, PeerCredentials
from warmrun.control.runtimes.metadata import component_labels
from warmrun.formats.durations import seconds
from warmrun.security.authority import IDENTITY, SERVING, Authority, KeyPair, Usage
from warmrun.security.rotation import AUTHORITY_FILE, CERTIFICATE_FILE, KEY_FILE
from warmrun.store.interface import Document
from warmrun.store.kinds import SECRET
from warmrun.store.kubernetes.store import KubernetesStore
from warmrun_api import names
from warmrun_api.errors import AlreadyExists, NotFound
from warmrun_api.settings import ControllerSettings

_Files = Mapping[str, bytes]
_IDENTITIES = {
    names.GATEWAY_IDENTITY_SECRET: GATEWAY_PEER,
    names.DISPATCHER_IDENTITY_SECRET: DISPATCHER_PEER,
}


class Trust(NamedTuple):
    """What peers trust, and what the gateway's callers trust, as PEM."""

    peers: bytes
    callers: bytes


class Certificates:
    """`refresh` must have run before anything else is used."""

    trust: Trust
    # What the controller shows to gateways and dispatchers. It is never stored.
    own: PeerCredentials
    _authority: Authority

    def __init__(self, store: KubernetesStore, home: str, settings: ControllerSettings) -> None:
        self._store = store
        self._home = home
        self._settings = settings
        self._lifetime = timedelta(seconds=seconds(settings.certificate_lifetime))

    @property
    def check_seconds(self) -> float:
        """Checking this often renews a certificate well before it ends."""
        return self._lifetime.total_seconds() / 12

    async def refresh(self) -> None:
        """Loads the authority, or makes one, and renews the certificates of our own servers."""
        self._authority = await self._load_authority()
        callers = self._authority.certificate
        if foreign := self._settings.serving_secret:
            callers = (await self._read(self._home, foreign)).get(AUTHORITY_FILE, b"")
        own = self._authority.issue([CONTROLLER_PEER], self._lifetime, IDENTITY)
        self.own = PeerCredentials(self._authority.certificate, own.certificate, own.key)
        self.trust = Trust(self._authority.certificate, callers)
        if not self._settings.gateway_url:
            return
        for secret, peer in _IDENTITIES.items():
            await self._keep(self._home, _at_home(secret), [peer], IDENTITY, {})
        if not foreign:
            serving = _at_home(names.GATEWAY_SERVING_SECRET)
            await self._keep(self._home, serving, self._settings.gateway_hosts, SERVING, {})

    async def keep_identity(self, namespace: str, metadata: Document, peer: str) -> None:
        beside = {names.GATEWAY_CA_KEY: self.trust.callers}
        await self._keep(namespace, metadata, [peer], IDENTITY, beside)

    async def _keep(
        self, namespace: str, metadata: Document, hosts: Sequence[str], usage: Usage, beside: _Files
    ) -> None:
        pair = _pair_in(await self._read(namespace, metadata["name"]))
        if not self._authority.vouches_for(pair, hosts, self._lifetime):
            pair = self._authority.issue(hosts, self._lifetime, usage)
        files = {AUTHORITY_FILE: self._authority.certificate, **beside}
        await self._store.apply(SECRET, namespace, _secret(metadata, pair, files))

    async def _load_authority(self) -> Authority:
        if not (files := await self._read(self._home, names.AUTHORITY_SECRET)):
            # Created, never applied: a former leader that wakes must not replace it.
            secret = _secret(_at_home(names.AUTHORITY_SECRET), Authority.create().pair, {})
            with suppress(AlreadyExists):
                await self._store.create(SECRET, self._home, secret)
            files = await self._read(self._home, names.AUTHORITY_SECRET)
        return Authority(_pair_in(files))

    async def _read(self, namespace: str, name: str) -> _Files:
        try:
            secret = await self._store.get(SECRET, namespace, name)
        except NotFound:
            return {}
        return {key: base64.b64decode(value or "") for key, value in secret.get("data", {}).items()}


def _at_home(name: str) -> Document:
    return {"name": name, "labels": component_labels("controller")}


def _pair_in(files: _Files) -> KeyPair:
    return KeyPair(files.get(CERTIFICATE_FILE, b""), files.get(KEY_FILE, b""))


def _secret(metadata: Document, pair: KeyPair, beside: _Files) -> Document:
    files = {CERTIFICATE_FILE: pair.certificate, KEY_FILE: pair.key, **beside}
    data = {name: base64.b64encode(content).decode() for name, content in files.items()}
    return {"metadata": metadata, "type": "kubernetes.io/tls", "data": data}
