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
    local_site,
    prepare_namespaces,
)
from tests.chaos.patching import TWO_DISPATCHERS, patched
from tests.chaos.report import judge
from tests.chaos.round import Round
from tests.support.postgres import PostgresServer


def play(site, rounds, random, calls=0, spawns=0):
    return [
        Round(site, random.random()).play(shuffled(faults, random), calls, spawns)
        for faults in rounds
    ]


def test_the_guarantees_hold_for_krt_dev(tmp_path, short, random):
    with local_site(tmp_path) as site:
        if short:
            histories = play(site, [FAULTS], random)
        else:
            histories = play(site, [FAULTS | LONG_WORKER_FAULTS] * 4, random, 15_000, 6_000)
    judge(histories, site.recovery_seconds)


def test_they_hold_for_two_dispatchers_on_sqlite(tmp_path, short, random):
    rounds = [TAKEOVER_FAULTS] if short else [TAKEOVER_FAULTS | WORKER_FAULTS | SERVER_FAULTS]
    with local_site(tmp_path, patched(tmp_path, TWO_DISPATCHERS)) as site:
        histories = play(site, rounds, random, spawns=0 if short else 6_000)
    judge(histories, site.recovery_seconds)


def test_they_hold_on_postgresql(tmp_path, short, random):
    everything = DATABASE_FAULTS | LONG_DATABASE_FAULTS | WORKER_FAULTS | SERVER_FAULTS
    rounds, spawns = ([DATABASE_FAULTS], 0) if short else ([everything] * 2, 6_000)
    prepare_namespaces()
    with PostgresServer() as database, local_site(tmp_path, database=database) as site:
        histories = play(site, rounds, random, spawns=spawns)
    judge(histories, site.recovery_seconds)
