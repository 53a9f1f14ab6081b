"""`krt mcp --sandbox`: one sandbox as tools. It is made at the first call, and ends with us."""

import asyncio
import functools
import mimetypes
import os
import signal
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, ParamSpec

from mcp import types
from mcp.server.mcpserver import Image, MCPServer
from pydantic import Field

from warmrun.common.tool_errors import explain
from warmrun.sdk.async_client import AsyncClient
from warmrun.sdk.errors import SandboxGone
from warmrun.sdk.sandbox import AsyncSandbox
from warmrun_api import limits
from warmrun_api.errors import WarmrunError

P = ParamSpec("P")
Reply = Awaitable[types.CallToolResult]
Seconds = Annotated[float, Field(gt=0, description="The seconds after which it is stopped.")]

# Those that models can look at.
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")


async def serve(
    connect: Callable[[], AsyncClient], options: Mapping[str, Any], uploads: Sequence[Path]
) -> None:
    """Returns when stdin ends. `options` are those of `Sandbox.create`."""
    async with aclosing(SandboxTools(connect, options, uploads)) as tools:
        server = MCPServer(
            "warmrun-sandbox",
            instructions=_instructions(options, uploads),
            version=version("warmrun"),
            log_level="WARNING",
        )
        writing: list[Callable[..., Reply]] = [tools.run_code, tools.run_command, tools.write_file]
        for tool in (*writing, *([tools.install] if options["network"] else [])):
            hints = types.ToolAnnotations(open_world_hint=options["network"])
            server.add_tool(tools.explaining(tool), annotations=hints)
        for reader in (tools.read_file, tools.list_files):
            hints = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
            server.add_tool(tools.explaining(reader), annotations=hints)
        async with asyncio.TaskGroup() as tasks:
            stopping = tasks.create_task(_close_on_signal(tools))
            await server.run_stdio_async()
            stopping.cancel()


