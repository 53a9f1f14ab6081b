from tests.chaos.faults import (
    DATABASE_FAULTS,
    LONG_DATABASE_FAULTS,
    LONG_WORKER_FAULTS,
    WORKER_FAULTS,
    at_once,
    paired,
    shuffled,
)
from tests.chaos.local_site import (
    FAULTS,
    PAIRS,
    SERVER_FAULTS,
    TAKEOVER_FAULTS,
    TICK_FAULTS,
    local_site,
    prepare_namespaces,
)
from tests.chaos.patching import TWO_DISPATCHERS, patched
from tests.chaos.report import assert_covered, judge
from tests.chaos.round import Round
from tests.support.postgres import PostgresServer

DATABASE_PAIRS = (("kill PostgreSQL", "kill `krt dev`"), ("freeze PostgreSQL", "kill a worker"))


def check(site, rounds, random, **least):
    """`least` are the counts of `Round.play`, for each round."""
    histories = [
        Round(site, random.random()).play(shuffled(faults, random), **least) for faults in rounds
    ]
    judge(histories, site.recovery_seconds)
    return histories


def test_the_guarantees_hold_for_krt_dev(tmp_path, short, random, count):
    everything = FAULTS | LONG_WORKER_FAULTS | at_once(FAULTS, *PAIRS)
    with local_site(tmp_path) as site:
        if short:
            histories = check(site, [paired(FAULTS, *PAIRS)], random)
        else:
            rounds = [everything] * 3 + [everything | TICK_FAULTS]
            histories = check(site, rounds, random, calls=42_500, spawned=7_500)
            count(histories)
    assert_covered(histories)


def test_they_hold_for_two_dispatchers_on_sqlite(tmp_path, short, random, count):
    everything = TAKEOVER_FAULTS | WORKER_FAULTS | SERVER_FAULTS
    with local_site(tmp_path, patched(tmp_path, TWO_DISPATCHERS)) as site:
        if short:
            check(site, [TAKEOVER_FAULTS], random)
        else:
            count(check(site, [everything], random, calls=30_000, spawned=5_000))


def test_they_hold_on_postgresql(tmp_path, short, random, count):
    faults = DATABASE_FAULTS | WORKER_FAULTS | SERVER_FAULTS
    everything = faults | LONG_DATABASE_FAULTS | TICK_FAULTS | at_once(faults, *DATABASE_PAIRS)
    prepare_namespaces()
    with PostgresServer() as database, local_site(tmp_path, database=database) as site:
        if short:
            check(site, [DATABASE_FAULTS], random)
        else:
            count(check(site, [everything], random, calls=50_000, spawned=10_000))
