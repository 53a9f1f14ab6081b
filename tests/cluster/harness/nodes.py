"""The nodes of the test cluster, and what can befall them."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.cluster.harness.cluster import has_condition, run, until
from warmrun_api.resources import Kind

NODE = Kind("Node", "v1", "nodes")
TESTCLUSTER = Path(__file__).parents[1] / "testcluster"
# The first also runs the control plane and the tests.
FIRST, SECOND = "node1", "node2"


def need_two_nodes(cluster):
    """Also keeps tests from draining a cluster that is not theirs."""
    if not (os.environ.get("INSIDE_TESTCLUSTER") and cluster.get(NODE, None, SECOND)):
        pytest.skip("this needs both nodes of the test cluster")


def nodes_of(pods):
    return sorted(pod["spec"]["nodeName"] for pod in pods)


@contextmanager
def drained(cluster, node=SECOND, *options):
    """`kubectl drain` has ended when the block begins, and the node takes Pods again after it."""
    need_two_nodes(cluster)
    try:
        cluster.kubectl("drain", node, "--delete-emptydir-data", "--timeout=300s", *options)
        yield
    finally:
        cluster.kubectl("uncordon", node)


@contextmanager
def cut_off(cluster, spared_port=None):
    """No packet passes between the nodes, and nobody is told. The second one's Pods run on."""
    need_two_nodes(cluster)
    run(TESTCLUSTER, "cut", spared_port or "")
    try:
        yield
    finally:
        run(TESTCLUSTER, "rejoin")
    until(lambda: has_condition(cluster.get(NODE, None, SECOND)))
