"""The handlers that give a gateway its route for KRM functions."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from warmrun.evaluator.route import KrmRoute
from warmrun.security.authorizer import Authorizer
from warmrun_api.models import EvaluatorKind
from warmrun_api.settings import EvaluatorSettings, GatewayEvaluatorSettings


@asynccontextmanager
async def local_krm_route(authorizer: Authorizer) -> AsyncIterator[KrmRoute]:
    """Runs the built-ins."""
    from warmrun.apps.evaluator_chain import chain_of  # a cluster's gateway is spared the pool

    async with chain_of(EvaluatorSettings(disable_runtimes=(EvaluatorKind.EXEC,))) as chain:
        yield KrmRoute(authorizer, chain)


@asynccontextmanager
async def cluster_krm_route(authorizer: Authorizer) -> AsyncIterator[KrmRoute]:
    """Calls the evaluator, if the chart has installed it."""
    from warmrun.evaluator.remote import RemoteEvaluator  # `krt dev` is spared gRPC

    if address := GatewayEvaluatorSettings.from_env().address:
        async with aclosing(RemoteEvaluator(address)) as evaluator:
            yield KrmRoute(authorizer, evaluator)
    else:
        yield KrmRoute(authorizer, None)
