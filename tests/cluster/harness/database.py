"""Gives the chart a PostgreSQL, which runs on the test cluster's node."""

import os
from contextlib import contextmanager

import pytest

from tests.cluster.harness.release import HOME, SMALL
from tests.support.postgres import PostgresServer

SECRET = "calls-database"


@contextmanager
def with_database(release):
    """Yields the server once the gateways and dispatchers use it."""
    if not os.environ.get("ON_CLUSTER_NETWORK"):
        pytest.skip("the Pods of this cluster cannot reach a database on this machine")
    cluster, before = release.cluster, release.values
    with PostgresServer(host=cluster.address[0]) as postgres:
        cluster.ensure(
            "secret", "generic", "-n", HOME, SECRET, f"--from-literal=uri={postgres.url}"
        )
        database = {"calls": {"database": {"secret": SECRET}}, "dispatcher": {"resources": SMALL}}
        release.values = before | database
        try:
            release.install()
            release.wait()
            yield postgres
        finally:
            release.values = before
            release.install()
