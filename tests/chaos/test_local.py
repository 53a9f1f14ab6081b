from tests.chaos.faults import LONG_WORKER_FAULTS, shuffled
from tests.chaos.local_site import FAULTS, local_site
from tests.chaos.report import judge
from tests.chaos.round import Round


def test_the_guarantees_hold_for_krt_dev(tmp_path, short, random):
    rounds, calls = ([FAULTS], 0) if short else ([FAULTS | LONG_WORKER_FAULTS] * 4, 15_000)
    with local_site(tmp_path) as site:
        histories = [
            Round(site, random.random()).play(shuffled(faults, random), calls) for faults in rounds
        ]
    judge(histories, site.recovery_seconds)
