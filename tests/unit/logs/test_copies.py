"""The copies of Runs' logs: to a container's stdout, and to a disk."""

import io
import json
import os

from prometheus_client import REGISTRY

from warmrun.common import token_bucket
from warmrun.common.masking import Mask
from warmrun.contracts.dataplane import LogQuery
from warmrun.executor.logs import spool
from warmrun.executor.logs.archive import LogArchive
from warmrun.executor.logs.book import LogBook
from warmrun.executor.logs.chunks import Origin
from warmrun.executor.logs.export import LogExport
from warmrun_api import limits

SHOP = Origin("uid-1", "shop-abc", "team", "shop", "r1", Mask(["hunter2-key"]))
TASK = Origin("uid-2", "task", "team")
KILOBYTE = b"x" * 1023 + b"\n"


def dropped(destination):
    labels = {"destination": destination}
    return REGISTRY.get_sample_value("warmrun_dropped_log_lines_total", labels) or 0


async def messages(book, origin, **query):
    return [line.message async for line in book.read(origin.run_uid, LogQuery(**query))]


async def test_each_line_is_one_object_with_its_origin():
    output = io.BytesIO()
    book = LogBook(LogExport(output, "python"))
    (await book.open(SHOP)).write("stderr", b'key hunter2-key\n"}\xff\x1b\n', "call-1")
    await book.flush()
    first, second = map(json.loads, output.getvalue().decode("ascii").splitlines())
    assert first.pop("time")
    assert first == {
        "stream": "stderr",
        "namespace": "team",
        "runtime": "python",
        "function": "shop",
        "revision": "r1",
        "run": "shop-abc",
        "run_uid": "uid-1",
        "invocation_id": "call-1",
        "message": "key ***",
    }
    assert second["message"] == '"}\ufffd\x1b'


async def test_a_flood_is_cut_and_counted_and_spares_other_runs(monkeypatch):
    monkeypatch.setattr(token_bucket, "monotonic", lambda: 0)
    output, before = io.BytesIO(), dropped("stdout")
    book = LogBook(LogExport(output, "python"))
    (await book.open(SHOP)).write("stdout", KILOBYTE * 3000)
    (await book.open(TASK)).write("stdout", b"quiet\n")
    book.close(SHOP.run_uid)
    await book.flush()
    *flood, quiet, notice = (json.loads(line)["message"] for line in output.getvalue().splitlines())
    assert (
        0
        < len(output.getvalue())
        <= limits.EXPORTED_RUN_LOG_BYTES * limits.EXPORTED_LOG_BURST_SECONDS
    )
    assert (quiet, notice) == ("quiet", f"[{3000 - len(flood)} lines dropped]")
    assert dropped("stdout") - before == 3000 - len(flood)
    assert len(await messages(book, SHOP)) == 3000


async def test_a_pipe_that_nobody_reads_holds_up_nothing(monkeypatch):
    monkeypatch.setattr(spool, "_WAITING_BYTES", 200_000)
    monkeypatch.setattr(spool, "_FLUSH_SECONDS", 0.01)
    reader, writer = os.pipe()
    before = dropped("stdout")
    with io.FileIO(writer, "w") as output, io.FileIO(reader):
        book = LogBook(LogExport(output, "python"))
        log = await book.open(SHOP)
        for _ in range(5):
            log.write("stdout", KILOBYTE * 100)
            await book.flush()
        assert dropped("stdout") - before == 300


async def test_a_log_goes_on_after_a_restart_that_tore_its_file(tmp_path):
    for word in (b"one\n", b"two\n"):
        book = LogBook(LogArchive(tmp_path))
        (await book.open(SHOP)).write("stdout", word, word.decode().strip())
        await book.flush()
        [file] = tmp_path.iterdir()
        file.write_bytes(file.read_bytes() + b'\n[1.5, "shop-abc", "std')
    assert await messages(book, SHOP) == ["one", "two"]
    (tmp_path / "notes.jsonl").write_text("not ours")
    book = LogBook(LogArchive(tmp_path))
    assert await messages(book, SHOP, tail=1) == ["two"]
    assert await messages(book, SHOP, invocation_id="one") == ["one"]
    assert await book.runs_of("team", "shop", 0) == [SHOP.run_uid]
    assert await book.runs_of("team", "shop", file.stat().st_mtime + 1) == []


async def test_the_files_stay_within_their_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RUN_LOG_BYTES", 20_000)
    monkeypatch.setattr(limits, "LOCAL_LOG_BYTES", 100_000)
    book = LogBook(LogArchive(tmp_path))
    (await book.open(TASK)).write("stdout", b"quiet\n")
    log = await book.open(SHOP)
    for number in range(200):
        log.write("stdout", b"%d %b" % (number, KILOBYTE))
    await book.flush()
    restarted = LogBook(LogArchive(tmp_path))
    gap, *kept = await messages(restarted, SHOP)
    assert (gap, kept[-1][:3], len(kept) < 20) == ("[earlier lines dropped]", "199", True)
    assert await messages(restarted, TASK) == ["quiet"]

    for number in range(50):
        (await book.open(Origin(f"later-{number}", "later"))).write("stdout", KILOBYTE * 4)
    await book.flush()
    assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 100_000
    assert await messages(LogBook(LogArchive(tmp_path)), TASK) == []


async def test_a_disk_that_fails_costs_only_the_copy(tmp_path, caplog):
    (tmp_path / "logs").touch()
    book, before = LogBook(LogArchive(tmp_path / "logs")), dropped("disk")
    (await book.open(SHOP)).write("stdout", b"one\n")
    await book.flush()
    assert await messages(book, SHOP) == ["one"]
    assert (dropped("disk") - before, "do not reach the disk" in caplog.text) == (1, True)
