"""A state folder whose database is damaged is refused in one line, and loses nothing."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.local.test_state_formats import copy_of, files_of
from tests.support.local import LocalServer
from warmrun.apps.local.state import CannotServe, opened
from warmrun.store.database import FORMAT
from warmrun_api.models import Run
from warmrun_api.resources import RUN

PAGE = 4096
COUNTER = "WHERE name = 'counter'"


@pytest.fixture
def home(tmp_path):
    return copy_of(FORMAT, tmp_path)


def edit(home, statement):
    with closing(sqlite3.connect(home / "state.db")) as database, database:
        database.execute(statement)


def overwrite(home, offset, data):
    with (home / "state.db").open("r+b") as file:
        file.seek(offset)
        file.write(data)


def refusal(home):
    before = files_of(home)
    with pytest.raises(CannotServe) as refused, opened(home):
        pass
    assert files_of(home) == before
    assert "state.db" in str(refused.value) and "\n" not in str(refused.value)
    return str(refused.value)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (f"UPDATE objects SET document = substr(document, 1, 40) {COUNTER}", "counter"),
        (f"UPDATE objects SET document = '[]' {COUNTER}", "counter"),
        (f"UPDATE objects SET document = 7 {COUNTER}", "counter"),
        (
            f"UPDATE objects SET document = replace(document, '\"spec', '\"spek') {COUNTER}",
            "counter",
        ),
        (f"UPDATE objects SET uid = 'another' {COUNTER}", "counter"),
        (f"UPDATE objects SET kind = 'Rum' {COUNTER}", "counter"),
        ("UPDATE objects SET document = '{}' WHERE kind = 'Secret'", "Secret"),
        ("DELETE FROM objects WHERE kind = 'Pod'", "Pod of Run"),
        ("DELETE FROM objects", "is empty"),
        ("DELETE FROM clock", "clock"),
        ("UPDATE clock SET resource_version = 1", "cannot be read"),
        ("DROP TABLE objects", "no such table"),
        ("PRAGMA user_version = 0", "is empty"),
    ],
)
def test_a_damaged_row_or_table_is_named(home, statement, cause):
    edit(home, statement)
    assert cause in refusal(home)


def test_any_damaged_page_in_use_is_refused(home):
    edit(home, "VACUUM")
    sound = (home / "state.db").read_bytes()
    for offset in range(0, len(sound), PAGE):
        for filling in (bytes(PAGE), random.Random(offset).randbytes(PAGE)):
            (home / "state.db").write_bytes(sound)
            overwrite(home, offset, filling)
            refusal(home)


async def test_a_damaged_byte_is_refused_or_leaves_every_run_readable(home, tmp_path):
    size, chance, refused = (home / "state.db").stat().st_size, random.Random(1), 0
    for number in range(40):
        copy = shutil.copytree(home, tmp_path / str(number))
        overwrite(copy, chance.randrange(size), b"\xff")
        try:
            with opened(copy) as state:
                runs = map(Run.model_validate, (await state.store.list(RUN, None)).items)
                assert "counter" in [run.metadata.name for run in runs]
        except CannotServe:
            refused += 1
    assert refused


@pytest.mark.parametrize("size", [0, 50, PAGE, 3 * PAGE + 7])
def test_a_file_that_was_cut_short_is_refused(home, size):
    (home / "state.db").write_bytes((home / "state.db").read_bytes()[:size])
    refusal(home)


def test_a_missing_database_is_refused_only_while_there_are_working_folders(home):
    (home / "state.db").unlink()
    assert "is missing" in refusal(home)
    shutil.rmtree(home / "runtimes")
    (home / "state.db").touch()
    assert "delete it" in refusal(home)
    (home / "state.db").unlink()
    for _ in range(2):  # The second time, it has tables but still no objects.
        with opened(home) as state:
            assert state.token


def test_an_older_database_costs_no_working_folder(home, caplog):
    newer = home / "runtimes/python/workspaces/00000000-0000-4000-8000-000000000000"
    newer.mkdir()
    (newer / "work").write_text("precious")
    with opened(home):
        [kept] = (home / "lost+found").iterdir()
    assert (kept / "work").read_text() == "precious" and str(kept) in caplog.text


def test_krt_dev_refuses_in_one_line(home):
    overwrite(home, PAGE, b"\xff" * PAGE)
    refused = LocalServer(home).krt("dev", "--port", "0", check=False)
    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert "state.db is damaged" in line
