"""The FunctionConfigs in force, and the one matcher that all evaluators use."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from warmrun.evaluator import versions
from warmrun.evaluator.images import Image, parse_image, qualified
from warmrun.evaluator.interface import Request
from warmrun.formats.durations import seconds
from warmrun_api.errors import InvalidRequest
from warmrun_api.models import FunctionConfig, FunctionConfigSpec


class Catalog:
    def __init__(self, default_prefix: str) -> None:
        self.default_prefix = default_prefix
        self.specs: dict[str, FunctionConfigSpec] = {}

    def load(self, configs: Iterable[FunctionConfig]) -> list[str]:
        """Puts these in force. Returns, for each, why it is ignored, or an empty string."""
        chosen: dict[str, FunctionConfig] = {}
        complaints = []
        for config in configs:
            complaint = _mistake(config.spec)
            if (
                not complaint
                and (first := chosen.setdefault(config.spec.image, config)) is not config
            ):
                complaint = f"{first.metadata.name} already configures {config.spec.image}"
            complaints.append(complaint)
        self.specs = {image: config.spec for image, config in chosen.items()}
        return complaints

    def image_of(self, request: Request) -> Image:
        image = parse_image(request.image, self.default_prefix)
        if not request.tag:
            return image
        if not versions.is_valid(request.tag):
            raise InvalidRequest(f"{request.tag[:100]!r} is neither a tag nor a version constraint")
        return replace(image, tag=request.tag, digest="", is_range=True)

    def spec_for(self, image: Image) -> FunctionConfigSpec | None:
        spec = self.specs.get(image.name)
        return spec if spec and self.has_prefix(image, spec.prefixes) else None

    def has_prefix(self, image: Image, prefixes: Sequence[str]) -> bool:
        """An empty prefix is the default one. With no prefixes, any will do."""
        return not prefixes or any(
            image.is_under(qualified(prefix or self.default_prefix)) for prefix in prefixes
        )


def has_tag(image: Image, tags: Iterable[str]) -> bool:
    return bool(image.tag) and any(
        versions.covers(tag, image.tag) or (image.is_range and versions.covers(image.tag, tag))
        for tag in tags
    )


def _mistake(spec: FunctionConfigSpec) -> str:
    if "/" in spec.image or ":" in spec.image:
        return "spec.image is a name alone; its registry goes in spec.prefixes, its tag in tags"
    for executor in (spec.go_executor, spec.binary_executor, spec.pod_executor):
        for tag in executor.tags if executor else ():
            if not versions.is_valid(tag):
                return f"{tag!r} is neither a tag nor a version constraint"
    if spec.binary_executor and ".." in PurePosixPath(spec.binary_executor.path).parts:
        return "spec.binaryExecutor.path must not hold '..'"
    if spec.pod_executor and spec.pod_executor.time_to_live:
        try:
            seconds(spec.pod_executor.time_to_live)
        except ValueError as error:
            return f"spec.podExecutor.timeToLive: {error}"
    return ""
