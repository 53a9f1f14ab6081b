"""Sources that nothing runs cost little memory, and their room on disk comes back."""

import base64
import random
import sqlite3
import tracemalloc
from contextlib import closing

from tests.support.objects import task_run
from warmrun.store.history import KEPT_BYTES
from warmrun.store.paging import pages
from warmrun.store.runs import without_source
from warmrun.store.sqlite import SqliteStore
from warmrun_api.resources import RUN

NS = "default"
MB = 1024 * 1024


def heavy(name):
    archive = base64.b64encode(b"\x1f\x8b\x08" + random.Random(name).randbytes(700_000)).decode()
    return task_run(name, source={"inline": None, "archive": archive})


def size_of(folder):
    return sum(path.stat().st_size for path in folder.iterdir())


async def test_a_watch_can_resume_across_many_writes_of_a_large_object(sqlite_store):
    made = await sqlite_store.create(RUN, NS, heavy("run"))
    for number in range(2 * KEPT_BYTES // MB):
        await sqlite_store.patch_status(RUN, NS, "run", {"status": {"message": str(number)}})
    _, first = await anext(sqlite_store.watch(RUN, NS, made["metadata"]["resourceVersion"]))
    assert (first["status"]["message"], first["spec"]) == ("0", made["spec"])


async def test_neither_the_history_nor_a_page_holds_every_source(sqlite_store):
    tracemalloc.start()
    try:
        for number in range(20):
            await sqlite_store.create(RUN, NS, heavy(f"run-{number}"))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 10 * MB
    sizes = [len(page.items) async for page in pages(sqlite_store, RUN, NS)]
    assert sum(sizes) == 20 and max(sizes) <= 3


async def test_the_files_shrink_as_objects_go_even_if_an_earlier_release_made_them(tmp_path):
    names = [f"run-{number}" for number in range(10)]
    with closing(SqliteStore(tmp_path / "db")) as store:
        for name in names:
            await store.create(RUN, NS, heavy(name))
    with closing(sqlite3.connect(tmp_path / "db")) as earlier:
        earlier.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
    with closing(SqliteStore(tmp_path / "db")) as store:
        assert size_of(tmp_path) > 8 * MB
        for name in names:
            await store.delete(RUN, NS, name)
        assert size_of(tmp_path) < 3 * MB


def test_the_copy_of_a_source_that_kubectl_keeps_is_left_out_too():
    run = task_run("run")
    copy = {"kubectl.kubernetes.io/last-applied-configuration": str(run)}
    run["metadata"]["annotations"] = copy | {"team": "a"}
    slim = without_source(run)
    assert slim["metadata"]["annotations"] == {"team": "a"} and "source" not in slim["spec"]
    assert "source" in run["spec"]