class SandboxTools:
    """The model reads the docstring of each tool."""

    def __init__(
        self,
        connect: Callable[[], AsyncClient],
        options: Mapping[str, Any],
        uploads: Sequence[Path],
    ) -> None:
        self._connect, self._options, self._uploads = connect, options, uploads
        self._open: AsyncSandbox | None = None
        self._cleanup = AsyncExitStack()
        self._opening = asyncio.Lock()

    async def run_code(
        self, code: str, timeout: Seconds = limits.SANDBOX_CALL_SECONDS
    ) -> types.CallToolResult:
        """Runs Python as the next cell of a notebook, so variables and imports are kept.

        Returns what it printed, the value of a last expression, and each chart or image that it
        showed. Top-level `await` and `!command` work.
        """
        done = await (await self._sandbox()).run_code(code, timeout=timeout)
        late = f"It was interrupted after {timeout} s." if done.timed_out else None
        return _reply(
            *(done.stdout, _labelled("stderr", done.stderr), done.value, done.error, late),
            *(_image(each.mime_type, each.data) for each in done.results),
            failed=not done.ok,
        )

    async def run_command(
        self, command: str, timeout: Seconds = limits.SANDBOX_CALL_SECONDS
    ) -> types.CallToolResult:
        """Runs Bash in the working folder. What it starts with `&` goes on in the background."""
        done = await (await self._sandbox()).run(command, timeout=timeout)
        end = f"It was killed after {timeout} s." if done.timed_out else None
        end = end or (f"Exit code {done.exit_code}." if done.exit_code else None)
        return _reply(done.stdout, _labelled("stderr", done.stderr), end, failed=not done.ok)

    async def install(self, packages: list[str]) -> types.CallToolResult:
        """Installs Python packages, such as ["pandas", "scipy>=1.13"]."""
        done = await (await self._sandbox()).install(*packages)
        return _reply(done.stdout, done.stderr)

    async def write_file(self, path: str, content: str) -> types.CallToolResult:
        """Writes a text file, and makes any missing folders."""
        await (await self._sandbox()).write_file(path, content)
        return _reply(f"Wrote {path}.")

    async def read_file(self, path: str) -> types.CallToolResult:
        """Returns a small text file as text, or a PNG, JPEG, GIF or WebP file as an image."""
        sandbox, mime_type = await self._sandbox(), mimetypes.guess_type(path)[0] or ""
        most = limits.SANDBOX_RESULT_BYTES if mime_type in _IMAGES else limits.SANDBOX_OUTPUT_BYTES
        content = await sandbox.read_file(path, max_bytes=most)
        return _reply(_image(mime_type, content) or content.decode(errors="replace"))

    async def list_files(self, path: str = ".") -> types.CallToolResult:
        """Lists a folder, with the size of each file in bytes."""
        entries = await (await self._sandbox()).list_files(path)
        lines = (
            f"{each.name}/" if each.kind == "folder" else f"{each.name}\t{each.size}"
            for each in entries
        )
        text = "\n".join(lines)
        cut = f"Cut short: it has {len(entries)} entries."
        return _reply(
            text[: limits.SANDBOX_OUTPUT_BYTES],
            cut if len(text) > limits.SANDBOX_OUTPUT_BYTES else None,
        )

    def explaining(self, tool: Callable[P, Reply]) -> Callable[P, Reply]:
        """Tells the model the cause of a failure, which the MCP library would keep to itself."""

        @functools.wraps(tool)
        async def explained(*args: P.args, **kwargs: P.kwargs) -> types.CallToolResult:
            used = self._open
            try:
                return await tool(*args, **kwargs)
            except SandboxGone as error:
                if self._open is used:
                    await self.aclose()
                return _reply(error.detail, "The next call gets a new sandbox.", failed=True)
            except WarmrunError as error:
                return _reply(explain(error), failed=True)
            except OSError as error:
                return _reply(str(error), failed=True)

        return explained

    async def aclose(self) -> None:
        self._open = None
        with suppress(WarmrunError):  # With its server away, it expires by itself.
            await self._cleanup.aclose()

    async def _sandbox(self) -> AsyncSandbox:
        async with self._opening, AsyncExitStack() as stack:
            if self._open is None:
                client = await stack.enter_async_context(await asyncio.to_thread(self._connect))
                sandbox = await AsyncSandbox.create(client=client, **self._options)
                await stack.enter_async_context(sandbox)
                for path in self._uploads:
                    await sandbox.upload(path)
                self._open, self._cleanup = sandbox, stack.pop_all()
            return self._open


async def _close_on_signal(tools: SandboxTools) -> None:
    """Clients stop their servers with a signal."""
    signalled = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    await signalled.wait()
    await tools.aclose()
    os._exit(0)  # A thread waits for stdin, and would keep the program from ending.


def _instructions(options: Mapping[str, Any], uploads: Sequence[Path]) -> str:
    facts = ["These tools share one sandbox, with Python, Bash and a working folder."]
    if options["requirements"]:
        facts.append(f"It has the packages {', '.join(options['requirements'])}.")
    if uploads:
        facts.append(f"The folder holds {', '.join(path.name for path in uploads)}.")
    if not options["network"]:
        facts.append("It has no network, so nothing more can be installed.")
    return " ".join(facts)


def _labelled(label: str, text: str) -> str:
    return text and f"{label}:\n{text}"


def _image(mime_type: str, data: Any) -> types.ImageContent | None:
    if mime_type not in _IMAGES:
        return None
    return Image(data=data, format=mime_type.removeprefix("image/")).to_image_content()


def _reply(*parts: str | types.ImageContent | None, failed: bool = False) -> types.CallToolResult:
    content: list[types.ContentBlock] = [
        types.TextContent(text=part) if isinstance(part, str) else part for part in parts if part
    ]
    return types.CallToolResult(
        content=content or [types.TextContent(text="No output.")], is_error=failed
    )
