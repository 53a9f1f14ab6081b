"""Failures that the SDK finds, beside those that a server reports."""

from warmrun_api.errors import WarmrunError


class DeployFailed(WarmrunError):
    """The new revision cannot load or does not fit. An older one, if any, goes on serving."""

    code = "DeployFailed"


class Superseded(DeployFailed):
    """Another deploy of the same Function came before this one was ready."""

    code = "Superseded"


class SourceWarning(UserWarning):
    """The code was accepted, but a file of it is missing or has no effect."""


class RunEnded(WarmrunError):
    """The Run ended without reaching what was waited for."""

    code = "RunEnded"


class WaitTimeout(WarmrunError):
    """The wait is over. What was waited for may still happen."""

    code = "WaitTimeout"


class SandboxGone(WarmrunError):
    """The sandbox was closed, expired or lost its Pod, and its files went with it."""

    code = "SandboxGone"


class InstallFailed(WarmrunError):
    """A sandbox could not install the packages. The message has what uv said."""

    code = "InstallFailed"


class StateLost(WarmrunError):
    """The sandbox lost its Python variables since the last call. The code was not run."""

    code = "StateLost"
    executed = "no"
