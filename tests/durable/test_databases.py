"""Faults of each database, and what its queries cost."""

import asyncio
import re
from contextlib import closing

import pytest

from tests.support.call_records import ADA, QUEUE, complete, queued
from tests.support.waiting import PATIENCE
from warmrun.durable import database as database_module
from warmrun.durable import sqlite
from warmrun.durable.postgres import Postgres, PostgresConnection
from warmrun_api.errors import DatabaseFull, DatabaseUnavailable
from warmrun_api.settings import SettingError

only_sqlite = pytest.mark.parametrize("engine", ["sqlite"])
only_postgres = pytest.mark.parametrize("engine", ["postgres"])


@only_sqlite
async def test_a_full_disk_refuses_and_loses_nothing(open_records, monkeypatch):
    def with_a_small_disk(path, opened=sqlite._open):
        connection = opened(path)
        connection.execute("PRAGMA max_page_count = 100")
        return connection

    monkeypatch.setattr(sqlite, "_open", with_a_small_disk)
    records, accepted = await open_records(), []
    with pytest.raises(DatabaseFull, match=r"calls\.db is full") as refusal:
        for _ in range(100):
            accepted.append(await records.submit(queued(b"1" * 50_000)))
    assert refusal.value.executed == "no" and accepted
    assert len(await records.page(QUEUE, 100)) == len(accepted)
    await records.submit(queued())


@only_sqlite
async def test_the_file_is_made_by_the_first_write_and_is_private(open_records, tmp_path):
    records = await open_records()
    assert await records.page(QUEUE, 1) == await records.unheld() == []
    assert not list(tmp_path.iterdir())
    await records.submit(queued())
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}


@only_sqlite
async def test_a_damaged_file_is_named_and_left_alone(open_records, tmp_path):
    (tmp_path / "calls.db").write_bytes(b"not a database" * 100)
    with pytest.raises(DatabaseUnavailable, match=r"calls\.db cannot be used"):
        await (await open_records()).submit(queued())
    assert (tmp_path / "calls.db").read_bytes() == b"not a database" * 100


@only_postgres
async def test_what_was_acknowledged_outlives_a_crash_and_waiters_go_on(open_records, postgres):
    gateway, dispatcher = await open_records(), await open_records()
    record = await gateway.submit(queued())
    waiting = asyncio.create_task(gateway.wait(QUEUE, record.id, 1000))
    await gateway.get(QUEUE, record.id)
    await gateway.get(QUEUE, record.id)
    lease = await dispatcher.take(QUEUE)
    postgres.kill()
    try:
        with pytest.raises(DatabaseUnavailable):
            await gateway.submit(queued())
    finally:
        postgres.start()
    assert [each.id for each in await complete(dispatcher, lease)] == [record.id]
    assert (await asyncio.wait_for(waiting, PATIENCE)).phase == "Succeeded"


@only_postgres
async def test_a_frozen_server_is_given_up_on(open_records, postgres, monkeypatch):
    records = await open_records()
    await records.submit(queued())
    postgres.freeze()
    try:
        with monkeypatch.context() as patch, pytest.raises(DatabaseUnavailable):
            patch.setattr(database_module, "DATABASE_SECONDS", 1.1)
            await records.submit(queued())
    finally:
        postgres.thaw()
    await records.submit(queued())
    assert len(await records.page(QUEUE, 10)) == 2


@only_postgres
async def test_a_program_that_froze_in_a_transaction_loses_its_lock(open_records, database):
    records = await open_records()
    await records.submit(queued())
    with closing(database().connect()) as frozen:
        frozen.execute("BEGIN")
        frozen.execute("SELECT * FROM call_queues FOR UPDATE")
        await records.submit(queued())
        with pytest.raises(DatabaseUnavailable):
            frozen.execute("SELECT 1")


def test_a_malformed_url_is_refused_without_its_password():
    with pytest.raises(SettingError, match="must have the form") as refusal:
        Postgres("mysql://ada:hunter2@db/calls")
    assert "hunter2" not in str(refusal.value)


def test_each_commit_is_synced_whatever_the_servers_default(database, engine):
    with closing(database().connect()) as connection:
        if engine == "sqlite":
            assert connection.execute("PRAGMA synchronous") == [(2,)]
            return
        connection.execute("ALTER ROLE CURRENT_USER SET synchronous_commit = off")
    with closing(database().connect()) as connection:
        assert connection.execute("SHOW synchronous_commit") == [("on",)]


async def test_no_query_reads_more_as_more_records_are_kept(open_records, database, monkeypatch):
    """Plans are made while the table is small, as they are for a new installation."""
    queries = {}
    for connection_type in (sqlite.SqliteConnection, PostgresConnection):

        def noting(self, statement, values=(), execute=connection_type.execute):
            if re.search(r"(FROM|UPDATE) calls\b", statement):
                queries[statement] = values
            return execute(self, statement, values)

        monkeypatch.setattr(connection_type, "execute", noting)
    records = await open_records(max_kept=1, retention="1ns")
    calls = [await records.submit(queued(starts_in=-1, key_digest=key)) for key in "abc"]
    await records.cancel(QUEUE, calls[0].id)
    await complete(records, await records.take(QUEUE))
    await records.get(QUEUE, calls[1].id)
    await records.running_calls(QUEUE)
    await records.function_uids(QUEUE)
    await records.cancel_deleted(QUEUE, "gone")
    for filters in ({}, {"phases": ["Failed"]}, {"submitter": ADA}):
        await records.page(QUEUE, 1, **filters)
    await records.prune()
    monkeypatch.undo()

    with closing(database().connect()) as connection:
        explain = "EXPLAIN" if isinstance(connection, PostgresConnection) else "EXPLAIN QUERY PLAN"
        plans = {
            statement: str(connection.execute(f"{explain} {statement}", values))
            for statement, values in queries.items()
        }
    assert len(plans) > 10
    wrong = {s: plan for s, plan in plans.items() if not re.search(_index_for(s), plan)}
    assert not wrong


def _index_for(statement):
    where = statement.rpartition("WHERE")[2]
    indexes = {
        "key_digest": "calls_by_key",
        "due = 1": "calls_due",
        "wake_time": "calls_waking",
        "completion_time": "calls_ended",
        "phase =": "calls_by_phase",
        "submitter =": "calls_by_submitter",
    }
    by_id = "calls_pkey|sqlite_autoindex_calls_1"
    return next((index for column, index in indexes.items() if column in where), by_id)
