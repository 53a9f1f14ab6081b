"""A call is freed as it ends. What waits for the collector makes a busy server's memory swing."""

import json
import signal
from contextlib import closing

from tests.chaos.connection import Connection
from tests.chaos.local_site import gateway_of
from tests.chaos.mixed_calls import KINDS, deploy, make_call
from tests.support.local import LocalServer
from tests.support.waiting import eventually

# Runs first in the server. On SIGUSR1 it names the types of all that only cycles have kept.
PROBE = """
import gc, json, pathlib, signal

def report(*_):
    gc.collect()
    names = sorted({type(each).__name__ for each in gc.garbage})
    folder = pathlib.Path(__file__).parent
    (folder / "draft").write_text(json.dumps(names))
    (folder / "draft").rename(folder / "garbage")

gc.set_debug(gc.DEBUG_SAVEALL)
signal.signal(signal.SIGUSR1, report)
"""


def test_no_kind_of_call_leaves_a_cycle(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PROBE)
    with LocalServer(tmp_path / "home", env={"PYTHONPATH": str(tmp_path)}) as server:
        deploy(server)
        with closing(Connection(gateway_of(server))) as connection:
            for kind in 3 * KINDS:
                make_call(connection, kind)
        server.process.send_signal(signal.SIGUSR1)
        eventually((tmp_path / "garbage").exists)
    garbage = set(json.loads((tmp_path / "garbage").read_text()))
    assert garbage, "the start alone leaves some, so the probe is blind"
    assert not garbage & {"Exchange", "Invocation", "ItemStream", "Worker", "Process"}
