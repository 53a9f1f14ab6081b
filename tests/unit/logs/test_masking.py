"""What is kept of an error or a log holds no Secret's value."""

import pytest

from warmrun.common.masking import EARLIER_OUTPUT, Mask, for_record
from warmrun.executor.logs.archive import LogArchive
from warmrun.executor.logs.book import LogBook
from warmrun.executor.logs.chunks import Origin
from warmrun.transport.rpc.messages import pack_error, unpack_error
from warmrun_api.errors import Cancelled, HandlerError, Internal

SECRET = "hunter2-key"


@pytest.mark.parametrize(("secrets", "kept"), [([SECRET], "bad ***"), ([], f"bad {SECRET}")])
def test_the_masked_fields_cross_the_wire_and_are_not_for_the_caller(secrets, kept):
    text = f"bad {SECRET}"
    error = HandlerError(text, traceback=text, logs=text)
    shown = error.problem()
    Mask(secrets).note_on(error)
    arrived = unpack_error(pack_error(error))
    assert arrived.problem() == shown
    expected = HandlerError(kept, traceback=kept, logs=kept)
    assert for_record(arrived).problem() == expected.problem()


@pytest.mark.parametrize(
    "error",
    [HandlerError(SECRET, traceback=SECRET), Internal(SECRET), Cancelled("ended", logs=SECRET)],
)
def test_an_older_pod_s_error_is_kept_without_the_handler_s_text(error):
    kept = for_record(unpack_error(pack_error(error)))
    assert (kept.code, kept.executed) == (error.code, error.executed)
    assert kept.detail and SECRET not in str(kept.problem())


def test_a_tail_that_starts_within_a_value_does_not_show_its_rest():
    tail = f"{EARLIER_OUTPUT}{SECRET[1:]}\n{SECRET}\n"
    assert Mask([SECRET]).logs(tail) == f"{EARLIER_OUTPUT}***\n"
    assert Mask().logs(tail) == tail


async def test_the_files_of_a_log_are_masked(tmp_path):
    book = LogBook(LogArchive(tmp_path))
    log = await book.open(Origin("uid", "shop", mask=Mask([SECRET])))
    log.write("stdout", f"key {SECRET}\n".encode())
    await book.flush()
    [file] = tmp_path.iterdir()
    assert "key ***" in file.read_text()
