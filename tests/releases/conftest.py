from contextlib import suppress

import pytest

from warmrun_api.errors import NotFound


@pytest.fixture
def deploy(server, name, tmp_path):
    """Deploys code as the Function `name`."""

    def deploy(code, **options):
        (tmp_path / "main.py").write_text(code)
        return server.client.deploy(name, tmp_path / "main.py", **options)

    yield deploy
    with suppress(NotFound):
        server.client.delete(name)
