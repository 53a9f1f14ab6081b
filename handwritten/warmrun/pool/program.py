"""What a pool runs, and what it needs from whoever owns it."""

import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

from warmrun.common.masking import Mask
from warmrun.contracts.identity import Identity
from warmrun.formats.quantities import amount
from warmrun.worker.launch import Contract, Launch
from warmrun_api import limits, names
from warmrun_api.envelope import RunOptions

# Given a stream's name, whole lines, and the ID of the call that printed them, if that is known.
LogSink = Callable[[str, bytes, str], None]


class HostRefusal(Exception):
    """Reaches the handler as an exception, with this message."""


@dataclass(frozen=True, slots=True)
class Origin:
    """The call whose handler asks the host. The defaults are those of a task."""

    caller: Identity | None = None
    traceparent: str = ""
    depth: int = 0
    # The seconds until its deadline, or 0 if it has none.
    time_left: float = 0.0


@dataclass(frozen=True, slots=True)
class HostRequest:
    """What a handler asks of its host. `options` is the whole head of the worker's frame."""

    capability: str
    name: str
    content: bytes
    origin: Origin
    options: Mapping[str, Any]


async def _refuse(request: HostRequest) -> Any:
    raise HostRefusal(f"this host does not offer {request.capability}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Program:
    directory: Path
    handler: str = ""
    language: str = "python"
    python: str = sys.executable
    # A virtual environment over `python`, which takes what the program installs.
    overlay: str = ""
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    # Attributes of the handler's context: `namespace`, `function_name`, `run_name` and `run_uid`.
    about: Mapping[str, str] = field(default_factory=dict)
    # Tells the replicas of a Function from the Runs that replace them.
    revision: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    output_bytes: int = limits.OUTPUT_BYTES
    # For code that cannot be interrupted: a caller who hangs up costs the worker.
    kill_when_abandoned: bool = False
    log: LogSink = lambda stream, lines, invocation_id: None
    # For what is kept of a call. A live caller gets its reply as it is.
    mask: Mask = field(default_factory=Mask)
    host: Callable[[HostRequest], Awaitable[Any]] = _refuse

    @property
    def stop_grace_seconds(self) -> float:
        is_web = "interface" in self.options
        return limits.WEB_STOP_GRACE_SECONDS if is_web else limits.STOP_GRACE_SECONDS

    @property
    def preload(self) -> bool:
        return bool(self.options.get("preload"))

    @property
    def memory_limit(self) -> int:
        """In bytes, or 0 if it has none."""
        return amount(self.options.get("memory", 0))

    def say(self, message: str) -> None:
        """Adds warmrun's own words to its logs."""
        self.log("system", f"{message}\n".encode(errors="replace"), "")

    def launch(self, args: Sequence[str] | None) -> Launch:
        return Launch(
            directory=str(self.directory),
            env=dict(self.env),
            overlay=self.overlay,
            language=self.language,
            handler=self.handler,
            args=None if args is None else list(args),
            about=dict(self.about),
            options=cast(RunOptions, dict(self.options)),
            contract=Contract(
                input_bytes=limits.REQUEST_BODY_BYTES,
                output_bytes=self.output_bytes,
                outputs_file_bytes=limits.OUTPUTS_FILE_BYTES,
                outputs_variable=names.OUTPUTS_VARIABLE,
                upload_bytes=limits.UPLOAD_BYTES,
                error_text_chars=limits.ERROR_TEXT_CHARS,
                lead_items=limits.GENERATOR_LEAD_ITEMS,
                lead_bytes=limits.GENERATOR_LEAD_BYTES,
                window_bytes=limits.STREAM_WINDOW_BYTES,
                all_tools=names.ALL_TOOLS,
                tool_name_pattern=names.TOOL_NAME_PATTERN,
                tool_definitions_bytes=limits.TOOL_DEFINITIONS_BYTES,
            ),
        )
