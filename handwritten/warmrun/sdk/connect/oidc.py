"""A kubeconfig's `auth-provider: oidc`.

Many issuers accept a refresh token only once. So the new one is saved where kubectl finds it, and
the old one is not spent unless that can be done.
"""

import asyncio
import base64
import json
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote_plus

import aiohttp
import yaml

from warmrun.sdk.connect.kubeconfig import Entry, entry_in, proxy_for, read_file
from warmrun_api import limits
from warmrun_api.errors import Unauthenticated, Unreachable
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.server import Server

_LOCK_SECONDS = limits.CLIENT_CONNECT_SECONDS
_POLL_SECONDS = 0.05


async def id_token(user: Entry, http: aiohttp.ClientSession, valid_for: float) -> str:
    """A token that lasts `valid_for` seconds, or else the best that there is."""
    provider = _provider(user)
    renewable = provider.get("refresh-token")
    if _expiry(provider.get("id-token")) > time.time() + (valid_for if renewable else 0):
        return str(provider.get("id-token"))
    if not renewable:
        raise Unauthenticated("the id-token has expired, with no refresh-token. Log in again.")
    async with _editing(user.file) as config:
        latest = _provider(entry_in(config, user.file, "user", user.name) or user)
        # Otherwise another program has already refreshed it.
        if latest.get("id-token") == provider.get("id-token"):
            latest.fields.update(await _refresh(latest, http))
    if not latest.get("id-token"):
        raise Unauthenticated("the issuer gave no id_token. Log in again with the scope `openid`.")
    return str(latest.get("id-token"))


def _provider(user: Entry) -> Entry:
    return user.within("auth-provider").within("config")


def _expiry(token: str) -> float:
    try:
        return float(json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["exp"])
    except (ValueError, LookupError, TypeError):
        return 0


async def _refresh(provider: Entry, http: aiohttp.ClientSession) -> Document:
    """The fields of the provider's config that change."""
    issuer = provider.get("idp-issuer-url").rstrip("/")
    tls = Server(issuer, ca_bundle=provider.pem("idp-certificate-authority") or None).tls()
    timeout = aiohttp.ClientTimeout(total=limits.CLIENT_CONNECT_SECONDS)

    async def ask(url: str, form: Document | None = None, **headers: str) -> Document:
        method, proxy = "POST" if form else "GET", proxy_for(url)
        async with http.request(
            method, url, data=form, headers=headers, ssl=tls, proxy=proxy, timeout=timeout
        ) as response:
            if not response.ok:
                said = " ".join((await response.text()).split())[:200]
                raise Unauthenticated(f"{url} answers {response.status}: {said}. Log in again.")
            document: Document = await response.json(content_type=None)
            return document

    grant = {"grant_type": "refresh_token", "refresh_token": provider.get("refresh-token")}
    client, secret = provider.get("client-id"), provider.get("client-secret")
    try:
        endpoint = (await ask(f"{issuer}/.well-known/openid-configuration"))["token_endpoint"]
        # Issuers differ in where they want the client's secret, so both ways are tried.
        try:
            login = base64.b64encode(f"{quote_plus(client)}:{quote_plus(secret)}".encode()).decode()
            tokens = await ask(endpoint, grant, Authorization=f"Basic {login}")
        except Unauthenticated:
            in_form = {"client_id": client} | ({"client_secret": secret} if secret else {})
            tokens = await ask(endpoint, grant | in_form)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unreachable(f"cannot reach {issuer}: {str(error) or 'timed out'}") from error
    return {
        "id-token": tokens.get("id_token", ""),
        "refresh-token": tokens.get("refresh_token") or grant["refresh_token"],
    }


@asynccontextmanager
async def _editing(file: Path) -> AsyncIterator[Document]:
    """Gives the file's content and saves it afterwards. Fails first if it cannot be written."""
    target = file.resolve()
    async with _locked(file):
        target.open("r+").close()
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            config = read_file(file)
            yield config
            draft = Path(folder, target.name)
            draft.write_text(yaml.safe_dump(config, sort_keys=False))
            shutil.copymode(target, draft)
            draft.replace(target)


@asynccontextmanager
async def _locked(file: Path) -> AsyncIterator[None]:
    """Takes the lock that kubectl takes."""
    lock, deadline = Path(f"{file}.lock"), time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            lock.touch(exist_ok=False)
            break
        except FileExistsError:
            if time.monotonic() > deadline:
                raise Unauthenticated(
                    f"the login cannot be renewed while {lock} exists. "
                    "Delete it if no kubectl or krt is running."
                ) from None
            await asyncio.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)
