"""The user's kubeconfig files, read as kubectl reads them.

kubernetes_asyncio's loader is not used, since it hides a plugin's prompts and ignores `as`.
"""

import base64
import ipaddress
import os
import ssl
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlsplit

from warmrun.formats.documents import read_text
from warmrun.formats.yaml_documents import parse_documents
from warmrun_api.errors import InvalidRequest
from warmrun_api.exchange.replies import Document
from warmrun_api.exchange.server import Server


@dataclass(frozen=True, repr=False)
class Entry:
    """A cluster, a context or a user, with the file that defines it."""

    name: str
    fields: Document
    file: Path

    def get(self, field: str, kind: type = str) -> Any:
        """The field's value, which is empty if it is unset."""
        value = self.fields.get(field)
        if value is not None and not isinstance(value, kind):
            raise InvalidRequest(f"{self.file}: `{field}` of {self.name} must be a {kind.__name__}")
        return value or kind()

    def within(self, field: str) -> "Entry":
        return Entry(self.name, self.get(field, dict), self.file)

    def path(self, field: str) -> Path:
        """A relative path starts at the kubeconfig's folder."""
        return self.file.parent / str(self.get(field))

    def pem(self, field: str) -> str:
        """What `FIELD-data` holds, or else the file that `FIELD` names. It may be empty."""
        if data := self.get(f"{field}-data"):
            try:
                return base64.b64decode(data).decode()
            except ValueError:
                raise InvalidRequest(
                    f"{self.file}: `{field}-data` of {self.name} must be PEM in base64"
                ) from None
        return read_text(self.path(field)) if self.get(field) else ""


@dataclass(frozen=True)
class Context:
    namespace: str
    cluster: Entry
    user: Entry

    @classmethod
    def load(cls, name: str) -> Self:
        """Of the files in `KUBECONFIG`, the first that defines a name wins."""
        listed = os.environ.get("KUBECONFIG") or "~/.kube/config"
        paths = [Path(path).expanduser().absolute() for path in listed.split(os.pathsep) if path]
        files = {path: read_file(path) for path in paths if path.exists()}

        def find(kind: str, wanted: str) -> Entry:
            for path, config in files.items():
                if found := entry_in(config, path, kind, wanted):
                    return found
            raise InvalidRequest(f"there is no {kind} {wanted!r} in {listed}")

        context = find("context", name)
        user = context.get("user")
        return cls(
            context.get("namespace"),
            find("cluster", context.get("cluster")),
            find("user", user) if user else Entry("", {}, context.file),
        )

    @property
    def url(self) -> str:
        server: str = self.cluster.get("server").rstrip("/")
        if not server:
            raise InvalidRequest(f"the cluster {self.cluster.name} has no `server`")
        url = server if "://" in server else f"https://{server}"
        try:
            urlsplit(url)
        except ValueError as error:
            raise InvalidRequest(f"`server` of {self.cluster.name} is no URL: {error}") from None
        return url

    def tls(self) -> ssl.SSLContext:
        tls = Server(self.url, ca_bundle=self.cluster.pem("certificate-authority") or None).tls()
        if self.cluster.get("insecure-skip-tls-verify", bool):
            tls.check_hostname = False
            tls.verify_mode = ssl.CERT_NONE
        return tls

    def proxy(self) -> str | None:
        return proxy_for(self.url, self.cluster.get("proxy-url"))

    def impersonation(self) -> list[tuple[str, str]]:
        """The headers that make Kubernetes take the user for the one that `as` names."""
        user = self.user
        headers = [
            ("Impersonate-User", user.get("as")),
            ("Impersonate-Uid", user.get("as-uid")),
            *(("Impersonate-Group", group) for group in user.get("as-groups", list)),
            *(
                (f"Impersonate-Extra-{quote(key, safe='')}", value)
                for key in user.get("as-user-extra", dict)
                for value in user.within("as-user-extra").get(key, list)
            ),
        ]
        headers = [(name, str(value)) for name, value in headers if value]
        if headers and not user.get("as"):
            raise InvalidRequest(f"the user {user.name} has other `as-` fields, but no `as`")
        return headers


def read_file(path: Path) -> Document:
    config: object = next(iter(parse_documents(read_text(path), str(path))), {})
    if not isinstance(config, dict):
        raise InvalidRequest(f"{path} is not a kubeconfig")
    return config


def entry_in(config: Document, path: Path, kind: str, name: str) -> Entry | None:
    """Its fields are `config`'s own, so that an edit of them is an edit of `config`."""
    for item in Entry("the file", config, path).get(f"{kind}s", list):
        if isinstance(item, dict) and str(item.get("name")) == name:
            return Entry(name, item, path).within(kind)
    return None


def proxy_for(url: str, configured: str = "") -> str | None:
    """The configured proxy, or else the environment's."""
    proxy = configured or _proxy_from_environment(url)
    if not proxy:
        return None
    scheme, has_scheme, _ = proxy.partition("://")
    if has_scheme and scheme not in ("http", "https"):
        origin = "`proxy-url`" if configured else f"{urlsplit(url).scheme.upper()}_PROXY"
        raise InvalidRequest(
            f"{origin} names a {scheme} proxy, and only http and https proxies are supported"
        )
    return proxy if has_scheme else f"http://{proxy}"


def _proxy_from_environment(url: str) -> str | None:
    """As in Go, loopback is never proxied, and `NO_PROXY` may hold networks."""
    parts, proxies = urlsplit(url), urllib.request.getproxies_environment()
    if parts.hostname == "localhost" or urllib.request.proxy_bypass(parts.netloc):
        return None
    for network in ("127.0.0.0/8", "::1", *proxies.get("no", "").split(",")):
        with suppress(ValueError):
            address = ipaddress.ip_address(parts.hostname or "")
            if address in ipaddress.ip_network(network.strip(), strict=False):
                return None
    return proxies.get(parts.scheme)
