from datetime import timedelta

import pytest
import uvloop

from warmrun.common.peers import PeerCredentials
from warmrun.security.authority import IDENTITY, Authority


@pytest.fixture
def issue():
    """Makes credentials for a name, by default from one shared authority."""
    shared = Authority.create()

    def issue(name, authority=shared):
        pair = authority.issue([name], timedelta(days=1), IDENTITY)
        return PeerCredentials(authority.certificate, *pair)

    return issue


def pytest_asyncio_loop_factories():
    return {"uvloop": uvloop.new_event_loop}
