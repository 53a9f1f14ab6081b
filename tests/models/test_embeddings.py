"""The example of docs/guides/serve-a-model.md, with its real model."""

import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

from tests.support.pages import Reader

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "embeddings"


@pytest.fixture(scope="module", autouse=True)
def guide_followed(server, tmp_path_factory):
    Reader("docs/guides/serve-a-model.md", tmp_path_factory.mktemp("work"), server.env).follow()


def test_the_search_finds_an_answer_by_its_meaning(server):
    command = [sys.executable, EXAMPLE / "search.py", "I cannot log in"]
    printed = subprocess.check_output(command, env=server.env, text=True)
    assert printed.startswith("Reset your password")


def test_map_fills_batches_and_each_text_gets_its_own_vector(server):
    texts = [{"text": f"Order {n} is {'very ' * (n % 7)}late."} for n in range(200)]
    vectors = numpy.array(list(server.client.map("embed", texts, concurrency=64)))
    assert vectors.shape == (200, 384)
    for n in (0, 45, 199):
        numpy.testing.assert_allclose(
            vectors[n], server.client.invoke("embed", texts[n]), atol=1e-5
        )
    sizes = map(int, re.findall(r"a batch of (\d+)", server.krt("logs", "embed").stdout))
    assert 8 < max(sizes) <= 32


def test_a_second_function_finds_the_model_in_the_shared_cache(server, name):
    offline = {"HF_HUB_OFFLINE": "1"}
    server.client.deploy(name, EXAMPLE / "embed.py", shared_cache=True, env=offline)
    assert len(server.client.invoke(name, {"text": "Hello"})) == 384
    assert len(list(server.home.rglob("model.onnx"))) == 1
