import asyncio
from dataclasses import replace

import pytest

from tests.support.postgres import PostgresServer
from warmrun.durable.postgres import Postgres
from warmrun.durable.records import Records
from warmrun.durable.sqlite import Sqlite
from warmrun_api.settings import CallsSettings


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def engine(request):
    return request.param


@pytest.fixture
def database_url(request, engine):
    """Empty for SQLite."""
    return request.getfixturevalue("postgres").new_database() if engine == "postgres" else ""


@pytest.fixture
def database(database_url, tmp_path):
    """Makes what one more program would have."""
    return lambda: Postgres(database_url) if database_url else Sqlite(tmp_path / "calls.db")


@pytest.fixture
async def open_records(database):
    """Opens the test's database once more, with these settings."""
    tasks, finished = [], asyncio.Event()

    async def keep_open(records, opened):
        async with records.running():
            opened.set()
            await finished.wait()

    async def open_records(**settings):
        records, opened = Records(database(), replace(CallsSettings(), **settings)), asyncio.Event()
        tasks.append(asyncio.create_task(keep_open(records, opened)))
        await opened.wait()
        return records

    yield open_records
    finished.set()
    await asyncio.gather(*tasks)
