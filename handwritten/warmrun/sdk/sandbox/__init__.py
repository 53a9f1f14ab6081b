"""A place for an agent to run commands and Python, and to keep files."""

from warmrun.sdk.sandbox.asynchronous import AsyncProcess, AsyncSandbox
from warmrun.sdk.sandbox.blocking import IsolationWarning, Sandbox
from warmrun.sdk.sandbox.files import SandboxPath
from warmrun.sdk.sandbox.process import Process
from warmrun.sdk.sandbox.results import CodeResult, CommandResult, FileEntry, Output, Result

__all__ = [
    "AsyncProcess",
    "AsyncSandbox",
    "CodeResult",
    "CommandResult",
    "FileEntry",
    "IsolationWarning",
    "Output",
    "Process",
    "Result",
    "Sandbox",
    "SandboxPath",
]
