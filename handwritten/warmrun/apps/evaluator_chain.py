"""The chain of evaluators, as `krt eval`, `krt dev` and the evaluator's server put it together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from warmrun.evaluator.builtins.evaluator import Builtins
from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.chain import Chain
from warmrun.evaluator.executables import ExecutableLookup, Executables
from warmrun.evaluator.interface import Evaluator
from warmrun.formats.durations import seconds
from warmrun.pool.manager import Manager
from warmrun_api.models import EvaluatorKind
from warmrun_api.settings import EvaluatorSettings, PoolSettings


@asynccontextmanager
async def chain_of(
    settings: EvaluatorSettings,
    catalog: Catalog | None = None,
    *,
    runner: Evaluator | None = None,
    pods: Evaluator | None = None,
) -> AsyncIterator[Chain]:
    """`runner` is a separate service for the executables."""
    catalog = catalog or Catalog(settings.default_image_prefix)
    executables = runner or Executables(catalog, Path(settings.functions))
    async with Manager(PoolSettings()) as pools:
        links: dict[EvaluatorKind, Evaluator | None] = {
            EvaluatorKind.BUILTIN: Builtins(catalog, pools, settings.builtin_workers),
            EvaluatorKind.EXEC: ExecutableLookup(catalog, executables),
            EvaluatorKind.POD: pods,
        }
        if settings.executables_only:
            links = {EvaluatorKind.EXEC: executables}
        yield Chain(
            [
                link
                for kind, link in links.items()
                if link and kind not in settings.disable_runtimes
            ],
            catalog,
            seconds(settings.timeout),
            settings.allowed_image_prefixes,
        )
