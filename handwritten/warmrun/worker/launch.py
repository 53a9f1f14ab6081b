"""What a newly forked process is told to become."""

from dataclasses import dataclass, field

from .protocol import RunOptions


@dataclass(frozen=True, slots=True, kw_only=True)
class Contract:
    """The limits and names of the spec, which a worker cannot import."""

    input_bytes: int
    output_bytes: int
    outputs_file_bytes: int
    outputs_variable: str
    upload_bytes: int
    error_text_chars: int
    lead_items: int
    lead_bytes: int
    window_bytes: int
    all_tools: str
    tool_name_pattern: str
    tool_definitions_bytes: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Launch:
    """A worker for `handler`; or, with `args`, a task that calls it once or runs a command."""

    directory: str
    env: dict[str, str] = field(repr=False)
    # The Run's own virtual environment, if the template did not start in it.
    overlay: str = ""
    language: str
    handler: str
    args: list[str] | None
    # Shown to the handler, as attributes of its context.
    about: dict[str, str]
    options: RunOptions
    contract: Contract
