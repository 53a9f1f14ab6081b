"""Slow work that should not depend on its caller, or that has many inputs.

krt deploy reports docs/examples/reports.py --attempts 2
id=$(krt spawn reports '{"below": 50000000}' --timeout 1h)
krt result reports $id
krt invoke reports --each docs/examples/reports.jsonl
krt calls reports --failed
"""

import math


def handler(event):
    below = event["below"]
    if below < 3:
        raise ValueError(f"there is no prime below {below}")
    sieve = bytearray([0, 0]) + bytearray([1]) * (below - 2)
    for number in range(2, math.isqrt(below) + 1):
        if sieve[number]:
            sieve[number**2 :: number] = bytes(len(range(number**2, below, number)))
    return {"primes": sieve.count(1), "largest": sieve.rindex(1)}
