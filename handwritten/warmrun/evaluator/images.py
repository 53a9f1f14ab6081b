"""Image names, such as `example.com/team/function:v1`."""

from dataclasses import dataclass
from functools import lru_cache

from warmrun_api.errors import InvalidRequest
from warmrun_api.validators import problems

LATEST = "latest"
DOCKER_HUB = "docker.io"


@dataclass(frozen=True, slots=True)
class Image:
    prefix: str  # the registry, and the path up to the last slash
    name: str
    tag: str  # empty only beside a digest
    digest: str = ""
    # Whether the tag is a version constraint, which is yet to be resolved.
    is_range: bool = False

    @property
    def registry(self) -> str:
        return self.prefix.partition("/")[0]

    @property
    def repository(self) -> str:
        return f"{self.prefix}/{self.name}".partition("/")[2]

    def is_under(self, prefix: str) -> bool:
        """Only whole path segments count: `a.io/team` does not cover `a.io/team2`."""
        return f"{self.prefix}/{self.name}/".startswith(prefix.rstrip("/") + "/")

    def __str__(self) -> str:
        tag, digest = self.tag and f":{self.tag}", self.digest and f"@{self.digest}"
        return f"{self.prefix}/{self.name}{tag}{digest}"


@lru_cache(maxsize=1024)
def parse_image(text: str, default_prefix: str) -> Image:
    """A bare name gets the default prefix. A path with no registry is on Docker Hub."""
    if found := problems("EvaluationRequest", {"image": text, "resourceList": ""}):
        raise InvalidRequest(f"the image {text[:100]!r} {found[0].message}")
    reference, _, digest = text.partition("@")
    prefix, _, last = reference.rpartition("/")
    name, _, tag = last.partition(":")
    return Image(
        qualified(prefix or default_prefix), name, tag or ("" if digest else LATEST), digest
    )


def qualified(prefix: str) -> str:
    """A prefix that starts with its registry."""
    prefix = prefix.rstrip("/")
    first = prefix.partition("/")[0]
    if first == f"index.{DOCKER_HUB}":
        return prefix.removeprefix("index.")
    if "." not in first and ":" not in first and first != "localhost":
        return f"{DOCKER_HUB}/{prefix}"
    return prefix
