from tests.chaos.faults import (
    DATABASE_FAULTS,
    LONG_DATABASE_FAULTS,
    LONG_WORKER_FAULTS,
    WORKER_FAULTS,
    shuffled,
)
from tests.chaos.local_site import (
    FAULTS,
    SERVER_FAULTS,
    TAKEOVER_FAULTS,
    TICK_FAULTS,
    local_site,
    prepare_namespaces,
)
from tests.chaos.patching import TWO_DISPATCHERS, patched
from tests.chaos.report import judge
from tests.chaos.round import Round
from tests.support.postgres import PostgresServer


def check(site, rounds, random, calls=0, spawns=0):
    histories = [
        Round(site, random.random()).play(shuffled(faults, random), calls, spawns)
        for faults in rounds
    ]
    judge(histories, site.recovery_seconds)


def test_the_guarantees_hold_for_krt_dev(tmp_path, short, random):
    everything = FAULTS | LONG_WORKER_FAULTS
    with local_site(tmp_path) as site:
        if short:
            check(site, [FAULTS], random)
        else:
            check(site, [everything] * 3 + [everything | TICK_FAULTS], random, 15_000, 9_000)


def test_they_hold_for_two_dispatchers_on_sqlite(tmp_path, short, random):
    with local_site(tmp_path, patched(tmp_path, TWO_DISPATCHERS)) as site:
        if short:
            check(site, [TAKEOVER_FAULTS], random)
        else:
            check(site, [TAKEOVER_FAULTS | WORKER_FAULTS | SERVER_FAULTS], random, spawns=6_000)


def test_they_hold_on_postgresql(tmp_path, short, random):
    everything = DATABASE_FAULTS | LONG_DATABASE_FAULTS | WORKER_FAULTS | SERVER_FAULTS
    prepare_namespaces()
    with PostgresServer() as database, local_site(tmp_path, database=database) as site:
        if short:
            check(site, [DATABASE_FAULTS], random)
        else:
            check(site, [everything | TICK_FAULTS], random, spawns=10_000)
