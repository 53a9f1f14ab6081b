"""The one shape of an evaluation, which every evaluator implements."""

from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Request:
    image: str
    resource_list: bytes = field(repr=False)
    # A version constraint that takes the place of the image's tag.
    tag: str = ""
    # The executable to run, from a caller that has read the FunctionConfigs itself.
    exec_path: str = ""


@dataclass(frozen=True, slots=True)
class Evaluation:
    """What a function wrote. One that fails may still have written results."""

    evaluator: str
    resource_list: bytes
    log: bytes
    exit_code: int


class Evaluator(Protocol):
    async def evaluate(self, request: Request) -> Evaluation:
        """Raises `NotFound` for a function that it does not have, or another `WarmrunError`.

        Cancelling the awaiting task stops the function.
        """
