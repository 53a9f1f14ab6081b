"""The evaluator's server. It needs a cluster only if `--pod-namespace` names a namespace."""

import argparse
import asyncio
import logging
import os
import sys
from contextlib import AsyncExitStack, aclosing
from dataclasses import fields
from pathlib import Path

from warmrun.apps.evaluator_chain import chain_of
from warmrun.common.tasks import running
from warmrun.evaluator.catalog import Catalog
from warmrun.evaluator.config_watcher import ConfigWatcher
from warmrun.evaluator.meters import Metered
from warmrun.evaluator.remote import RemoteEvaluator
from warmrun.evaluator.service import serving
from warmrun.telemetry.metrics import Registry
from warmrun.telemetry.monitor import monitoring
from warmrun_api.errors import InvalidRequest
from warmrun_api.limits import DRAIN_SECONDS
from warmrun_api.ports import EVALUATOR_STATUS
from warmrun_api.settings import EvaluatorSettings, SettingError

log = logging.getLogger(__name__)


async def main(stop: asyncio.Event) -> None:
    settings = _settings(sys.argv[2:])
    catalog = Catalog(settings.default_image_prefix)
    watcher = ConfigWatcher(catalog)
    ready = asyncio.Event()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        ports = [EVALUATOR_STATUS] if settings.pod_namespace else []
        await enter(monitoring("evaluator", Registry(), ports=ports, ready=ready.is_set))
        if settings.functions:
            try:
                watcher.read(Path(settings.functions))
            except InvalidRequest as error:
                raise SettingError(error.detail) from None
            await enter(running(watcher.follow_folder(Path(settings.functions))))

        runner = pods = None
        if settings.runner_address:
            runner = await enter(aclosing(RemoteEvaluator(settings.runner_address)))
        if settings.pod_namespace:
            from warmrun.apps.evaluator_cluster import on_cluster  # slow to import

            pods = await enter(on_cluster(settings, catalog, watcher))

        chain = await enter(chain_of(settings, catalog, runner=runner, pods=pods))
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        port = await enter(serving(Metered(chain), f"{host}:{settings.port}", DRAIN_SECONDS))
        log.info("serving", extra={"address": f"{host}:{port}"})
        ready.set()
        await stop.wait()
        ready.clear()


def _settings(arguments: list[str]) -> EvaluatorSettings:
    """A flag wins over its variable."""
    parser = argparse.ArgumentParser(prog="python -m warmrun.apps evaluator", description=__doc__)
    for setting in fields(EvaluatorSettings):
        flag, variable = "--" + setting.name.replace("_", "-"), setting.metadata["variable"]
        parser.add_argument(flag, dest=variable, nargs="?", const="true", default=argparse.SUPPRESS)
    return EvaluatorSettings.from_env(os.environ | vars(parser.parse_args(arguments)))
