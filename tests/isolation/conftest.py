import os
import warnings
from contextlib import ExitStack

import pytest

from warmrun import Sandbox
from warmrun.sdk.sandbox import IsolationWarning


@pytest.fixture(scope="session", autouse=True)
def not_root():
    assert os.geteuid() != 0, "run these with `make test-isolation`, which stops being root"


@pytest.fixture
def create(server):
    """Makes isolated sandboxes unless told otherwise, and only the others may warn."""
    with ExitStack() as stack:

        def create(isolated=True, on=server, **options):
            with warnings.catch_warnings():
                warnings.simplefilter("error" if isolated else "ignore", IsolationWarning)
                sandbox = Sandbox.create(client=on.client, isolated=isolated, **options)
            return stack.enter_context(sandbox) if on is server else sandbox

        yield create
