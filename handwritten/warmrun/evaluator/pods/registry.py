"""What an image's registry knows about it: its digest, its entrypoint and its tags."""

import hashlib
import platform
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import httpx

from warmrun.evaluator import versions
from warmrun.evaluator.images import DOCKER_HUB, Image
from warmrun.evaluator.pods.credentials import Login
from warmrun.evaluator.pods.repository import Repository
from warmrun_api.errors import ImagePullFailed
from warmrun_api.limits import CACHED_IMAGES

ARCHITECTURE = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())


class Inspection(NamedTuple):
    image: Image  # with a tag in place of a constraint
    digest: str
    command: list[str]


class Registry:
    """Remembers each answer for as long as it runs, so a tag that moves is not noticed."""

    def __init__(
        self,
        http: httpx.AsyncClient,
        logins_for: Callable[[Image], Awaitable[list[Login]]],
        mirrors: Mapping[str, str],
    ) -> None:
        self._http, self._logins_for = http, logins_for
        self._origins = {DOCKER_HUB: f"https://registry-1.{DOCKER_HUB}", **mirrors}
        self._known: dict[Image, Inspection] = {}

    async def inspect(self, image: Image) -> Inspection:
        if image not in self._known:
            async with self._repository(image) as repository:
                inspection = await _inspect(repository, image)
            if len(self._known) >= CACHED_IMAGES:
                del self._known[next(iter(self._known))]
            self._known[image] = inspection
        return self._known[image]

    @asynccontextmanager
    async def _repository(self, image: Image) -> AsyncIterator[Repository]:
        origin = self._origins.get(image.registry, f"https://{image.registry}").rstrip("/")
        is_official = image.prefix == DOCKER_HUB
        name = f"library/{image.name}" if is_official else image.repository
        try:
            yield Repository(self._http, origin, name, await self._logins_for(image))
        except ImagePullFailed as error:
            raise ImagePullFailed(f"cannot pull {image}: {error.detail}") from None
        except (LookupError, ValueError, TypeError, AttributeError, httpx.InvalidURL) as error:
            raise ImagePullFailed(f"cannot pull {image}: a malformed reply: {error!r}") from None


async def _inspect(repository: Repository, image: Image) -> Inspection:
    if image.is_range:
        image = replace(image, tag=await _highest_tag(repository, image.tag), is_range=False)
    digest, manifest = await _document(repository, "manifests", image.digest or image.tag)
    if "manifests" in manifest:
        _, manifest = await _document(repository, "manifests", _ours(manifest["manifests"]))
    _, blob = await _document(repository, "blobs", manifest["config"]["digest"])
    config = blob.get("config") or {}
    command = [*(config.get("Entrypoint") or []), *(config.get("Cmd") or [])]
    if not command:
        raise ImagePullFailed("it has no entrypoint and no command")
    return Inspection(image, digest, command)


async def _document(repository: Repository, section: str, reference: str) -> tuple[str, Any]:
    reply = await repository.get(f"{section}/{reference}")
    digest = f"sha256:{hashlib.sha256(reply.content).hexdigest()}"
    if reference.startswith("sha256:") and reference != digest:
        raise ImagePullFailed(f"what the registry sent for {reference} has another digest")
    return digest, reply.json()


def _ours(manifests: list[Any]) -> str:
    """Picks a Linux variant, of our architecture if there is one. Entrypoints rarely differ."""
    linux = [each for each in manifests if each.get("platform", {}).get("os") == "linux"]
    if not linux:
        raise ImagePullFailed("it has no variant for Linux")
    return str(
        max(linux, key=lambda each: each["platform"]["architecture"] == ARCHITECTURE)["digest"]
    )


async def _highest_tag(repository: Repository, constraint: str) -> str:
    best: list[str] = []
    page = "tags/list"
    while page:
        reply = await repository.get(page)
        if tag := versions.highest(constraint, [*best, *(reply.json()["tags"] or [])]):
            best = [tag]
        page = reply.links.get("next", {}).get("url", "")
    if not best:
        raise ImagePullFailed("no tag meets that constraint")
    return best[0]
