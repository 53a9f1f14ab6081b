from random import Random

import pytest


def pytest_addoption(parser):
    parser.addoption("--short", action="store_true", help="one round, with no long fault")
    parser.addoption("--seed", type=int, default=1, help="decides the order and times of faults")


@pytest.fixture
def short(request):
    return request.config.getoption("--short")


@pytest.fixture
def random(request):
    seed = request.config.getoption("--seed")
    print(f"\n{request.node.name}, seed {seed}")
    return Random(seed)
