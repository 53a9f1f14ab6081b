"""What the benchmarks of sandboxes share."""

import time
import warnings

from tests.support.waiting import eventually
from warmrun import Sandbox
from warmrun.sdk.sandbox import IsolationWarning


def create(client, **options):
    with warnings.catch_warnings(action="ignore", category=IsolationWarning):
        return Sandbox.create(client=client, **options)


def first_result(client, **options):
    """The milliseconds from `create` to the result of the first `run_code`."""
    began = time.perf_counter()
    with create(client, **options) as sandbox:
        assert sandbox.run_code("1").value == "1"
        taken = 1000 * (time.perf_counter() - began)
    # Its end must not weigh on whatever is measured next.
    eventually(lambda: is_gone(client, sandbox.name))
    return taken


def is_gone(client, name):
    return name not in {run.metadata.name for run in client.api.list_runs(client.namespace).items}
