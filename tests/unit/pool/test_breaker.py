from warmrun.pool.scaler import Breaker
from warmrun_api.settings import PoolSettings


def test_the_wait_doubles_up_to_its_maximum_and_a_success_resets_it():
    breaker, waits = Breaker(PoolSettings()), []
    for _ in range(6):
        now = breaker.open_until
        breaker.record("slow", now, timed_out=True)
        breaker.record("a start beside it", now, timed_out=True)
        waits.append(breaker.open_until - now)
    assert waits == [1, 2, 4, 8, 10, 10]
    breaker.reset()
    breaker.record("slow", 100, timed_out=True)
    assert breaker.open_until == 101
