import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.objects import task_run
from warmrun.common.retries import retry_time
from warmrun.formats.durations import describe, seconds
from warmrun.formats.merge_patch import difference, merged
from warmrun.formats.quantities import amount
from warmrun.formats.selectors import Selector
from warmrun_api import limits
from warmrun_api.models import Run, RunReason
from warmrun_api.validators.shape import SCHEMAS

DURATION = SCHEMAS["RunSpec"]["properties"]["timeout"]["pattern"]
QUANTITY = SCHEMAS["Capacity"]["properties"]["resources"]["additionalProperties"]["pattern"]
KEYS = st.sampled_from("abc")
DOCUMENTS = st.dictionaries(
    KEYS,
    st.recursive(st.integers(2, 4) | st.lists(KEYS), lambda inner: st.dictionaries(KEYS, inner)),
)


@pytest.mark.parametrize(("text", "value"), [("500ms", 0.5), ("1m30s", 90), ("1h0.5s", 3600.5)])
def test_a_duration_reads_and_writes(text, value):
    assert (seconds(text), describe(value)) == (value, text)


@given(st.integers(1, 10**12))
def test_describing_a_duration_loses_nothing(microseconds):
    assert seconds(describe(microseconds / 1e6)) == pytest.approx(microseconds / 1e6, abs=1e-7)


@given(st.from_regex(DURATION, fullmatch=True), st.from_regex(QUANTITY, fullmatch=True))
def test_all_that_the_spec_admits_can_be_read(duration, quantity):
    assert seconds(duration) >= 0 and amount(quantity) >= 0


@given(st.text("019.hmsun- \n", max_size=8))
def test_all_else_is_refused_as_a_duration(text):
    if not re.fullmatch(DURATION, text):
        with pytest.raises(ValueError, match="not a duration"):
            seconds(text)


def test_quantities():
    assert [amount(q) for q in (3, "3", "2k", "2Ki", "1Gi")] == [3, 3, 2000, 2048, 2**30]


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("", True),
        ("a=1, b == 2", True),
        ("a!=1", False),
        ("c!=1", True),
        ("a in (0, 1),c notin (3)", True),
        ("b notin (2)", False),
        ("a,!c", True),
        ("c", False),
        ("a=", False),
    ],
)
def test_selectors(text, matches):
    assert Selector.parse(text).matches({"a": "1", "b": "2"}) is matches


@pytest.mark.parametrize("text", ["a=1,", ",", "a in 1", "=1", "a b", "a=(", "!a=1"])
def test_a_malformed_selector_is_refused(text):
    with pytest.raises(ValueError, match="not a label selector"):
        Selector.parse(text)


@given(DOCUMENTS, DOCUMENTS)
def test_a_difference_patches_one_document_into_the_other(old, new):
    assert merged(old, difference(old, new)) == new


@pytest.mark.parametrize(
    ("attempt", "wait"), [(1, 2), (3, 8), (99, limits.RETRY_BACKOFF_SECONDS / 1.25)]
)
def test_backoff_doubles_up_to_its_limit_with_jitter(attempt, wait):
    document = task_run("run", retryPolicy={"maxAttempts": 100, "backoff": "2s"})
    run = Run.model_validate(document | {"status": {"attempt": attempt}})
    before = datetime.now(UTC)
    times = [retry_time(run, RunReason.POD_GONE) for _ in range(100)]
    shortest, longest = min(times) - before, max(times) - datetime.now(UTC)
    assert wait <= shortest.total_seconds() and longest.total_seconds() <= 1.25 * wait
    assert (max(times) - min(times)).total_seconds() > wait / 8
