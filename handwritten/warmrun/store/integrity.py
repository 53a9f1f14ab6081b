"""Reads the whole local database before anything acts on it, and changes nothing.

A server that saw only part of its objects would delete the working folders of the others.
"""

import sqlite3
from pathlib import Path

import orjson

from warmrun.store.database import UnusableDatabase, format_of, reading
from warmrun.store.interface import Document
from warmrun.store.kinds import POD
from warmrun.store.pods import RuntimePod
from warmrun_api import models
from warmrun_api.resources import RESOURCES, RUN


class _Damage(Exception):
    pass


def checked_uids(path: Path) -> set[str] | None:
    """The UID of each stored object, or None if the file is absent or holds no tables.

    Raises `UnusableDatabase` unless every page and row is sound.
    """
    try:
        if format_of(path) == 0:
            return None
        with reading(path) as connection:
            [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise _Damage(verdict.splitlines()[-1])
            return _checked_rows(connection)
    except (_Damage, sqlite3.Error, UnicodeDecodeError) as error:
        raise UnusableDatabase(
            f"{path} is damaged ({' '.join(str(error).split())}). Nothing was changed. "
            "Put back a copy, or set KRT_HOME to another folder."
        ) from None


def _checked_rows(connection: sqlite3.Connection) -> set[str]:
    clock = connection.execute("SELECT resource_version FROM clock").fetchall()
    if len(clock) != 1 or not isinstance(version := clock[0][0], int):
        raise _Damage("its clock cannot be read")
    uids, pods_of_runs = set(), {}
    rows = connection.execute("SELECT kind, namespace, name, uid, owner_uid, document FROM objects")
    for kind, namespace, name, uid, owner_uid, text in rows:
        try:
            document = orjson.loads(text)
            _check(document, (kind, namespace, name, uid, owner_uid), version)
        except (ValueError, LookupError, TypeError, AttributeError):  # It may quote a Secret.
            raise _Damage(f"{kind} {namespace}/{name} cannot be read") from None
        uids.add(uid)
        if kind == RUN.name and (pod := document.get("status", {}).get("assignedPodUID")):
            pods_of_runs[f"{namespace}/{name}"] = pod
    # A local Pod is never deleted.
    for run, pod in pods_of_runs.items():
        if pod not in uids:
            raise _Damage(f"the Pod of Run {run} is missing")
    return uids


def _check(document: Document, columns: tuple[str | None, ...], latest_version: int) -> None:
    kind, meta = document["kind"], document["metadata"]
    owner_uid = next((owner["uid"] for owner in meta.get("ownerReferences", ())), None)
    if (kind, meta["namespace"], meta["name"], meta["uid"], owner_uid) != columns:
        raise ValueError("the row holds another object")
    if not 0 < int(meta["resourceVersion"]) <= latest_version:
        raise ValueError("the version is ahead of the clock")
    if kind in RESOURCES:
        getattr(models, kind).model_validate(document)
    elif kind == POD.name and RuntimePod.parse(document) is None:
        raise ValueError("the Pod belongs to no Runtime")
