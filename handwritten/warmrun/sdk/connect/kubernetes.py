"""The Kubernetes API as one context of the user's kubeconfig sees it."""

import asyncio
import ssl
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp

from warmrun.formats.retry_after import seconds_to_wait
from warmrun.sdk.connect.credentials import Credentials, credentials_of
from warmrun.sdk.connect.kubeconfig import Context
from warmrun_api import limits, names
from warmrun_api.errors import (
    Forbidden,
    InvalidRequest,
    NotFound,
    Unauthenticated,
    Unreachable,
    WarmrunError,
)
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.request import segment

T = TypeVar("T")
Tunnel = aiohttp.ClientWebSocketResponse[Any]

# The shortest life that Kubernetes grants a token.
_TOKEN_SECONDS = 600
_CHECK_SECONDS = 60
_BY_STATUS: dict[int, type[WarmrunError]] = {401: Unauthenticated, 403: Forbidden, 404: NotFound}


@dataclass(frozen=True, repr=False)
class _Login:
    context: Context
    url: str
    credentials: Credentials
    tls: ssl.SSLContext
    proxy: str | None
    impersonation: list[tuple[str, str]]

    def options(self) -> dict[str, Any]:
        token = self.credentials.token.strip()
        bearer = [("Authorization", f"Bearer {token}")] if token else []
        return {
            "headers": [*bearer, *self.impersonation],
            "ssl": self.tls,
            "server_hostname": self.context.cluster.get("tls-server-name") or None,
            "proxy": self.proxy,
        }


@dataclass
class _Refusal(Exception):
    status: int
    message: str
    headers: Mapping[str, str] = field(repr=False)


class KubeContext:
    def __init__(self, name: str, http: aiohttp.ClientSession) -> None:
        self.name = name
        self._http = http
        self._login: _Login | None = None
        # Only one login at a time, so that a plugin prompts the user once.
        self._logging_in = asyncio.Lock()
        self._checked = time.monotonic()
        self._borrowed = ("", 0.0)

    async def namespace(self) -> str:
        """The context's own, which may be empty."""
        return (await self._current()).context.namespace

    async def gateway_token(self, namespace: str) -> str:
        """The user's token if it says who they are. Otherwise they borrow a ServiceAccount's.

        Neither a client certificate nor `as` can be passed on to the gateway.
        """
        login = await self._current()
        if login.impersonation or (login.credentials.certificate and not login.credentials.token):
            token, renewal = self._borrowed
            if time.time() >= renewal:
                token = await self._borrow(namespace)
                self._borrowed = (token, time.time() + _TOKEN_SECONDS / 2)
            return token
        if not login.credentials.token:
            raise Unauthenticated(f"the context {self.name} gives no token and no certificate")
        if time.monotonic() - self._checked > _CHECK_SECONDS:
            # A plugin need not say when its token expires, and we do not see the gateway's 401.
            self._checked = time.monotonic()
            with suppress(Forbidden, NotFound, Unreachable):
                await self.request("/version")
            login = await self._current()
        return login.credentials.token

    async def request(self, path: str, body: Document | None = None) -> Document:
        """A GET, or with a body a POST."""

        async def send(login: _Login) -> Document:
            method, url = "POST" if body else "GET", login.url + path
            async with self._http.request(method, url, json=body, **login.options()) as response:
                if response.ok:
                    document: Document = await response.json()
                    return document
                is_status = response.content_type == "application/json"
                message = (await response.json()).get("message") if is_status else response.reason
            raise _Refusal(response.status, f"Kubernetes says: {message}", response.headers)

        return await self._until_answered(send)

    async def websocket(self, path: str, protocol: str) -> Tunnel:
        async def send(login: _Login) -> Tunnel:
            url = login.url + path
            try:
                tunnel: Tunnel = await self._http.ws_connect(
                    url, protocols=[protocol], **login.options()
                )
            except aiohttp.WSServerHandshakeError as error:
                message = f"Kubernetes answers {path} with HTTP {error.status}"
                raise _Refusal(error.status, message, error.headers or {}) from error
            return tunnel

        return await self._until_answered(send)

    async def _borrow(self, namespace: str) -> str:
        accounts = f"/api/v1/namespaces/{segment(namespace)}/serviceaccounts"
        wanted = {"spec": {"expirationSeconds": _TOKEN_SECONDS}}
        for account in (names.DEPLOYER_ROLE, names.CALLER_ROLE):
            with suppress(Forbidden):
                granted = await self.request(f"{accounts}/{account}/token", wanted)
                return str(granted["status"]["token"])
        raise Forbidden(
            f"the context {self.name} uses a client certificate or `as`, so it must borrow a "
            f"token. That takes the Role {names.DEPLOYER_ROLE} or {names.CALLER_TOKEN_ROLE} "
            f"in the namespace {namespace}."
        )

    async def _until_answered(self, send: Callable[[_Login], Awaitable[T]]) -> T:
        """Waits when Kubernetes asks for that, and logs in again once after a 401."""
        known, login = self._login, await self._current()
        may_renew = login is known
        deadline = time.monotonic() + limits.KUBERNETES_REQUEST_SECONDS
        while True:
            try:
                async with asyncio.timeout(limits.CLIENT_CONNECT_SECONDS):
                    return await send(login)
            except (aiohttp.ClientError, TimeoutError) as error:
                cause = str(error) or "timed out"
                raise Unreachable(f"cannot reach the cluster of {self.name}: {cause}") from error
            except _Refusal as refusal:
                status, wait = refusal.status, seconds_to_wait(refusal.headers.get("Retry-After"))
                if status == HTTPStatus.UNAUTHORIZED and may_renew:
                    login, may_renew = await self._current(rejected=login), False
                elif status == HTTPStatus.TOO_MANY_REQUESTS and time.monotonic() + wait < deadline:
                    await asyncio.sleep(wait)
                else:
                    raise _BY_STATUS.get(status, Unreachable)(refusal.message) from None

    async def _current(self, rejected: _Login | None = None) -> _Login:
        async with self._logging_in:
            login = self._login
            if login is None or login is rejected or time.time() >= login.credentials.expiry:
                login = self._login = await self._log_in()
            return login

    async def _log_in(self) -> _Login:
        cannot = f"cannot use the context {self.name}"
        try:
            context = Context.load(self.name)
            # A mistake in these is reported before the user is asked to log in.
            url, tls, proxy = context.url, context.tls(), context.proxy()
            impersonation = context.impersonation()
            credentials = await credentials_of(context, self._http)
            credentials.add_to(tls)
        except WarmrunError as error:
            raise type(error)(f"{cannot}: {error.detail}") from error
        except KeyError as error:
            raise InvalidRequest(f"{cannot}: {error} is missing") from error
        except (OSError, ValueError, TypeError) as error:
            raise InvalidRequest(f"{cannot}: {error}") from error
        return _Login(context, url, credentials, tls, proxy, impersonation)
