# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
"""What a Pod may lack, and what needs it."""

from enum import StrEnum
from typing import Any, NamedTuple

from warmrun_api.envelope import Envelope


class Feature(StrEnum):
    TOOLS = "tools"
    """Calls that name one of a module's tools."""
    SPAWNED_CALLS = "spawnedCalls"
    """Calls that go on without their sender, and whose results are kept."""
    REVISIONS = "revisions"
    """Runs whose source is in a Revision."""
    STREAMED_BODY = "streamedBody"
    """Calls whose body is a stream."""
    UPDATE_IN_PLACE = "updateInPlace"
    """A Function's new revision, beside the old one on a Pod that is full."""
    ISOLATION = "isolation"
    """Runs that are kept apart from all else."""
    MEMORY_LIMIT = "memoryLimit"
    """Runs whose memory is limited."""
    PRELOAD = "preload"
    """Workers that are forked from a process that has imported the handler."""
    SHARED_CACHE = "sharedCache"
    """A cache folder that Functions share."""
    WEB = "web"
    """Calls that hold an HTTP request, and replies with a status and headers."""


class RunField(NamedTuple):
    # The attributes that lead to it from a `RunSpec`.
    path: tuple[str, ...]
    default: Any
    needs: tuple[Feature, ...]
    # Its key in `RunOptions`. Empty if it does not reach the worker.
    option: str


RUN_FIELDS: list[RunField] = [
    RunField(
        ("mode", "function", "interface"),
        None,
        (Feature.WEB,),
        "interface",
    ),
    RunField(
        ("source_revision",),
        None,
        (Feature.REVISIONS,),
        "",
    ),
    RunField(
        ("mode", "function", "isolation"),
        None,
        (Feature.ISOLATION,),
        "isolation",
    ),
    RunField(
        ("mode", "function", "preload"),
        False,
        (Feature.PRELOAD,),
        "preload",
    ),
    RunField(
        ("mode", "function", "shared_cache"),
        False,
        (Feature.SHARED_CACHE,),
        "sharedCache",
    ),
    RunField(
        ("resources", "limits", "memory"),
        None,
        (Feature.MEMORY_LIMIT,),
        "memory",
    ),
]


def needed_by_fields(envelope: Envelope) -> tuple[Feature, ...]:
    """What the envelope needs for its form and its fields."""
    needs: tuple[Feature, ...] = ()
    if envelope.form == "tool":
        needs += (Feature.TOOLS,)
    if envelope.form == "items":
        needs += (Feature.STREAMED_BODY,)
    if envelope.form == "bytes":
        needs += (Feature.STREAMED_BODY,)
    if envelope.form == "http":
        needs += (Feature.WEB,)
    if envelope.tool:
        needs += (Feature.TOOLS,)
    if envelope.method:
        needs += (Feature.WEB,)
    if envelope.target:
        needs += (Feature.WEB,)
    if envelope.root_path:
        needs += (Feature.WEB,)
    if envelope.headers:
        needs += (Feature.WEB,)
    if envelope.scheme:
        needs += (Feature.WEB,)
    if envelope.client:
        needs += (Feature.WEB,)
    if envelope.public:
        needs += (Feature.WEB,)
    return needs
