"""Any text that a user writes is read correctly, or is refused with one of our own errors."""

import asyncio
import json
import math
import uuid
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, pairwise

import pytest
from hypothesis import example
from hypothesis import strategies as st

from tests.support.strategies import for_any, json_values, made_of
from warmrun.common.masking import Mask
from warmrun.executor.logs.archive import LogArchive
from warmrun.executor.logs.chunks import Chunk, Origin
from warmrun.formats.cron import Rule
from warmrun.formats.json_lines import read_lines
from warmrun.formats.retry_after import seconds_to_wait
from warmrun.sdk.connect.kubeconfig import Context
from warmrun.sdk.packaging.env_files import read_env_file
from warmrun.worker import docstrings
from warmrun_api.errors import InvalidRequest

ZONES = st.sampled_from(["UTC", "Europe/Paris", "Australia/Lord_Howe", "America/Santiago"])
MOMENTS = st.datetimes(datetime(2026, 1, 1), datetime(2035, 1, 1), timezones=st.just(UTC))
CRON_FIELD = st.sampled_from(["*", "?", "1", "2-5", "*/2"]) | made_of(
    *"*?-/,#LW0127\u00b2", "31", "60", "mon", "FEB", most=4
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("texts") / "file"


@for_any(st.integers(0, 4), CRON_FIELD, CRON_FIELD, ZONES, MOMENTS)
def test_a_cron_rule_is_refused_or_ticks_forward(place, one, another, zone, now):
    fields = ["0", "*", "*", "*", "*"]
    fields[place], fields[place - 1] = one, another
    try:
        rule = Rule.parse(" ".join(fields), zone)
    except InvalidRequest as error:
        assert error.detail.startswith("spec.cron: ")
        return
    ticks = list(islice(rule.ticks(now), 3))
    assert ticks and all(a < b for a, b in pairwise([now, *ticks]))
    assert rule.words().endswith(f"({zone})")


@for_any(st.integers(0, 59), st.integers(4, 22), ZONES, MOMENTS)
def test_a_daily_rule_ticks_at_its_local_time_on_each_day(minute, hour, zone, now):
    rule = Rule.parse(f"{minute} {hour} * * *", zone)
    first, second = (tick.astimezone(rule.zone) for tick in islice(rule.ticks(now), 2))
    assert (first.hour, first.minute) == (second.hour, second.minute) == (hour, minute)
    assert (second.date() - first.date()).days == 1


@for_any(
    st.lists(json_values("a", "\u00e9\u2028", "\n", "\x85"), max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
    st.sampled_from(["\n", "\r\n", "\n \n"]),
)
def test_json_lines_are_read_as_they_were_written(file, values, encoding, end):
    file.write_bytes(end.join(json.dumps(v, ensure_ascii=False) for v in values).encode(encoding))
    assert [json.loads(line.checked()) for line in read_lines(str(file))] == values


@for_any(made_of(b"1", b"\n", b"\r", b'"', b"[", b"]", b"\0", b"\xff\xfe", b"\xd8", b"NaN", b"\\"))
def test_any_bytes_give_json_lines_or_a_refusal_that_names_the_file(file, data):
    file.write_bytes(data)
    try:
        bodies = [line.checked() for line in read_lines(str(file))]
    except InvalidRequest as error:
        assert error.detail.startswith(str(file))
    else:
        assert len([json.loads(body) for body in bodies]) <= len(data)


@for_any(st.dictionaries(st.sampled_from(["A", "b_1"]), made_of(*"a #$='\"\\\n\u00e9")))
def test_quoted_variables_are_read_as_they_were_written(file, variables):
    lines = (f"{name}={json.dumps(text, ensure_ascii=False)}\n" for name, text in variables.items())
    file.write_bytes("".join(lines).encode())
    assert read_env_file(file) == variables


@for_any(made_of("A=", "export ", "hunter2", *"\"'\\#= \n\r\0\u00e9"))
def test_any_env_file_gives_variables_or_a_refusal_that_quotes_nothing(file, text):
    file.write_bytes(text.encode())
    try:
        variables = read_env_file(file)
    except InvalidRequest as error:
        assert ", line " in error.detail and "hunter2" not in error.detail
    else:
        assert all(name.isascii() and "\0" not in value for name, value in variables.items())


@for_any(made_of("1", "9" * 400, "Wed, ", "30 ", "Dec ", "2026 ", "07:00 ", "GMT", *"+-: \u00b2"))
@example("30 Dec " + "9" * 400 + " 07:00")
@example("9" * 400)
def test_any_retry_after_gives_a_wait_that_can_be_slept(header):
    assert 1 <= seconds_to_wait(header) < math.inf


@for_any(
    made_of("Args:", "Parameters", "---", ":param ", "a", "(int)", ":", " ", "    ", "\n", "*")
)
def test_a_docstring_gives_only_words_that_it_has(text):
    description, parameters = docstrings.parse(text)
    for words in (description, *parameters, *parameters.values()):
        assert all(word in text for word in words.split())


@for_any(made_of("hunter2-key", *"'\\\n\r\u00e9", most=4), made_of(*"h2'\\\n "))
def test_a_secret_is_masked_however_it_is_printed(rest, around):
    secret = f"hunter2-key{rest}"
    mask = Mask([secret])
    for text in (around + secret + around, repr(secret)):
        assert "hunter2-key" not in mask.text(text)
        assert mask.lines(text.encode()) == mask.text(text).encode()


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logs")
    return folder, LogArchive(folder)


@for_any(st.lists(made_of(*'a"\\\r\x85\u2028'), min_size=1, max_size=3), st.integers(0, 200))
def test_a_log_file_that_was_cut_anywhere_gives_its_whole_entries(logs, texts, lost):
    (folder, archive), origin = logs, Origin(uuid.uuid4().hex, "run")
    chunks = [Chunk(1.0, "run", "stdout", f"{text}\n".encode()) for text in texts]

    async def written_and_read():
        for chunk in chunks:
            archive.add(origin, chunk)
        await archive.spool.flush()
        [file] = folder.glob(f"{origin.run_uid}.*")
        assert await archive.chunks(origin.run_uid) == chunks
        file.write_bytes(file.read_bytes()[: -lost or None])
        return await archive.chunks(origin.run_uid)

    read = asyncio.run(written_and_read())
    assert read == chunks[: len(read)] and (len(read) < len(chunks)) == bool(lost)


FIELD_VALUES = json_values("x", "socks5://x", "http://[", "a=")
CLUSTER_FIELDS = ["server", "proxy-url", "certificate-authority-data", "certificate-authority"]


@for_any(
    st.dictionaries(st.sampled_from(CLUSTER_FIELDS), FIELD_VALUES, max_size=2),
    st.dictionaries(st.sampled_from(["as", "as-groups", "as-user-extra"]), FIELD_VALUES),
)
@example(cluster={"server": "http://[", "certificate-authority-data": "x"}, user={})
def test_any_kubeconfig_is_read_or_refused(file, cluster, user):
    entries = {
        "context": {"cluster": "it", "user": "it"},
        "cluster": {"server": "https://127.0.0.1"} | cluster,
        "user": user,
    }
    config = {f"{kind}s": [{"name": "it", kind: fields}] for kind, fields in entries.items()}
    file.write_text(json.dumps(config))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KUBECONFIG", str(file))
        context = Context.load("it")
    for read in (context.proxy, lambda: context.cluster.pem("certificate-authority")):
        with suppress(InvalidRequest):
            assert isinstance(read() or "", str)
    with suppress(InvalidRequest):
        assert all(isinstance(value, str) for _, value in context.impersonation())
