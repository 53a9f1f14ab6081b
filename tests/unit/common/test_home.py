import stat
from pathlib import Path

import pytest

from warmrun.common.home import CONNECTION_FILE, Connection, krt_home


def test_a_saved_connection_is_private_and_loads_again(tmp_path):
    (tmp_path / CONNECTION_FILE).write_text("older, and readable by all")
    connection = Connection("https://127.0.0.1:1", "hush", Path("/ca.pem"))
    connection.save(tmp_path)
    assert Connection.load(tmp_path) == connection
    assert stat.S_IMODE((tmp_path / CONNECTION_FILE).stat().st_mode) == 0o600
    assert "hush" not in repr(connection)


@pytest.mark.parametrize("content", ["", "[]", '{"url": "x"}'])
def test_a_damaged_file_says_how_to_mend_it(tmp_path, content):
    (tmp_path / CONNECTION_FILE).write_text(content)
    with pytest.raises(ValueError, match="krt dev"):
        Connection.load(tmp_path)


def test_a_relative_home_is_made_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KRT_HOME", "state")
    assert krt_home() == tmp_path / "state"
