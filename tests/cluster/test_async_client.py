"""The asyncio SDK through a kubeconfig context."""

import asyncio

from tests.cluster.harness.release import NAMESPACE
from warmrun import AsyncClient


def test_many_calls_at_once_pass_through_the_tunnel(cluster, workloads):
    name, numbers = workloads.function()["metadata"]["name"], list(range(500))

    async def call_all():
        async with AsyncClient(context=cluster.context, namespace=NAMESPACE) as client:
            assert (await client.get(name)).status.ready_replicas == 1
            return await asyncio.gather(*(client.invoke(name, number) for number in numbers))

    assert asyncio.run(call_all()) == numbers
