import signal
import uuid
from contextlib import closing

import pytest
from hypothesis import settings

from tests.support.local import LocalServer
from warmrun.store.sqlite import SqliteStore
from warmrun_api.models import HostCapability

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and the programs that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A `krt dev` that tests share. Give your objects a `name` of their own, and do not stop it."""
    allowed = [f"--allow={capability}" for capability in HostCapability]
    with LocalServer(tmp_path_factory.mktemp("server") / "home", *allowed) as running:
        yield running


@pytest.fixture
def name():
    return f"t-{uuid.uuid4().hex[:10]}"


@pytest.fixture
def sqlite_store(tmp_path):
    with closing(SqliteStore(tmp_path / "state.db")) as store:
        yield store
