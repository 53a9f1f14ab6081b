"""Chooses the database of call records."""

from pathlib import Path

from warmrun.durable.records import Records
from warmrun.durable.sqlite import Sqlite
from warmrun_api.settings import CallsSettings

_LOCAL_FILE = "calls.db"


def cluster_records() -> Records | None:
    """None unless the settings name a PostgreSQL database."""
    settings = CallsSettings.from_env()
    if not settings.database_url:
        return None
    from warmrun.durable.postgres import Postgres  # slow to import

    return Records(Postgres(settings.database_url), settings)


def local_records(home: Path) -> Records:
    return cluster_records() or Records(Sqlite(home / _LOCAL_FILE), CallsSettings.from_env())
