"""What every part of the spec's model shares. A field's docstring is its description."""

from typing import Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Node(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


class Documented(Node):
    doc: str
    """What it is, in a sentence or two. It goes into the code, the API and the reference."""


class Promised(Node):
    may_change: Literal["up", "down", "never", "freely"] | None = None
    """How the value or default may differ from the released one. If unset, a number or a
    role's rights may go `up`, and all else may `never` change.
    """
