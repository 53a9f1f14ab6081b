import pytest

from tests.support.sandboxes import create


@pytest.fixture(scope="module")
def sandbox(server):
    with create(server, env={"GIVEN": "at creation"}) as shared:
        yield shared
