"""A task runs once: it takes arguments, prints, writes outputs and exits.

krt run primes.py -- 100
"""

import os
import sys
from pathlib import Path

if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
    print("usage: primes.py LIMIT", file=sys.stderr)
    sys.exit(2)

primes = []
for number in range(2, int(sys.argv[1])):
    if all(number % prime for prime in primes):
        primes.append(number)
        print(number)

Path(os.environ["KRUNTIME_OUTPUTS"]).write_text(f"count={len(primes)}\n")
