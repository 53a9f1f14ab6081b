"""Requests to the Kubernetes API server, with its failures as our errors."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self

import aiohttp
import orjson
from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.client.rest import RESTClientObject
from kubernetes_asyncio.config import incluster_config

from warmrun.formats.retry_after import seconds_to_wait
from warmrun.store.interface import Document
from warmrun_api import errors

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
# Kubernetes gives these a status that says less than its words do.
_BY_WORDS: dict[str, type[errors.WarmrunError]] = {
    "request is too large": errors.RequestTooLarge,
    "larger than max": errors.RequestTooLarge,
    "failed to create typed patch": errors.InvalidRequest,
    "Too large resource version": errors.WatchExpired,
}


class ApiServer:
    """A pool of connections. It shows no client certificate, which would win over any token."""

    def __init__(self, url: str, ca_file: Path, token_file: Path) -> None:
        self.url = url
        self.ca_file = ca_file
        self._token_file = token_file
        configuration = Configuration(host=url, ssl_ca_cert=str(ca_file))
        # The authorities of older clusters lack the key identifiers that strictness wants.
        configuration.disable_strict_ssl_verification = True
        # No bound: each watch holds a connection, and a write must never wait for one to end.
        self._client = RESTClientObject(configuration, maxsize=0)

    @classmethod
    def in_cluster(cls) -> Self:
        """The API server of this Pod's cluster, under the Pod's ServiceAccount."""
        host = os.environ[incluster_config.SERVICE_HOST_ENV_NAME]
        port = os.environ[incluster_config.SERVICE_PORT_ENV_NAME]
        return cls(
            f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}",
            Path(incluster_config.SERVICE_CERT_FILENAME),
            Path(incluster_config.SERVICE_TOKEN_FILENAME),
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
            query_params={name: value for name, value in query.items() if value},
            headers={"Authorization": f"Bearer {token}", "User-Agent": "warmrun", **headers},
            body=body,
            _preload_content=False,
            _request_timeout=timeout,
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
