"""HTTP to one repository of an image registry, with the login that it asks for."""

import asyncio
import base64
from urllib.request import parse_http_list, parse_keqv_list

import httpx

from warmrun.evaluator.pods.credentials import Login
from warmrun_api.errors import ImagePullFailed
from warmrun_api.limits import REGISTRY_REPLY_BYTES, REGISTRY_SECONDS

_ACCEPT = (
    "application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, "
    "application/vnd.docker.distribution.manifest.list.v2+json, "
    "application/vnd.docker.distribution.manifest.v2+json, application/json"
)
_CAUSES = {
    401: "the registry wants a login that no pull Secret gives",
    403: "the registry refuses access",
    404: "the registry has no such image",
    429: "the registry limits our rate",
}


class Repository:
    def __init__(
        self, http: httpx.AsyncClient, origin: str, name: str, logins: list[Login]
    ) -> None:
        self._http, self._name, self._logins = http, name, logins
        self._base = httpx.URL(f"{origin}/v2/{name}/")
        self._authorization = ""

    async def get(self, path: str) -> httpx.Response:
        url = self._base.join(path)
        if url.netloc != self._base.netloc:
            raise ImagePullFailed(f"the registry refers to another host, {url.host}")
        reply = await self._fetch(url, self._authorization)
        if reply.status_code == httpx.codes.UNAUTHORIZED:
            challenge = reply.headers.get("www-authenticate", "")
            # Each is tried, as by the kubelet, so that a stale login does not hide a good one.
            for basic in map(_basic, self._logins) if self._logins else [""]:
                reply = await self._fetch_as(basic, url, challenge)
                if reply.status_code not in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
                    break
        return _successful(reply)

    async def _fetch_as(self, basic: str, url: httpx.URL, challenge: str) -> httpx.Response:
        self._authorization = basic
        scheme, _, parameters = challenge.partition(" ")
        if scheme.lower() == "bearer":
            reply = await self._ask_for_token(basic, parameters)
            if not reply.is_success:
                return reply
            granted = reply.json()
            self._authorization = f"Bearer {granted.get('token') or granted['access_token']}"
        return await self._fetch(url, self._authorization)

    async def _ask_for_token(self, basic: str, parameters: str) -> httpx.Response:
        asked = parse_keqv_list(parse_http_list(parameters))
        realm = httpx.URL(asked["realm"])
        if realm.scheme not in ("https", self._base.scheme):
            raise ImagePullFailed("the registry asks for a login over plain HTTP")
        query = {"service": asked.get("service", ""), "scope": f"repository:{self._name}:pull"}
        return await self._fetch(realm.copy_merge_params(query), basic)

    async def _fetch(self, url: httpx.URL, authorization: str) -> httpx.Response:
        """httpx drops the authorization when a redirect leads to another host."""
        headers = {"accept": _ACCEPT} | ({"authorization": authorization} if authorization else {})
        body = bytearray()
        try:
            async with (
                asyncio.timeout(REGISTRY_SECONDS),
                self._http.stream(
                    "GET", url, headers=headers, follow_redirects=True, timeout=None
                ) as reply,
            ):
                async for chunk in reply.aiter_bytes():
                    body += chunk
                    if len(body) > REGISTRY_REPLY_BYTES:
                        raise ImagePullFailed(f"a reply is over {REGISTRY_REPLY_BYTES} bytes")
        except TimeoutError:
            raise ImagePullFailed(f"{url.host} did not answer in {REGISTRY_SECONDS} s") from None
        except httpx.HTTPError as error:
            raise ImagePullFailed(f"cannot reach {url.host}: {error}") from None
        reply.headers.pop("content-encoding", None)
        return httpx.Response(reply.status_code, headers=reply.headers, content=bytes(body))


def _basic(login: Login) -> str:
    return "Basic " + base64.b64encode(":".join(login).encode()).decode()


def _successful(reply: httpx.Response) -> httpx.Response:
    if not reply.is_success:
        cause = _CAUSES.get(reply.status_code, "the registry failed")
        raise ImagePullFailed(f"{cause} (HTTP {reply.status_code})")
    return reply
