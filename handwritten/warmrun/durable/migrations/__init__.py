"""The tables of call records, which Alembic brings up to date in both databases.

To change them, add a file to `versions/` whose name is its revision. Never edit an old one.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from warmrun.durable.database import Connection
from warmrun_api.errors import DatabaseUnavailable

VERSION_TABLE = "calls_version"
_FOLDER = Path(__file__).parent


def is_current(connection: Connection, tables: Collection[str]) -> bool:
    """Spares most starts the import of Alembic. Refuses the tables of a later release."""
    known = sorted(path.stem for path in _FOLDER.glob("versions/v*.py"))
    query = f"SELECT version_num FROM {VERSION_TABLE}"
    for (found,) in connection.execute(query) if VERSION_TABLE in tables else ():
        if found not in known:
            raise DatabaseUnavailable(
                f"the call records have format {found}, and this warmrun reads up to "
                f"{known[-1]}. Upgrade warmrun"
            )
        return bool(found == known[-1])
    return False


def upgrade(dialect: str, connect: Callable[[], Any], lock: str) -> None:
    """Migrates in one transaction. The statement `lock` keeps other programs out until it ends."""
    from alembic import command, config
    from sqlalchemy import NullPool, create_engine, exc

    try:
        with create_engine(dialect, creator=connect, poolclass=NullPool).begin() as connection:
            connection.exec_driver_sql(lock)
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
            command.upgrade(settings, "head")
    except exc.DBAPIError as error:
        raise error.orig or error from None
