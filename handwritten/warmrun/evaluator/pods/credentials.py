"""Registry logins from image pull Secrets."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from warmrun.evaluator.images import DOCKER_HUB, Image
from warmrun.store.interface import Store
from warmrun.store.kinds import SECRET
from warmrun_api.errors import ImagePullFailed, NotFound

Login = tuple[str, str]


@dataclass(frozen=True)
class PullSecrets:
    store: Store
    namespace: str
    names: Sequence[str]

    async def login_for(self, image: Image) -> Login | None:
        """That of the longest prefix. The Secrets are read afresh, so they may be rotated."""
        logins: dict[str, Login] = {}
        for name in self.names:
            try:
                secret = await self.store.get(SECRET, self.namespace, name)
                logins = _logins(secret["data"][".dockerconfigjson"]) | logins
            except NotFound:
                continue  # As the kubelet does: the image may be public.
            except (LookupError, ValueError, TypeError, AttributeError):
                raise ImagePullFailed(f"the Secret {name} has no valid .dockerconfigjson") from None
        prefix = max(filter(image.is_under, logins), key=len, default=None)
        return logins[prefix] if prefix else None


def _logins(encoded: str) -> dict[str, Login]:
    entries = json.loads(base64.b64decode(encoded))["auths"]
    return {_prefix(server): _login(entry) for server, entry in entries.items()}


def _prefix(server: str) -> str:
    prefix = server.rpartition("://")[2].rstrip("/").removesuffix("/v1").removesuffix("/v2")
    return DOCKER_HUB if prefix == f"index.{DOCKER_HUB}" else prefix


def _login(entry: dict[str, Any]) -> Login:
    if entry.get("auth"):
        username, _, password = base64.b64decode(entry["auth"]).decode().partition(":")
        return username, password
    return entry.get("username", ""), entry.get("password", "")
