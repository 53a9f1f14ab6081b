"""Requests to the Kubernetes API server, with its failures as our errors."""

import asyncio
import json
import os
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self

import aiohttp
import orjson

from warmrun.formats.retry_after import seconds_to_wait
from warmrun.store.interface import Document
from warmrun_api import errors
from warmrun_api.exchange import tcp
from warmrun_api.limits import PEER_SILENCE_SECONDS

# Where Kubernetes puts a Pod's token and the cluster's authority.
ACCOUNT_FOLDER = Path("/var/run/secrets/kubernetes.io/serviceaccount")
# A watch sends each object as one line, and etcd holds none above 1.5 MiB.
_LINE_BYTES = 2 * 1024 * 1024

_BY_STATUS: dict[int, type[errors.WarmrunError]] = {
    400: errors.InvalidRequest,
    401: errors.Unauthenticated,
    403: errors.Forbidden,
    404: errors.NotFound,
    409: errors.Conflict,
    410: errors.WatchExpired,
    413: errors.RequestTooLarge,
    422: errors.InvalidRequest,
}
# Errors that we recognize by their message, because Kubernetes gives them a generic status.
_BY_WORDS: dict[str, type[errors.WarmrunError]] = {
    "request is too large": errors.RequestTooLarge,
    "larger than max": errors.RequestTooLarge,
    "failed to create typed patch": errors.InvalidRequest,
    "Too large resource version": errors.WatchExpired,
}


class ApiServer:
    """A pool of connections. It shows no client certificate, which would win over any token.

    kubernetes_asyncio would add little to aiohttp here, and its import takes 40 MiB.
    """

    def __init__(self, url: str, ca_file: Path, token_file: Path) -> None:
        self.url = url
        self.ca_file = ca_file
        self._token_file = token_file
        trust = ssl.create_default_context(cafile=ca_file)
        # The authorities of older clusters lack the key identifiers that strictness wants.
        trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
        # No bound: each watch holds a connection, and a write must never wait for one to end.
        pool = aiohttp.TCPConnector(limit=0, ssl=trust, socket_factory=_new_socket)
        self._client = aiohttp.ClientSession(
            connector=pool, trust_env=True, read_bufsize=_LINE_BYTES
        )

    @classmethod
    def in_cluster(cls) -> Self:
        """The API server of this Pod's cluster, under the Pod's ServiceAccount."""
        host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"]
        return cls(
            f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}",
            ACCOUNT_FOLDER / "ca.crt",
            ACCOUNT_FOLDER / "token",
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close()

    def own_token(self) -> str:
        """Read for each request, as the kubelet replaces the file whenever it likes."""
        return self._token_file.read_text().strip()

    @asynccontextmanager
    async def request(
        self,
        method: str,
        path: str,
        *,
        token: str,
        timeout: aiohttp.ClientTimeout,
        query: Mapping[str, Any],
        headers: Mapping[str, str],
        body: Document | None = None,
    ) -> AsyncIterator[aiohttp.StreamReader]:
        """Gives the body of a successful reply."""
        # With no token, Kubernetes would serve the request as anonymous.
        if not (token and token.isascii() and token.isprintable() and " " not in token):
            raise errors.Unauthenticated("The request needs a well-formed bearer token.")
        send = partial(
            self._client.request,
            method,
            self.url + path,
            params={name: str(value) for name, value in query.items() if value},
            headers={"Authorization": f"Bearer {token}", "User-Agent": "warmrun", **headers},
            data=None if body is None else json.dumps(body),
            timeout=timeout,
        )
        try:
            response = await _once_admitted(send, timeout.total or timeout.connect)
            async with response:
                if not response.ok:
                    raise error_of(_status(response.status, await response.read()))
                yield response.content
        except (aiohttp.ClientError, OSError) as error:
            cause = "it did not answer in time" if isinstance(error, TimeoutError) else error
            raise errors.StoreUnavailable(f"Kubernetes cannot be reached: {cause}") from None


def _new_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """A watch that was cut off then ends soon, and does not leave its cache behind for long."""
    connection = socket.socket(*address[:3])
    tcp.give_up_after(connection, PEER_SILENCE_SECONDS)
    return connection


async def _once_admitted(
    send: Callable[[], Awaitable[Any]], seconds: float | None
) -> aiohttp.ClientResponse:
    """A 429 means that the request was not carried out, so even a write may be sent again.

    A wait that outlasts the deadline is still begun, since our callers retry as soon as we fail.
    """
    throttled = False
    try:
        async with asyncio.timeout(seconds):
            while True:
                response: aiohttp.ClientResponse = await send()
                if response.status != HTTPStatus.TOO_MANY_REQUESTS:
                    return response
                response.release()
                throttled = True
                await asyncio.sleep(seconds_to_wait(response.headers.get("Retry-After")))
                throttled = False
    except TimeoutError:
        if throttled:
            raise errors.StoreUnavailable(
                f"Kubernetes has too many requests, and took none of ours within {seconds:g} s."
            ) from None
        raise


def error_of(status: Document) -> errors.WarmrunError:
    """The error that a Kubernetes `Status` stands for."""
    message = status.get("message", "")
    if status.get("reason") == "AlreadyExists":
        return errors.AlreadyExists(message)
    by_words = (error for words, error in _BY_WORDS.items() if words in message)
    error = _BY_STATUS.get(status.get("code", 0)) or next(by_words, errors.StoreUnavailable)
    return error(message)


def _status(code: int, body: bytes) -> Document:
    try:
        return {"code": code, **orjson.loads(body)}
    except (ValueError, TypeError):  # From a proxy, or for a path that Kubernetes does not serve.
        return {"code": code, "message": body.decode(errors="replace").strip()}
