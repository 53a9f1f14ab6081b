"""A user's slip warns, and a newer server's field does not."""

import json

import pytest

from tests.support.resending import http
from warmrun_api import models
from warmrun_api.base import UnknownFieldWarning
from warmrun_api.client import Client

pytestmark = pytest.mark.filterwarnings("error::warmrun_api.base.UnknownFieldWarning")

SPEC = {"runtime": "python", "handler": "a.b", "source": {"inline": ""}}


@pytest.mark.parametrize(
    ("build", "complaint"),
    [
        (lambda: models.Pool(max_worker=8), "Pool has no field 'max_worker'.*'max_workers'"),
        (lambda: models.Pool(maxWorker=8), "Did you mean 'maxWorkers'"),
        (lambda: models.FunctionSpec(**SPEC, pool={"size": 8}), "Pool has no field 'size'"),
        (lambda: models.FunctionSpec(**SPEC, env=[{"name": "A", "valeu": ""}]), "'valeu'"),
        (lambda: models.Pool().model_copy(update={"maxWorkers": 8}), "mean 'max_workers'"),
    ],
)
def test_an_unknown_field_warns_at_the_users_line(build, complaint):
    with pytest.warns(UnknownFieldWarning, match=complaint) as caught:
        build()
    assert caught.pop(UnknownFieldWarning).filename == __file__


def test_both_spellings_of_a_field_and_the_keys_of_a_map_are_known():
    function = models.Function(
        metadata={"name": "f", "labels": {"any": "key"}},
        spec=SPEC | {"pool": {"maxWorkers": 2, "min_workers": 1}},
    )
    assert function.spec.pool.document() == {"minWorkers": 1, "maxWorkers": 2}


def test_a_reply_may_have_fields_that_this_client_lacks(scripted):
    newer = {"metadata": {"name": "f"}, "spec": SPEC | {"pool": {"newer": 1}}, "newer": 1}
    scripted.script = [http(201, json.dumps(newer))]
    with Client(scripted.server) as client:
        assert client.create_function("default", {}).metadata.name == "f"
