"""The fault that cuts a node off, and the calls that show whether the other node goes on."""

import itertools
import time
from contextlib import closing
from dataclasses import replace

from tests.chaos.callers import send_call
from tests.chaos.checker import NOTICE_SECONDS
from tests.chaos.cluster_site import callers_of, programs
from tests.chaos.connection import Connection
from tests.chaos.functions import FUNCTIONS
from tests.chaos.history import connection_parts, pod_parts
from tests.chaos.ways import WAYS
from tests.cluster.harness.cluster import has_condition
from tests.cluster.harness.nodes import FIRST, NODE, SECOND, cut_off
from tests.cluster.harness.release import NAMESPACE
from warmrun_api import names, ports
from warmrun_api.resources import RUN

_PROBE_PAUSE_SECONDS = 0.1
# The other ways depend on more than one replica of their Function, or on one that may go.
_PROBED_WAYS = ("by name", "async", "stream", "recycled", "batched")


def cut_off_node(seconds=None):
    """With no `seconds`, until Kubernetes has given up on the node and every Function has moved.

    It needs replicas that are still spread as they were placed, so it must be a round's first.
    """

    def fault(round):
        site, cluster = round.site, round.site.cluster
        node_of = {pod["metadata"]["name"]: pod["spec"]["nodeName"] for pod in site.pods()}
        here = _functions_on(FIRST, cluster, node_of)
        ways = [way for way in _PROBED_WAYS if WAYS[way].function in here]
        on_both = {WAYS[way].function for way in ways} & _functions_on(SECOND, cluster, node_of)
        assert on_both, "no Function is on both nodes"
        # For a while, the Service also leads new connections to the gateway that is cut off.
        [pod] = (each for each in site.release.pods("gateway") if each["spec"]["nodeName"] == FIRST)
        gateway = replace(site.gateway, address=(pod["status"]["podIP"], ports.GATEWAY_HTTPS))

        def is_over():
            if seconds:
                return time.monotonic() > began + seconds
            assert time.monotonic() < began + 180, "the Functions did not leave the node"
            given_up = not has_condition(cluster.get(NODE, None, SECOND))
            return given_up and not _functions_on(SECOND, cluster, node_of)

        round.slow_execution("spawn")
        parts, began = set(), time.monotonic()
        with round.striking(parts), cut_off(cluster, spared_port=round.recorder_port):
            time.sleep(NOTICE_SECONDS)
            parts |= _parts_of({name for name, node in node_of.items() if node == SECOND})
            _probe(gateway, ways, round.history, is_over)

    return fault


def _functions_on(node, cluster, node_of):
    """Those that have a Ready Run there."""
    return FUNCTIONS.keys() & {
        run["metadata"]["labels"][names.FUNCTION_LABEL]
        for run in cluster.list(RUN, NAMESPACE, names.FUNCTION_LABEL)
        if has_condition(run) and node_of.get(run["status"]["assignedPod"]) == node
    }


def _parts_of(pods):
    gateways = (process for name, process in programs("gateway").items() if name in pods)
    callers = connection_parts(port for each in gateways for port in callers_of(each))
    return callers.union(*map(pod_parts, pods & programs("server").keys()))


def _probe(gateway, ways, history, is_over):
    with closing(Connection(gateway)) as connection:
        for way in itertools.takewhile(lambda _: not is_over(), itertools.cycle(ways)):
            [send] = send_call(connection, way)
            history.probes.append(send)
            history.sends.append(send)
            time.sleep(_PROBE_PAUSE_SECONDS)
