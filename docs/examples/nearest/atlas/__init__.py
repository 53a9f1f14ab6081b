"""Finds the nearest city from a table that is slow to build and quick to use."""

import csv
from pathlib import Path

import numpy as np

CELLS_PER_DEGREE = 4


def on_sphere(latitude, longitude):
    latitude, longitude = np.radians(latitude), np.radians(longitude)
    across = np.cos(latitude)
    return np.stack([across * np.cos(longitude), across * np.sin(longitude), np.sin(latitude)], -1)


class Atlas:
    def __init__(self):
        with Path(__file__).with_name("cities.csv").open() as file:
            _, *rows = csv.reader(file)
        self.names = [row[0] for row in rows]
        cities = on_sphere(*np.array([row[1:] for row in rows], dtype=float).T)
        step = 1 / CELLS_PER_DEGREE
        cells = on_sphere(*np.mgrid[-90 : 90 + step : step, -180 : 180 + step : step])
        self.table = (cells @ cities.T).argmax(-1)

    def nearest(self, latitude, longitude):
        row = round((latitude + 90) * CELLS_PER_DEGREE)
        column = round((longitude + 180) * CELLS_PER_DEGREE)
        return self.names[self.table[row, column]]
