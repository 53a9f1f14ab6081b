# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
import ssl

import httpx
import pytest

from tests.support.local import LocalServer
from tests.support.real_requests import RealRequests
from tests.support.waiting import PATIENCE

# They name nothing that exists, so that no request changes or runs anything.
ABSENT = {
    "namespace": "absent",
    "name": "absent",
    "runtime": "absent",
    "uid": "absent",
    "callId": "call-065f1c2a9b3d40e1f2a3b4c5d6e7",
}


@pytest.fixture(scope="session", params=["fast-path", "plain-asgi"])
def server(request, server, tmp_path_factory):
    """The contract holds with the gateway's fast path on, and with it off."""
    if request.param == "fast-path":
        yield server
        return
    home = tmp_path_factory.mktemp("plain") / "home"
    with LocalServer(home, env={"KRT_FAST_PATH": "false"}) as plain:
        yield plain


@pytest.fixture(scope="session")
def ask(server):
    """Sends a request to a route's path, with the server's token unless given another or None."""
    trust = ssl.create_default_context(cafile=server.ca_file)
    with httpx.Client(base_url=server.url, verify=trust, timeout=PATIENCE) as client:

        def ask(route, token=server.token, path=(), header=(), query=(), content=None):
            method, template = route.split()
            bearer = {"Authorization": f"Bearer {token}"} if token else {}
            return client.request(
                method,
                template.format_map(ABSENT | dict(path)),
                headers={"Content-Type": "application/json"} | bearer | dict(header),
                params=dict(query),
                content=content,
            )

        yield ask


@pytest.fixture(scope="module")
def real(server, ask):
    with RealRequests(server, ask) as requests:
        yield requests
