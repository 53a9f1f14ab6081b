"""Call records in a SQLite file, which one program uses and makes when it is first needed."""

import asyncio
import errno
import re
import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from warmrun.durable import migrations
from warmrun_api.errors import DatabaseFull, DatabaseUnavailable, StoreUnavailable, WarmrunError
from warmrun_api.limits import DATABASE_SECONDS

# Of two connections that turn a new file to WAL at once, SQLite refuses one without waiting.
_opening = threading.Lock()
# A statement about a group of records has a form for each size of group.
_STATEMENTS = 512
# Only a few forms, since each cached statement keeps the values that it was last given.
_ROWS_AT_ONCE = (16, 4, 1)
_VALUES = re.compile(r"(?<=VALUES )\([?, ]+\)")


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def exists(self) -> bool:
        return self._path.exists()

    def connect(self) -> "SqliteConnection":
        with _opening:
            try:
                self._path.touch(mode=0o600)
                connection = SqliteConnection(self._path)
                tables = connection.execute("SELECT name FROM sqlite_master")
                if not migrations.is_current(connection, [name for (name,) in tables]):
                    migrations.upgrade("sqlite://", lambda: _open(self._path), "BEGIN IMMEDIATE")
            except (OSError, sqlite3.Error) as error:
                raise _refusal(self._path, error) from error
        return connection

    async def listen(self, hear: Callable[[Collection[str] | None], None]) -> None:
        await asyncio.Future()  # No other program writes.


class SqliteConnection:
    for_update = ""  # A transaction locks the whole file.

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection = _open(path)

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise _refusal(self._path, error) from error

    def execute_many(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        """Each statement ends with a wait for Python's global lock, so rows share statements."""
        for count in _ROWS_AT_ONCE if _VALUES.search(statement) else (1,):
            while len(rows) >= count:
                self.execute(_for_rows(statement, count), [*chain.from_iterable(rows[:count])])
                rows = rows[count:]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE")
        yield  # After a failure the connection is closed, which rolls back.
        try:
            self._connection.execute("COMMIT")
        except sqlite3.Error as error:
            # Until the log has been written whole, it holds no commit.
            if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
                raise _refusal(self._path, error) from error
            raise StoreUnavailable(f"{self._path} failed during a commit: {error}") from error

    def announce(self, topics: Collection[str]) -> None:
        pass

    def interrupt(self) -> None:
        pass  # There is no server, and a slow disk is worth waiting for.

    def close(self) -> None:
        self._connection.close()


@lru_cache(_STATEMENTS)
def _for_rows(statement: str, count: int) -> str:
    return _VALUES.sub(lambda row: ", ".join([row[0]] * count), statement)


def _open(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=DATABASE_SECONDS, isolation_level=None, cached_statements=_STATEMENTS
    )
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # A plain fsync of macOS stops at the disk's cache.
    # Each idempotency key lands on a random page of its index. So keep that index in memory, and
    # let a checkpoint copy many changes of a page at once.
    connection.execute("PRAGMA cache_size = -32768")  # KiB
    connection.execute("PRAGMA wal_autocheckpoint = 8192")  # pages
    # A statement of several rows has a journal of its own, which would go to a temporary file.
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection


def _refusal(path: Path, error: OSError | sqlite3.Error) -> WarmrunError:
    if isinstance(error, OSError):
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    else:
        full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    if full:
        return DatabaseFull(f"the disk that holds {path} is full")
    return DatabaseUnavailable(f"{path} cannot be used: {error}")
