"""What reaches a worker, and which features a Pod needs for it."""

from typing import Literal

from codegen.model.base import Documented, Node


class Gated(Node):
    needs: list[str]
    """The features that a Pod must have once this is used. Empty only if an older Pod may ignore
    it."""


class Form(Documented, Gated):
    """A way to read a call's body."""


class EnvelopeField(Documented, Gated):
    """A field of a call that reaches the worker. It counts as used when it is not empty or 0."""

    number: int
    """Its number in the protobuf message `Call`."""
    type: Literal["string", "repeated string", "bool", "int32", "double", "form"] = "string"
    """A protobuf type, or `form` for one of `forms`."""
    wire: str | None = None
    """Its name in that message, if it differs."""


class RunField(Gated):
    """A field of a Run. It counts as used when it is set to other than its default."""

    to_worker: bool = True
    """Whether a function's worker gets it, in `Launch.options` under the last part of its path."""


class Worker(Node):
    """The contract between the hops of a call and the worker at their end."""

    features: dict[str, str]
    """What a Pod may lack, because it is older or custom. Each name has its description."""
    forms: dict[str, Form]
    """The forms that a call's body may have. The first is the default."""
    envelope: dict[str, EnvelopeField]
    """What a call carries to the worker beside its body."""
    run_fields: dict[str, RunField] = {}
    """Fields that reach the worker or need a feature, by their dotted path under a Run's `spec`."""
    frames: dict[str, str]
    """The kinds of frame on a worker's channel. Each says who sends it, and what it holds."""
