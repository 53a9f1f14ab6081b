import psutil
import pytest

from warmrun import Sandbox
from warmrun.sdk.sandbox import IsolationWarning


def create(server, *arguments, **options):
    if options.get("isolated"):
        return Sandbox.create(*arguments, client=server.client, **options)
    with pytest.warns(IsolationWarning, match="There is no isolation"):
        return Sandbox.create(*arguments, client=server.client, **options)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
