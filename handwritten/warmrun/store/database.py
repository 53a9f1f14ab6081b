"""The SQLite file behind the local store: its format, and its rows."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from warmrun_api.errors import StoreUnavailable

log = logging.getLogger(__name__)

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
# How much unused room the file, and its write-ahead log, may keep.
_SLACK_BYTES = 1024 * 1024


class UnusableDatabase(Exception):
    """The file is damaged or from a later release. It has not been touched."""


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            found = format_of(path)
            path.touch(mode=0o600)
            self._connection = sqlite3.connect(path)
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA secure_delete = ON")
            self._connection.execute(f"PRAGMA journal_size_limit = {_SLACK_BYTES}")
            for number, script in enumerate(MIGRATIONS[found:], found + 1):
                self._connection.executescript(
                    f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;"
                )
        except sqlite3.Error as error:
            raise UnusableDatabase(f"{path} cannot be opened: {error}") from error
        self._drop_free_pages_from_now_on()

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
        self._shrink_file()

    def _drop_free_pages_from_now_on(self) -> None:
        """This rewrites the file once. Without room for that, it is left for the next start."""
        try:
            if self.execute("PRAGMA auto_vacuum") == [(0,)]:
                self.execute("PRAGMA auto_vacuum = FULL")
                self.execute("VACUUM")
                self.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except StoreUnavailable as error:
            log.warning("%s will not shrink when objects are deleted: %s", self._path, error)

    def _shrink_file(self) -> None:
        """The file loses its dropped pages only at a checkpoint, which may be many writes away."""
        with suppress(OSError, StoreUnavailable):  # The write itself has been committed.
            [(pages,)], [(size,)] = map(self.execute, ("PRAGMA page_count", "PRAGMA page_size"))
            if self._path.stat().st_size - pages * size > _SLACK_BYTES:
                self.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreUnavailable(f"the local database failed: {error}") from error


def format_of(path: Path) -> int:
    """0 if there is no database yet. Raises `UnusableDatabase` for a later release's."""
    # SQLite would delete the write-ahead log of an empty file.
    if not path.exists() or not path.stat().st_size:
        return 0
    with reading(path) as connection:
        found = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if found > FORMAT:
        raise UnusableDatabase(
            f"{path} has format {found}, and this warmrun reads up to {FORMAT}. "
            "Upgrade warmrun, or set KRT_HOME to another folder."
        )
    return found


def reading(path: Path) -> closing[sqlite3.Connection]:
    # Even a read-only connection leaves files behind, unless it may ignore the write-ahead log.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True))
