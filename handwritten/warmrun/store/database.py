"""The SQLite file behind the local store: its format, and its rows."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from warmrun_api.errors import StoreUnavailable

# Entry N turns format N into format N + 1. Add to the end, and never edit an entry.
MIGRATIONS = (
    """
    CREATE TABLE objects (
        kind TEXT NOT NULL,
        namespace TEXT NOT NULL,
        name TEXT NOT NULL,
        uid TEXT NOT NULL UNIQUE,
        owner_uid TEXT,
        document BLOB NOT NULL,
        PRIMARY KEY (kind, namespace, name)
    );
    CREATE INDEX objects_by_owner ON objects (owner_uid);
    CREATE TABLE clock (resource_version INTEGER NOT NULL);
    INSERT INTO clock VALUES (1);
    """,
)
FORMAT = len(MIGRATIONS)


class UnusableDatabase(Exception):
    """The file is damaged or from a later release. It has not been touched."""


class Database:
    def __init__(self, path: Path) -> None:
        try:
            found = _format_of(path)
            if found > FORMAT:
                raise UnusableDatabase(
                    f"{path} has format {found}, and this warmrun reads up to {FORMAT}. "
                    "Upgrade warmrun, or set KRT_HOME to another folder."
                )
            path.touch(mode=0o600)
            self._connection = sqlite3.connect(path)
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA secure_delete = ON")
            for number, script in enumerate(MIGRATIONS[found:], found + 1):
                self._connection.executescript(
                    f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;"
                )
        except sqlite3.Error as error:
            raise UnusableDatabase(f"{path} cannot be opened: {error}") from error

    def close(self) -> None:
        self._connection.close()

    def execute(self, statement: str, *values: object) -> list[Any]:
        with _translated():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, *, flush: bool) -> Iterator[None]:
        """Every commit outlives a killed process. A flushed one also outlives a power cut."""
        self.execute(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
        with _translated(), self._connection:
            yield


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreUnavailable(f"the local database failed: {error}") from error


def _format_of(path: Path) -> int:
    if not path.exists():
        return 0
    # Even a read-only connection leaves files behind, unless it may ignore the write-ahead log.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])
