import pytest

from tests.support.resending import ScriptedServer


@pytest.fixture
def scripted(tmp_path):
    with ScriptedServer(tmp_path) as scripted:
        yield scripted
