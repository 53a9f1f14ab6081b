"""The Kubernetes API as one context of the user's kubeconfig sees it."""

import asyncio
import os
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import yaml
from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.config import ConfigException, load_kube_config

from warmrun_api import limits, names
from warmrun_api.errors import Forbidden, InvalidRequest, NotFound, Unauthenticated, Unreachable
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import segment
from warmrun_api.exchange.server import Server

Tunnel = aiohttp.ClientWebSocketResponse[Any]

# The shortest life that Kubernetes grants a token.
_TOKEN_SECONDS = 600
_REFRESH_SECONDS = 60


class KubeContext:
    """Call `load` first."""

    def __init__(self, name: str, http: aiohttp.ClientSession) -> None:
        self.name = name
        self.namespace: str | None = None
        self._http = http
        self._settings = Configuration()
        self._tls = ssl.create_default_context()
        self._loaded = 0.0
        self._borrowed = ("", 0.0)

    async def load(self) -> None:
        """Runs the context's exec plugin, if it has one."""
        file = os.environ.get("KUBECONFIG") or "~/.kube/config"
        try:
            loader = await load_kube_config(file, self.name, self._settings, persist_config=False)
            self._tls = _tls_of(self._settings)
        except (ConfigException, yaml.YAMLError, OSError, ValueError, TypeError) as error:
            raise InvalidRequest(
                f"cannot use the context {self.name} of {file}: {error}"
            ) from error
        self.namespace = (loader.current_context or {}).get("context", {}).get("namespace")
        self._loaded = time.monotonic()

    async def gateway_token(self, namespace: str) -> str:
        """The user's token. A client certificate cannot be passed on, so its holder borrows one."""
        await self._refresh()
        if own := self._authorization().get("Authorization"):
            return own.removeprefix("Bearer ")
        if not self._settings.cert_file:
            raise Unauthenticated(f"the context {self.name} gives no token and no certificate")
        token, renewal = self._borrowed
        if time.time() >= renewal:
            account = (
                f"/api/v1/namespaces/{segment(namespace)}/serviceaccounts/{names.DEPLOYER_ROLE}"
            )
            granted = await self.request(
                f"{account}/token", {"spec": {"expirationSeconds": _TOKEN_SECONDS}}
            )
            token = granted["status"]["token"]
            self._borrowed = (token, time.time() + _TOKEN_SECONDS / 2)
        return token

    async def request(self, path: str, body: Document | None = None) -> Document:
        """A GET, or with a body a POST."""
        async with (
            self._reaching() as options,
            self._http.request(
                "POST" if body else "GET", self._url(path), json=body, **options
            ) as response,
        ):
            if response.ok:
                document: Document = await response.json()
                return document
            is_status = response.content_type == "application/json"
            message = (await response.json()).get("message") if is_status else response.reason
        error = {401: Unauthenticated, 403: Forbidden, 404: NotFound}.get(
            response.status, Unreachable
        )
        raise error(f"Kubernetes says: {message}")

    async def websocket(self, path: str, protocol: str) -> Tunnel:
        async with self._reaching() as options:
            try:
                tunnel: Tunnel = await self._http.ws_connect(
                    self._url(path), protocols=[protocol], **options
                )
            except aiohttp.WSServerHandshakeError as error:
                refusal = Forbidden if error.status == 403 else Unreachable
                raise refusal(f"Kubernetes answers {path} with HTTP {error.status}") from error
        return tunnel

    @asynccontextmanager
    async def _reaching(self) -> AsyncIterator[dict[str, Any]]:
        await self._refresh()
        try:
            async with asyncio.timeout(limits.CLIENT_CONNECT_SECONDS):
                yield {
                    "headers": self._authorization(),
                    "ssl": self._tls,
                    "server_hostname": self._settings.tls_server_name,
                    "proxy": self._settings.proxy,
                }
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or "timed out"
            raise Unreachable(f"cannot reach the cluster of {self.name}: {cause}") from error

    async def _refresh(self) -> None:
        if time.monotonic() - self._loaded > _REFRESH_SECONDS:
            await self.load()

    def _authorization(self) -> dict[str, str]:
        token = self._settings.api_key.get("BearerToken")
        return {"Authorization": token.strip()} if token else {}

    def _url(self, path: str) -> str:
        return str(self._settings.host).rstrip("/") + path


def _tls_of(settings: Configuration) -> ssl.SSLContext:
    tls = Server(str(settings.host), ca_file=settings.ssl_ca_cert).tls()
    if not settings.verify_ssl:
        tls.check_hostname = False
        tls.verify_mode = ssl.CERT_NONE
    if settings.cert_file:
        tls.load_cert_chain(settings.cert_file, settings.key_file)
    return tls
