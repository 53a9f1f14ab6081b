"""A function that is slow to load: pandas, a forest that it trains, and 200 MB of weights."""

import numpy
import pandas
from sklearn.ensemble import RandomForestClassifier

COLUMNS = [f"x{n}" for n in range(8)]

_random = numpy.random.default_rng(0)
weights = _random.random(25_000_000)
_rows = pandas.DataFrame(_random.random((10_000, len(COLUMNS))), columns=COLUMNS)
_labels = _rows.sum(axis=1) + _random.normal(0, 0.3, len(_rows)) > len(COLUMNS) / 2
forest = RandomForestClassifier(100, random_state=0).fit(_rows, _labels)


def predict(events):
    rows = pandas.DataFrame([event["row"] for event in events], columns=COLUMNS)
    chances = forest.predict_proba(rows)[:, 1] * weights[[event["item"] for event in events]]
    return [{"score": chance} for chance in chances.tolist()]
