import pytest

from warmrun.apps.evaluator_chain import chain_of
from warmrun.evaluator.catalog import Catalog
from warmrun_api.settings import EvaluatorSettings


@pytest.fixture
def catalog():
    return Catalog("registry.test/default")


@pytest.fixture
async def chain(catalog, tmp_path):
    async with chain_of(EvaluatorSettings(functions=str(tmp_path)), catalog) as chain:
        yield chain
