"""Call records in PostgreSQL, which any number of gateways and dispatchers share."""

import asyncio
import logging
import os
import secrets
import socket
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from warmrun.durable import migrations
from warmrun_api.errors import DatabaseFull, DatabaseUnavailable, StoreUnavailable, WarmrunError
from warmrun_api.limits import DATABASE_SECONDS
from warmrun_api.settings import SettingError

log = logging.getLogger(__name__)

_CHANNEL = "warmrun_calls"
# A notification holds less than 8000 bytes, and a topic at most 127.
_TOPICS_AT_ONCE = 60
_RECONNECT_SECONDS = 0.5
_MIGRATION_LOCK = f"SELECT pg_advisory_xact_lock(hashtext('{_CHANNEL}'))"
# Unless the URL says otherwise. The keepalives find a server that has vanished without a word.
_DEFAULTS = {
    "application_name": "warmrun",
    "client_encoding": "UTF8",
    "connect_timeout": DATABASE_SECONDS // 2,
    "keepalives_idle": DATABASE_SECONDS // 2,
    "keepalives_interval": 1,
    "tcp_user_timeout": DATABASE_SECONDS * 1000,
}
_SESSION = (
    # A program that is frozen in a transaction must not keep its queues locked.
    f"SET idle_in_transaction_session_timeout = '{DATABASE_SECONDS // 2}s'",
    f"SET statement_timeout = '{DATABASE_SECONDS}s'",
    "SET default_transaction_isolation = 'read committed'",
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'",
    # A queue's statistics are always out of date, and each query has an index that is made for it.
    "SET enable_seqscan = off",
    "SET enable_bitmapscan = off",
    "SET enable_sort = off",
    "SET jit = off",
)


class Postgres:
    exists = True

    def __init__(self, url: str) -> None:
        try:
            self._address = make_conninfo(url.strip(), **_missing_from(url.strip()))
        except psycopg.Error:
            # Its message may quote the password.
            raise SettingError(
                "the database's URL must have the form postgresql://USER:PASSWORD@HOST/DATABASE"
            ) from None
        self._sender = secrets.token_hex(8)

    def connect(self) -> "PostgresConnection":
        try:
            connection = PostgresConnection(self._address, self._sender)
            try:
                connection.execute("; ".join(_SESSION))
                query = "SELECT relname FROM pg_class WHERE oid = to_regclass(?)"
                tables = connection.execute(query, [migrations.VERSION_TABLE])
                if not migrations.is_current(connection, [name for (name,) in tables]):
                    connect = partial(psycopg.connect, self._address)
                    migrations.upgrade("postgresql+psycopg://", connect, _MIGRATION_LOCK)
            except BaseException:
                connection.close()
                raise
        except psycopg.Error as error:
            raise _refusal(error) from error
        return connection

    async def listen(self, hear: Callable[[Collection[str] | None], None]) -> None:
        connect = partial(psycopg.AsyncConnection.connect, self._address, autocommit=True)
        reported = False
        while True:
            try:
                async with await connect() as connection:
                    await connection.execute(f"LISTEN {_CHANNEL}")
                    reported = False
                    hear(None)
                    async for notification in connection.notifies():
                        sender, *topics = notification.payload.split(" ")
                        if sender != self._sender:
                            hear(topics)
            except psycopg.Error as error:
                if not reported:
                    log.warning("%s", _refusal(error))
                    reported = True
            await asyncio.sleep(_RECONNECT_SECONDS)


class PostgresConnection:
    for_update = "FOR UPDATE"

    def __init__(self, address: str, sender: str) -> None:
        self._connection = psycopg.connect(address, autocommit=True)
        self._cursor = self._connection.cursor()
        self._socket = socket.socket(fileno=os.dup(self._connection.fileno()))
        self._sender = sender

    def execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            self._cursor.execute(_in_drivers_style(statement), values or None, binary=bool(values))
            return self._cursor.fetchall() if self._cursor.rownumber is not None else []
        except psycopg.Error as error:
            raise _refusal(error) from error

    def execute_many(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        if len(rows) == 1:
            self.execute(statement, rows[0])
            return
        try:
            self._cursor.executemany(_in_drivers_style(statement), rows)
        except psycopg.Error as error:
            raise _refusal(error) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.execute("BEGIN")
        yield  # After a failure the connection is closed, which rolls back.
        try:
            self._cursor.execute("COMMIT")
        except psycopg.Error as error:
            raise StoreUnavailable(f"PostgreSQL failed during a commit: {_line(error)}") from error

    def announce(self, topics: Collection[str]) -> None:
        rest = list(topics)
        while rest:
            payload = " ".join([self._sender, *rest[:_TOPICS_AT_ONCE]])
            self.execute("SELECT pg_notify(?, ?)", [_CHANNEL, payload])
            del rest[:_TOPICS_AT_ONCE]

    def interrupt(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._connection.close()
        self._socket.close()


def _missing_from(url: str) -> dict[str, Any]:
    given = conninfo_to_dict(url)
    return {name: value for name, value in _DEFAULTS.items() if name not in given}


@lru_cache(maxsize=1024)
def _in_drivers_style(statement: str) -> str:
    return statement.replace("?", "%s")


def _refusal(error: psycopg.Error) -> WarmrunError:
    if isinstance(error, psycopg.errors.DiskFull):
        return DatabaseFull(f"PostgreSQL's disk is full: {_line(error)}")
    return DatabaseUnavailable(f"PostgreSQL cannot be used: {_line(error)}")


def _line(error: psycopg.Error) -> str:
    """The lines after the first may quote a row."""
    return str(error).partition("\n")[0]
