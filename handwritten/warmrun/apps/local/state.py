"""The state folder, which one server at a time may use."""

import fcntl
import logging
import os
import secrets
import socket
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from warmrun.common.home import CONNECTION_FILE, Connection
from warmrun.runtimed.source.workspaces import is_workspace
from warmrun.security.authority import Authority
from warmrun.security.rotation import serving_context
from warmrun.store.database import UnusableDatabase
from warmrun.store.integrity import checked_uids
from warmrun.store.sqlite import SqliteStore
from warmrun_api.models import Language

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
USUAL_PORT = 8443
USUAL_PUBLIC_PORT = 8480
WORKSPACES = "workspaces"
_DATABASE = "state.db"
_LOST_AND_FOUND = "lost+found"
_CERTIFICATE_LIFETIME = timedelta(days=397)  # The longest that every client accepts.
_BACKLOG = 2048


class CannotServe(Exception):
    """The server cannot start. The message is for the user."""


class State:
    def __init__(self, home: Path, store: SqliteStore) -> None:
        self.home, self.store = home, store
        self.token = self._read("token") or self._write("token", secrets.token_urlsafe(32))
        try:
            self.authority = Authority.open(home / "authority.pem")
        except ValueError as error:
            raise CannotServe(
                f"{home / 'authority.pem'} is damaged ({error}). Delete it to get a new CA."
            ) from None
        self._write("ca.crt", self.authority.certificate.decode())

    def connection(self, listener: socket.socket, public: socket.socket) -> Connection:
        url = f"https://{HOST}:{listener.getsockname()[1]}"
        public_url = f"http://{HOST}:{public.getsockname()[1]}"
        return Connection(url, self.token, self.home / "ca.crt", public_url)

    def tls(self) -> ssl.SSLContext:
        pair = self.home / "serving.pem"
        self.authority.issue(["localhost", HOST], _CERTIFICATE_LIFETIME).save(pair)
        return serving_context(pair, pair)

    def listen(self, port: int | None) -> socket.socket:
        """Keeps to the last port where it may, because that port is in every function's URL."""
        last = self._last_port("port")
        if port is None:
            choices = [last] if last else [USUAL_PORT, 0]
        else:
            choices = [last, 0] if last and port == 0 else [port]
        if listener := self._listen("port", choices):
            return listener
        raise CannotServe(
            f"port {choices[0]} is in use, or not ours to use. Choose another with --port, "
            "or a free one with --port 0. The URLs of your functions will change."
        )

    def listen_publicly(self, port: int | None, *, usual: bool) -> socket.socket:
        """Like `listen`, but it takes a free port if the last one is busy.

        Many users have no web app.
        """
        last = self._last_port("public-port")
        first_choice = last or (USUAL_PUBLIC_PORT if usual else 0)
        listener = self._listen("public-port", [port] if port else [first_choice, 0])
        if listener is None:
            raise CannotServe(
                f"port {port} is in use, or not ours to use. Choose another with --public-port."
            )
        if last and not port and (now := listener.getsockname()[1]) != last:
            log.warning(
                "Port %d is in use, so public apps have moved to port %d. To move them back, "
                "free it and start with --public-port %d.",
                *(last, now, last),
            )
        return listener

    def _last_port(self, file: str) -> int | None:
        remembered = self._read(file)
        return int(remembered) if remembered.isdecimal() else None

    def _listen(self, file: str, choices: list[int]) -> socket.socket | None:
        for choice in choices:
            with suppress(OSError):
                listener = socket.create_server((HOST, choice), backlog=_BACKLOG)
                self._write(file, str(listener.getsockname()[1]))
                return listener
        return None

    def _read(self, name: str) -> str:
        path = self.home / name
        return path.read_text(errors="replace").strip() if path.exists() else ""

    def _write(self, name: str, text: str) -> str:
        if self._read(name) != text.strip():
            draft = self.home / f"{name}.draft"
            draft.touch(mode=0o600)
            draft.write_text(text)
            draft.replace(self.home / name)
        return text


@contextmanager
def opened(home: Path) -> Iterator[State]:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _locked(home):
        try:
            known = _stored_uids(home)
            store = SqliteStore(home / _DATABASE)
        except UnusableDatabase as error:
            raise CannotServe(str(error)) from None
        # The file says that a server is up, so it must not be one that a killed server left.
        (home / CONNECTION_FILE).unlink(missing_ok=True)
        try:
            with closing(store):
                _set_aside_unknown_workspaces(home, known)
                yield State(home, store)
        finally:
            (home / CONNECTION_FILE).unlink(missing_ok=True)


def runtime_folder(home: Path, runtime: str) -> Path:
    return home / "runtimes" / runtime


def _workspaces(home: Path) -> list[Path]:
    roots = (runtime_folder(home, language) / WORKSPACES for language in Language)
    return [path for root in roots for path in root.glob("*") if is_workspace(path)]


def _stored_uids(home: Path) -> set[str]:
    """Refuses a database that has lost its objects, and a damaged one."""
    path = home / _DATABASE
    uids = checked_uids(path)
    if not uids and (workspaces := _workspaces(home)):
        raise CannotServe(
            f"{path} is {'empty' if path.exists() else 'missing'}, but {workspaces[0].parent} "
            "holds working folders. Nothing was changed. Put back a copy, or set KRT_HOME to "
            "another folder."
        )
    # The token is written after the tables, so a first start that was cut short has none.
    if uids is None and path.exists() and (home / "token").exists():
        raise CannotServe(
            f"{path} is empty, but a server has used this folder. Nothing was changed. "
            "Put back a copy, or delete it to start anew."
        )
    return uids or set()


def _set_aside_unknown_workspaces(home: Path, known: set[str]) -> None:
    """Moves workspaces that have no Run to lost+found.

    They mean that the database is an older copy.
    """
    for workspace in _workspaces(home):
        if workspace.name not in known:
            (home / _LOST_AND_FOUND).mkdir(exist_ok=True)
            place = Path(tempfile.mkdtemp(prefix=f"{workspace.name}-", dir=home / _LOST_AND_FOUND))
            workspace.replace(place)
            log.warning("%s has no Run for a working folder, which is now %s", _DATABASE, place)


@contextmanager
def _locked(home: Path) -> Iterator[None]:
    """The kernel drops the lock when the process dies, however it dies."""
    folder = os.open(home, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotServe(
                f"another `krt dev` is already running on {home}. "
                "Stop it, or set KRT_HOME to another folder."
            ) from None
        yield
    finally:
        os.close(folder)
