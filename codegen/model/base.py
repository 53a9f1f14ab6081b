"""What every part of the spec's model shares."""

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Node(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", frozen=True)


class Documented(Node):
    doc: str
