from random import Random

import pytest

from tests.chaos import totals


def pytest_addoption(parser):
    parser.addoption("--short", action="store_true", help="one round, with no long fault")
    parser.addoption("--seed", type=int, default=1, help="decides the order and times of faults")
    parser.addoption("--totals", help="a file to which each test adds its counts")


@pytest.fixture
def short(request):
    return request.config.getoption("--short")


@pytest.fixture
def count(request):
    """Adds some histories to the run's totals."""
    file = request.config.getoption("--totals")
    return lambda histories: file and totals.append(file, histories)


@pytest.fixture
def random(request):
    seed = request.config.getoption("--seed")
    print(f"\n{request.node.name}, seed {seed}")
    return Random(seed)
