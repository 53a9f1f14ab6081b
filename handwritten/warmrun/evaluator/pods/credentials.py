"""Registry logins from image pull Secrets, matched to images as the kubelet matches them."""

import base64
import json
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from warmrun.evaluator.images import DOCKER_HUB, Image
from warmrun.store.interface import Store
from warmrun.store.kinds import SECRET
from warmrun_api.errors import ImagePullFailed, NotFound

Login = tuple[str, str]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PullSecrets:
    store: Store
    namespace: str
    names: Sequence[str]

    async def logins_for(self, image: Image) -> list[Login]:
        """The most specific comes first. The Secrets are read afresh, so they may be rotated."""
        found: list[tuple[str, Login]] = []
        for name in self.names:
            try:
                secret = await self.store.get(SECRET, self.namespace, name)
                entries = _entries(secret.get("data") or {}, name)
                found += [(_pattern(server), _login(entry)) for server, entry in entries.items()]
            except NotFound:
                continue  # As the kubelet does: the image may be public.
            except (LookupError, ValueError, TypeError, AttributeError):
                raise ImagePullFailed(f"the Secret {name} is no valid Docker config") from None
        found.sort(key=lambda each: each[0], reverse=True)
        return [login for pattern, login in found if _matches(pattern, image)]


def _entries(data: dict[str, str], name: str) -> Any:
    if ".dockerconfigjson" in data:
        return json.loads(base64.b64decode(data[".dockerconfigjson"])).get("auths", {})
    if ".dockercfg" in data:
        return json.loads(base64.b64decode(data[".dockercfg"]))
    _log.warning("The pull Secret %s has neither .dockerconfigjson nor .dockercfg", name)
    return {}


def _pattern(server: str) -> str:
    """Drops the scheme, and the API's version that older tools write after the host."""
    host, _, path = server.rpartition("://")[2].partition("/")
    host = DOCKER_HUB if host == f"index.{DOCKER_HUB}" else host
    return f"{host}/{re.sub('^v[12](/|$)', '', path)}"


def _matches(pattern: str, image: Image) -> bool:
    """A `*` stands within one label of the host. The ports are equal, and the path is a prefix."""
    address, _, path = pattern.partition("/")
    (globs, _, port), (host, _, its_port) = address.partition(":"), image.registry.partition(":")
    return (
        port == its_port
        and globs.count(".") == host.count(".")
        and all(map(fnmatchcase, host.split("."), globs.split(".")))
        and image.repository.startswith(path)
    )


def _login(entry: dict[str, Any]) -> Login:
    if entry.get("auth"):
        username, _, password = base64.b64decode(entry["auth"]).decode().partition(":")
        return username, password
    return entry.get("username", ""), entry.get("password", "")
