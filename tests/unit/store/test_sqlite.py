import sqlite3
from contextlib import closing

import pytest

from tests.support.conformance import Conformance
from tests.support.objects import task_run
from tests.support.verdicts import Verdicts
from warmrun.store.database import FORMAT, UnusableDatabase
from warmrun.store.sqlite import SqliteStore
from warmrun_api import limits
from warmrun_api.errors import RequestTooLarge, WatchExpired
from warmrun_api.resources import RUN


@pytest.fixture
def store(sqlite_store):
    return sqlite_store


@pytest.fixture
def namespace():
    return "default"


class TestConformance(Conformance):
    pass


class TestVerdicts(Verdicts):
    pass


async def test_objects_and_versions_outlive_the_process(tmp_path):
    with closing(SqliteStore(tmp_path / "db")) as store:
        kept = await store.create(RUN, "default", task_run("kept"))
        await store.create(RUN, "default", task_run("deleted"))
        await store.delete(RUN, "default", "deleted")
        before = await store.list(RUN, None)
    with closing(SqliteStore(tmp_path / "db")) as store:
        assert await store.list(RUN, None) == before
        assert before.items == [kept]
        with pytest.raises(WatchExpired):
            await anext(store.watch(RUN, None, kept["metadata"]["resourceVersion"]))


async def test_an_oversized_object_leaves_no_trace(store):
    before = await store.list(RUN, None)
    env = [{"name": "A", "value": "x" * limits.ENV_VALUE_CHARS}] * 64
    with pytest.raises(RequestTooLarge, match=str(limits.STORED_OBJECT_BYTES)):
        await store.create(RUN, "default", task_run("big", env=env))
    assert await store.list(RUN, None) == before


def test_a_later_format_is_refused_untouched(tmp_path):
    SqliteStore(tmp_path / "db").close()
    with closing(sqlite3.connect(tmp_path / "db")) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(UnusableDatabase, match=f"format {FORMAT + 1}"):
        SqliteStore(tmp_path / "db")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_damaged_file_is_refused_untouched(tmp_path):
    (tmp_path / "db").write_text("not a database, though long enough to hold a header " * 5)
    with pytest.raises(UnusableDatabase, match="cannot be opened"):
        SqliteStore(tmp_path / "db")
    assert (tmp_path / "db").read_text().startswith("not a database")
