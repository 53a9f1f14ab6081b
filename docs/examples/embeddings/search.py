"""`python search.py QUESTION`: prints the line of answers.txt that fits best."""

import sys
from operator import mul
from pathlib import Path

from warmrun import Client

answers = Path(__file__).with_name("answers.txt").read_text().splitlines()

with Client() as client:
    # The calls are in flight together, so the server can batch them.
    question, *vectors = client.map("embed", ({"text": text} for text in [sys.argv[1], *answers]))

scores = [sum(map(mul, question, vector)) for vector in vectors]
print(answers[scores.index(max(scores))])
